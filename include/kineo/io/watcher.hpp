// Hot reload.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/io/character.hpp>
#include <kineo/io/detail/reload/watch_list.hpp>
#include <kineo/io/machine_file.hpp>
#include <kineo/io/reload.hpp>
#include <kineo/io/timeline_file.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#ifndef KINEO_COMPILED
#include <kineo/io/detail/reload/file_watch_list.hpp>
#endif

namespace kineo::io {

/// Loads files into the systems, and again whenever they, or the files that they lead to, change. It has no thread:
/// all happens in `watch` and `poll`. The systems, and a store that is given as an lvalue, must outlive it.
class Watcher {
public:
    /// It also takes rigs if <kineo/skeleton.hpp> is included where it is made, which is what `WithRigs` finds out.
    template <ClipRegistrar Anim, TextureStore Store = detail::NoTextures,
              bool WithRigs = (requires(Anim & anim) { addSkeletons(anim); })>
    explicit Watcher(Anim& anim, Store&& store = {}) {
        const auto kept = std::make_shared<std::tuple<Store>>(std::forward<Store>(store)); // a reference, for an lvalue
        detail::WatchTarget target{
            anim.sprites,
            anim.animators,
            anim.timelines,
            anim.machines,
            [kept](const auto& textures) { return detail::loadTextures(std::get<0>(*kept), textures); },
            [kept, &anim](const auto& names) {
                detail::releaseTextures(contextOf(anim.sprites), names, std::get<0>(*kept));
            }};
        if constexpr (WithRigs) target.loadRigs = detail::rigLoaderOf(anim, target);
        list_ = detail::makeWatchList(target);
    }

    /// Loads and registers what `loadClips` or `loadRigs` reads, or an .esanimator, .estimeline or .esfsm file; those
    /// three get the name of the file without its extension, and bring the clips and textures that they refer to. Names
    /// must not clash, as in `registerAssets`. What fails is watched all the same, and loads once it is mended.
    /// Watching a path again with the same prefix replaces its options.
    Result<void> watch(const std::filesystem::path& path, const LoadOptions& options = {}) {
        return list_->watch(path, options);
    }

    /// Undoes `watch`: stops following the path, unregisters all that it has brought, and removes the textures that
    /// nothing uses then, if the store is a `TextureRemover`. What another watched file has brought too stays. With no
    /// `prefix` it holds for every prefix. A path that is not watched is reported through `onError`.
    bool unwatch(const std::filesystem::path& path, const std::optional<std::string>& prefix = {}) {
        return list_->unwatch(path, prefix);
    }

    /// Reloads what has changed; call it between updates, a few times a second. An error also goes to the systems'
    /// `onError`. That of a broken file is not told again while it stays the same.
    std::vector<Reload> poll() { return list_->poll(); }

private:
    std::unique_ptr<detail::WatchList> list_;
};

} // namespace kineo::io
