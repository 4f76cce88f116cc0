#include <kineo/io/detail/calls/character.hpp>
#include <kineo/io/detail/calls/clip_file.hpp>
#include <kineo/io/detail/calls/clips.hpp>
#include <kineo/io/detail/calls/controller_file.hpp>
#include <kineo/io/detail/calls/machine_file.hpp>
#include <kineo/io/detail/calls/rigs.hpp>
#include <kineo/io/detail/calls/timeline_file.hpp>
#include <kineo/io/detail/reload/file_watch_list.hpp>
#include <kineo/io/detail/state/file.hpp>

namespace kineo::io::detail {

template std::unique_ptr<WatchList> makeWatchList<>(std::unique_ptr<WatchTarget>);
template struct RigFiles<void>;
template class StateCalls<StateFile<>>;

} // namespace kineo::io::detail
