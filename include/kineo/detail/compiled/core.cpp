#include <kineo/detail/compiled/begin_definitions.hpp>

#include <kineo/kineo.hpp>

namespace kineo {
KINEO_DETAIL_SYSTEMS();
}
