// The two interfaces behind `Watcher`. They keep its logic apart from the types of the systems and of the texture
// store, so that it is compiled once, and only by a game that makes a watcher.
#pragma once

#include <kineo/animator/controller.hpp>
#include <kineo/ecs/detail/face.hpp>
#include <kineo/fsm/machine.hpp>
#include <kineo/io/character.hpp>
#include <kineo/io/reload.hpp>
#include <kineo/timeline/timeline.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// The systems and the texture store that a watcher loads into.
class WatchTarget {
public:
    virtual ~WatchTarget() = default;

    virtual const SpriteAnimClip* findClip(const std::string& name) const = 0;
    virtual bool hasController(const std::string& name) const = 0;
    virtual Result<void> addTextures(const std::vector<TextureSource>& textures) = 0;
    virtual Result<void> addClips(const ClipSet& set) = 0;

    /// When one of these three fails, the systems have told `onError` why, and `lastReport` has the same words.
    virtual bool add(const std::string& name, const AnimatorControllerDef& controller) = 0;
    virtual bool add(const std::string& name, const TimelineDef& timeline) = 0;
    virtual bool add(const std::string& name, const MachineDef& machine) = 0;

    virtual std::string lastReport() const = 0;
    virtual void report(const std::string& message) = 0;
};

KINEO_DETAIL_API std::string lastReportOf(const kineo::detail::Context& context);
KINEO_DETAIL_API void reportTo(kineo::detail::Context& context, const std::string& message);

template <class Anim, class Store> class WatchTargetOf final : public WatchTarget {
public:
    WatchTargetOf(Anim& anim, Store&& store) : anim_{anim}, store_{std::forward<Store>(store)} {}

    const SpriteAnimClip* findClip(const std::string& name) const override { return anim_.sprites.getClip(name); }
    bool hasController(const std::string& name) const override {
        return anim_.animators.getController(name) != nullptr;
    }
    Result<void> addTextures(const std::vector<TextureSource>& textures) override {
        return loadTextures(store_, textures);
    }
    Result<void> addClips(const ClipSet& set) override { return registerClips(anim_, set.clips, set.textures, store_); }

    bool add(const std::string& name, const AnimatorControllerDef& controller) override {
        return anim_.animators.registerController(name, controller);
    }
    bool add(const std::string& name, const TimelineDef& timeline) override {
        return anim_.timelines.registerTimeline(name, timeline);
    }
    bool add(const std::string& name, const MachineDef& machine) override {
        return anim_.machines.registerMachine(name, machine);
    }

    std::string lastReport() const override { return lastReportOf(contextOf(anim_.sprites)); }
    void report(const std::string& message) override { reportTo(contextOf(anim_.sprites), message); }

private:
    Anim& anim_;
    Store store_; ///< A reference, if it was given as an lvalue.
};

/// Loads and registers a kind of file that the watcher does not know itself, and gives its warnings. It must read
/// through `options`, whose `onDependency` tells the watcher what to follow.
using CustomLoad = std::function<Result<std::vector<std::string>>(const std::filesystem::path& path,
                                                                  const LoadOptions& options, WatchTarget& target)>;

/// What is watched, with the calls of `Watcher`.
class WatchList {
public:
    virtual ~WatchList() = default;

    virtual Result<void> watch(const std::filesystem::path& path, const LoadOptions& options, CustomLoad custom) = 0;
    virtual std::vector<Reload> poll() = 0;
};

/// Defined in file_watch_list.hpp. `kineo::compiled` holds its one instance.
template <class Unused = void> std::unique_ptr<WatchList> makeWatchList(std::unique_ptr<WatchTarget> target);

} // namespace kineo::io::detail
