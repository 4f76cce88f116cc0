#pragma once

#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/scene/detail/own_transform.hpp>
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
        const auto own = OwnTransform<>::of(found ? nullptr : context_.scene);
        const Transform transform = found ? *found : own ? own->read(entity) : Transform{};
        const RootStretch fresh{transform.position.xy(),
                                {sprite && sprite->flipX ? -transform.scale.x : transform.scale.x,
                                 sprite && sprite->flipY ? -transform.scale.y : transform.scale.y},
                                transform.rotation};
        const Vec2 step = displacementOf(fresh, travel);
        (context_.updating() ? motion->delta : motion->owed) += step;
        if (!motion->apply || !(found || own)) return;

        const auto moveTo = [&](Vec2 place) {
            found ? void(found->position = place.withZ(found->position.z)) : own->write(entity, {place.withZ()}, 2);
        };
        RootStretch& run = motion->internal;
        Vec2 left = endOf(run);
        if (own && left != fresh.start) { // the game's type may have rounded it, as whole pixels do
            moveTo(left);
            left = own->read(entity).position.xy();
        }
        if (run.stretch != fresh.stretch || run.rotation != fresh.rotation || left != fresh.start) run = fresh;
        run.travelled = run.travelled.plus(travel);
        moveTo(endOf(run));
    }

private:
    static Vec2 endOf(const RootStretch& run) {
        const Vec2 offset = displacementOf(run, run.travelled);
        return {run.start.x + offset.x, run.start.y + offset.y};
    }

    Context& context_;
};

} // namespace kineo::detail
