// The world behind a preview. It is slow to compile, so only the players' own sources include it.
#pragma once

#include "editor/documents/pose.hpp"

#include <kineo/skeleton.hpp>
#include <kineo/systems.hpp>

namespace kineo::editor {

inline constexpr Time standInLength{1.0};
inline constexpr const char* previewName = "preview";

/// The editor has no Spine runtime, but a transition that waits for the end of an animation should still be seen.
class SpineStandIn final : public BasicSpineDriver<Entity> {
public:
    Result<void> play(Entity, std::string_view, bool loop, float) override {
        elapsed_ = {};
        loop_ = loop;
        return {};
    }

    void stop(Entity) override {}

    bool completed(Entity) override {
        const bool over = elapsed_ >= standInLength;
        if (over && loop_) elapsed_ = {};
        return over;
    }

    void advance(Time dt) { elapsed_ += dt; }

private:
    Time elapsed_;
    bool loop_ = false;
};

struct PreviewScene {
    Registry registry;
    SpineStandIn spine;
    Systems anim{registry};
    SkeletonSystem& skeletons = addSkeletons(anim);
    Entity entity;
    Name rig; ///< Empty: the entity shows clips of frames.
    Vec2 travel;
    std::vector<std::string> flashes; ///< Names for the update under way to return, beside those of the clip's events.
    std::string lastError;            ///< Errors are not printed: the views show each fault in its place.

    PreviewScene() {
        spawn();
        anim.animators.setSpineDriver(&spine);
        anim.onError([this](const Error& error) { lastError = error.message; });
    }

    void respawn() {
        registry.destroy(entity);
        spawn();
    }

    SpriteAnimator& playhead() { return registry.get<SpriteAnimator>(entity); }

    /// Through the clip, from 0 to 1. None if there is no clip.
    std::optional<float> clipProgress();

    /// A clip with no frames stands for one that the editor can't find: it shows nothing, and lasts a second.
    void loadClip(SpriteAnimClip clip);

    /// Empty unless the entity shows a rig.
    Pose poseOf(Entity actor);

    /// An entity that shows a rig, or clips of frames if the name is empty.
    Entity createActor(Name rigName) {
        const Entity actor = registry.create();
        registry.emplace<Transform>(actor);
        registry.emplace<Sprite>(actor);
        registry.emplace<SpriteAnimator>(actor);
        if (!rigName.empty()) registry.emplace<Skeleton>(actor, Skeleton{.rig = rigName});
        return actor;
    }

private:
    void spawn() {
        entity = createActor(rig);
        travel = {};
    }
};

} // namespace kineo::editor
