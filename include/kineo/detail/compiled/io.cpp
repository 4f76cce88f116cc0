#include <kineo/kineo.hpp>

#include <kineo/detail/compiled/begin_definitions.hpp>

#include <kineo/io.hpp>
