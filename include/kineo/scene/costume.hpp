// Components for characters that share their clips' names, and for those that are drawn in layers.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/core/name.hpp>
#include <kineo/ecs/entity.hpp>

namespace kineo {

/// Each clip that the entity plays is looked for as `name/clip` first, so one controller serves many species. Calls,
/// components and events go on using the plain name. Changing the costume keeps the time.
struct Costume {
    Name name{}; ///< Empty: none.

    bool operator==(const Costume&) const = default;
};

/// Shows the frame number that `leader` is on, of the clip that it plays, in this entity's own `Costume`. If that
/// costume lacks the clip, it shows nothing. A follower has no clock and no events.
///
/// Kineo writes the flips of its `Sprite`, so that it faces as its leader does, with or without a `Parent`.
struct ClipFollower {
    AnyEntity leader{}; ///< It may be a follower too.
    Entity internal{};  ///< The system's own: the leader whose calls pose it at once.
};

void visitFields(const Costume& costume, auto& field) {
    field("name", costume.name);
}

void visitFields(const ClipFollower& follower, auto& field) {
    field("leader", idIn(follower.leader));
    field("posedWith", follower.internal);
}

} // namespace kineo
