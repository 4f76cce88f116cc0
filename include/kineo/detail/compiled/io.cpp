#include <kineo/io/detail/calls/character.hpp>
#include <kineo/io/detail/calls/clips.hpp>
#include <kineo/io/detail/calls/rigs.hpp>
#include <kineo/io/detail/calls/unused.hpp>
#include <kineo/io/detail/documents/clip_document.hpp>
#include <kineo/io/detail/documents/controller_json.hpp>
#include <kineo/io/detail/documents/machine_json.hpp>
#include <kineo/io/detail/documents/timeline_json.hpp>
#include <kineo/io/detail/reload/file_watch_list.hpp>
#include <kineo/io/detail/state/file.hpp>

namespace kineo::io::detail {

template std::unique_ptr<WatchList> makeWatchList<>(const WatchTarget&);
template struct RigFiles<void>;
template class StateCalls<StateFile<>>;

} // namespace kineo::io::detail
