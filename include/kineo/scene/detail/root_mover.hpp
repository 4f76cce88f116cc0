#pragma once

#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/scene/root_motion.hpp>

#include <utility>

namespace kineo::detail {

/// Where `travel` leads in a stretch, from its start.
inline Vec2 displacementOf(const RootStretch& run, Travel travel) {
    const Vec2 direction = directionOf(run.rotation);
    const double x = product(static_cast<double>(travel.x) / Travel::perPixel, run.stretch.x);
    const double y = product(static_cast<double>(travel.y) / Travel::perPixel, run.stretch.y);
    return {toFloat(product(x, direction.x) - product(y, direction.y)),
            toFloat(product(x, direction.y) + product(y, direction.x))};
}

/// Moves the entities that have `RootMotion`, for flipbooks and rigs alike.
template <class = void> class RootMover final : public Service {
public:
    explicit RootMover(Context& context) : motions{context.pool<RootMotion>()}, context_{context} {}

    const Components<RootMotion> motions;

    /// Call it before anything moves in an update. The first such call starts every `delta` afresh.
    void beginUpdate() {
        if (std::exchange(lastUpdate, context_.spans.number()) == context_.spans.number()) return;
        motions.each([](Entity, RootMotion& motion) { motion.delta = std::exchange(motion.owed, {}); });
    }

    /// Does nothing to an entity without `RootMotion`. `sprite` gives the flips, and may be null.
    void move(Entity entity, Travel travel, const Sprite* sprite) const {
        RootMotion* motion = motions.find(entity);
        if (!motion || travel == Travel{}) return;
        Transform* found = context_.pool<Transform>().find(entity);
        const Transform transform = found ? *found : Transform{};
        const RootStretch fresh{transform.position.xy(),
                                {sprite && sprite->flipX ? -transform.scale.x : transform.scale.x,
                                 sprite && sprite->flipY ? -transform.scale.y : transform.scale.y},
                                transform.rotation};
        const Vec2 step = displacementOf(fresh, travel);
        (context_.updating() ? motion->delta : motion->owed) += step;
        if (!motion->apply || !found) return;

        RootStretch& run = motion->internal;
        if (run.stretch != fresh.stretch || run.rotation != fresh.rotation || endOf(run) != fresh.start) run = fresh;
        run.travelled = run.travelled.plus(travel);
        const Vec2 end = endOf(run);
        found->position.x = end.x;
        found->position.y = end.y;
    }

private:
    static Vec2 endOf(const RootStretch& run) {
        const Vec2 offset = displacementOf(run, run.travelled);
        return {run.start.x + offset.x, run.start.y + offset.y};
    }

    Context& context_;
};

} // namespace kineo::detail
