// How a watcher loads rigs. Only a game that includes <kineo/skeleton.hpp> compiles any of it.
#pragma once

#include <kineo/io/detail/reload/watch_list.hpp>
#include <kineo/io/rigs.hpp>

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace kineo::io::detail {

/// Gives the way to load a file, or nothing if the watcher knows that kind of file itself.
using ChooseLoad = std::function<CustomLoad(const std::filesystem::path& path, const LoadOptions& options)>;

/// The `CustomLoad` of one file of rigs.
template <class Anim> class WatchedRigs {
public:
    explicit WatchedRigs(Anim& anim) : anim_{anim} {}

    Result<std::vector<std::string>> operator()(const std::filesystem::path& path, const LoadOptions& options,
                                                WatchTarget& target) {
        const Result<RigSet> set = loadRigs(path, options);
        if (!set) return set.error();
        const auto addTextures = [&](const auto& textures) { return target.addTextures(textures); };
        if (const Result<void> added = registerRigs(addSkeletons(anim_), *set, own_, addTextures); !added)
            return Error{pathText(path) + ": " + added.error().message};
        for (const Rig& rig : set->rigs) own_.insert(rig.name);
        return set->warnings;
    }

private:
    Anim& anim_;
    std::set<std::string> own_; ///< The rigs that the file has registered, and so may replace with other art.
};

template <class Anim> ChooseLoad chooseRigs(Anim& anim) {
    return [&anim](const std::filesystem::path& path, const LoadOptions& options) {
        return holdsRigs(path, options) ? CustomLoad{WatchedRigs<Anim>{anim}} : CustomLoad{};
    };
}

} // namespace kineo::io::detail
