#include <kineo/kineo.hpp>

#include <kineo/detail/compiled/begin_definitions.hpp>

#include <kineo/io.hpp>

template std::unique_ptr<kineo::io::detail::WatchList> kineo::io::detail::makeWatchList<>(std::unique_ptr<WatchTarget>);
