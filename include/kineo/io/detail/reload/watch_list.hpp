// What lies between a `Watcher` and its logic. That knows neither the game's registry nor its texture store, so it is
// compiled once, and only by a game that makes a watcher.
#pragma once

#include <kineo/io/reload.hpp>
#include <kineo/io/rigs.hpp>
#include <kineo/systems.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

/// The names of all that a file has ever registered, by the label of their library, or under "texture". Under
/// "spring" are the springs of its last load.
using Brought = std::map<std::string_view, TextSet>;

/// What a watcher loads into.
struct WatchTarget {
    SpriteCalls<Flipbooks<>>& sprites;
    AnimatorCalls<Animators<>>& animators;
    TimelineCalls<Timelines<>>& timelines;
    MachineCalls<Machines<>>& machines;
    std::function<Result<void>(const std::vector<TextureSource>&)> loadTextures;
    std::function<void(const Texts&)> releaseTextures;

    /// Loads and registers a file if it holds rigs, and is null if the game has no skeletons. A file may replace
    /// the rigs that it has brought with other art.
    std::function<std::optional<Reload>(const fs::path&, const LoadOptions&, Brought&)> loadRigs{};
};

/// The `loadRigs` of a target. Only a game that includes <kineo/skeleton.hpp> compiles it.
auto rigLoaderOf(auto& anim, const WatchTarget& target) {
    return [&anim, store = target.loadTextures](const auto& path, const LoadOptions& options,
                                                Brought& brought) -> std::optional<Reload> {
        if (!holdsRigs(path, options)) return std::nullopt;
        const Result<RigSet> set = loadRigs(path, options);
        if (!set) return Reload{path, set.error()};
        if (const auto added = registerRigs(addSkeletons(anim), *set, store, brought["rig"], brought["spring"]); !added)
            return Reload{path, fault(pathText(path), added.error().message)};
        brought["spring"].clear();
        for (const Rig& rig : set->rigs) {
            brought["rig"].insert(rig.name);
            for (const RigSpring& spring : rig.springs) brought["spring"].insert(springKey(rig, spring));
        }
        for (const TextureSource& texture : set->textures) brought["texture"].insert(texture.name);
        return Reload{path, {}, set->warnings};
    };
}

/// What is watched, with the calls of `Watcher`.
class WatchList {
public:
    virtual ~WatchList() = default;
    virtual Result<void> watch(const fs::path& path, const LoadOptions& options) = 0;
    virtual bool unwatch(const fs::path& path, const std::optional<std::string>& prefix) = 0;
    virtual std::vector<Reload> poll() = 0;
};

/// Defined in file_watch_list.hpp. `kineo::compiled` holds its one instance.
template <class = void> std::unique_ptr<WatchList> makeWatchList(const WatchTarget& target);

} // namespace kineo::io::detail
