#include <kineo/kineo.hpp>

#include <kineo/detail/compiled/begin_definitions.hpp>

#include <kineo/io.hpp>

template std::unique_ptr<kineo::io::detail::WatchList> kineo::io::detail::makeWatchList<>(std::unique_ptr<WatchTarget>);
template kineo::Result<kineo::io::RigSet> kineo::io::loadRigs<>(const std::filesystem::path&, const LoadOptions&);
template kineo::Result<kineo::io::RigSet> kineo::io::parseRigs<>(std::string_view, const std::filesystem::path&,
                                                                 const LoadOptions&);
template bool kineo::io::holdsRigs<>(const std::filesystem::path&, const LoadOptions&);
template class kineo::io::detail::StateFile<kineo::Registry>;
template kineo::Result<std::unique_ptr<kineo::io::detail::StateInput>>
kineo::io::detail::openState<>(std::string_view, const std::string&, const NameBook&, StateForms&);
template kineo::Result<kineo::io::StateSummary> kineo::io::summarizeState<>(std::string_view,
                                                                            const std::filesystem::path&);
