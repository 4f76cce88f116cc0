// Who stands on a timeline's stage. A game binds its own entities, so the cast serves only the preview, and is kept in
// the timeline's `extra`.
#pragma once

#include <kineo/core/error.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/timeline/timeline.hpp>

#include <functional>

namespace kineo::editor {

/// What an actor shows until a track says otherwise.
struct Art {
    enum class Kind { None, Box, Frames, Image, Rig };

    Kind kind = Kind::None;
    std::string ref{};     ///< Such as "run.esanim", "cat.json#walk", "logo.png" or "boss_ske.json#boss".
    std::string rigClip{}; ///< Empty: the set-up pose.

    bool operator==(const Art&) const = default;
};

/// The entity that a `childPath` stands for, as it is before any track has written to it.
struct Actor {
    std::string childPath{};
    Art art{};
    Transform place{};
    Vec2 boxSize{64, 24};
    Color color{};
    bool flipX = false;
    bool onScreen = false; ///< It is in `ScreenSpace`.
    bool camera = false;
    float orthoSize = 90;
    std::string extra{};

    bool operator==(const Actor&) const = default;
};

struct Cast {
    Vec2 view{320, 180};         ///< The size of the game's picture.
    int fps = 30;                ///< The frames that times snap to.
    std::vector<Actor> actors{}; ///< From back to front. The first is the timeline's own entity, with the empty path.

    /// Null if there is none.
    const Actor* find(const std::string& childPath) const;

    bool operator==(const Cast&) const = default;
};

/// The saved cast, and an actor with no art for each other path that a track names.
Cast castOf(const TimelineDef& timeline);

Result<void> setStage(TimelineDef& timeline, Vec2 view, int fps);

/// Replaces the actor of that path, or adds it.
Result<void> setActor(TimelineDef& timeline, const Actor& actor);

/// Its tracks follow. A name that is empty or taken is refused, and the timeline's own entity has none.
Result<void> renameActor(TimelineDef& timeline, const std::string& childPath, const std::string& name);

/// Adds a copy called `name`, with copies of its tracks, just in front of it.
Result<void> duplicateActor(TimelineDef& timeline, const std::string& childPath, const std::string& name);

/// Its tracks go too.
Result<void> removeActor(TimelineDef& timeline, const std::string& childPath);

/// Moves it forward among the others, or backward if `by` is negative.
Result<void> restackActor(TimelineDef& timeline, const std::string& childPath, int by);

/// An unknown track counts as one of the timeline's own entity.
std::string childPathOf(const TimelineTrack& track);
void setChildPath(TimelineTrack& track, const std::string& childPath);

/// Visits all that may refer to a file: clips, textures, sounds and the cast's art.
void eachFileRef(TimelineDef& timeline, const std::function<void(std::string&)>& visit);

} // namespace kineo::editor
