#pragma once

#include <kineo/ecs/detail/name_map.hpp>
#include <kineo/timeline/detail/compiled_timeline.hpp>
#include <kineo/timeline/player.hpp>

#include <optional>

namespace kineo::detail {

/// The entities that a player's child paths stand for. It is on the player's entity, from the first `bind` on.
struct TimelineBindings {
    struct Child {
        Entity entity{}; ///< None once its id has been given to another entity.

        friend void visitFields(const Child& child, auto& field) { field("entity", child.entity); }
    };

    NameMap<Child> children{};

    friend void visitFields(const TimelineBindings& bindings, auto& field) { field("children", bindings.children); }
};

/// What a child path of a player stands for: nothing if it is not bound, and `Entity{}` if that has been destroyed. The
/// empty path stands for the player's own entity.
template <class = void> std::optional<Entity> childAt(World& world, Entity player, Name path) {
    if (path.empty()) return player;
    const TimelineBindings* bindings = world.pool<TimelineBindings>().find(player);
    const TimelineBindings::Child* child = bindings ? bindings->children.find(path) : nullptr;
    if (!child) return std::nullopt;
    return world.valid(child->entity) ? child->entity : Entity{};
}

/// A player with the timeline that it names.
struct BoundPlayer {
    Entity entity;
    TimelinePlayer& player;
    const CompiledTimeline& timeline;

    Course course() const {
        return courseOf(timeline.source.duration, player.wrapMode.value_or(timeline.source.wrapMode));
    }

    /// The playhead, facing the way that the speed says, and at the place where it is or will begin.
    Playhead steered() const {
        Playhead head = player.playhead;
        if (!course().pingPong) head.pass = 0;
        head.set(Backward, (player.speed < 0) != (head.pass != 0));
        fit(head, course());
        return head;
    }

    /// Stores a playhead that has begun. Its direction and its finish are the player's own to tell.
    void store(Playhead head) const {
        head.status &= Entering;
        static_cast<Playhead&>(player.playhead) = head;
    }

    Time time() const { return Time::fromUnits(player.playhead.time); }
};

} // namespace kineo::detail
