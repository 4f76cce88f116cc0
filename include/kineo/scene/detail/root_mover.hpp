#pragma once

#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/scene/root_motion.hpp>

#include <cstddef>
#include <cstdint>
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

/// Moves the entities that have `RootMotion`, for flipbooks and rigs alike. Get it with `Context::share`.
template <class AnyRegistry> class RootMover {
public:
    explicit RootMover(Context<AnyRegistry>& context) : context_{context} {}

    /// Each system that moves roots calls it as its update begins. The first to do so clears every `delta`.
    void beginUpdate() {
        if (std::exchange(lastUpdate_, context_.spans.number()) == context_.spans.number()) return;
        const auto motions = context_.template pool<RootMotion>();
        for (std::size_t place = 0; place < motions.size(); ++place) motions.at(place).delta = {};
    }

    /// Does nothing to an entity without `RootMotion`. `sprite` gives the flips, and may be null.
    void move(EntityOf<AnyRegistry> entity, Travel travel, const Sprite* sprite) const {
        RootMotion* motion = context_.template pool<RootMotion>().find(entity);
        if (motion == nullptr || travel == Travel{}) return;
        Transform* found = context_.template pool<Transform>().find(entity);
        const Transform transform = found ? *found : Transform{};
        const RootStretch fresh{{transform.position.x, transform.position.y},
                                {sprite && sprite->flipX ? -transform.scale.x : transform.scale.x,
                                 sprite && sprite->flipY ? -transform.scale.y : transform.scale.y},
                                transform.rotation};
        const Vec2 step = displacementOf(fresh, travel);
        motion->delta = {motion->delta.x + step.x, motion->delta.y + step.y};
        if (!motion->apply || found == nullptr) return;

        RootStretch& run = motion->internal;
        if (run.stretch != fresh.stretch || run.rotation != fresh.rotation || endOf(run) != fresh.start) run = fresh;
        run.travelled = run.travelled + travel;
        const Vec2 end = endOf(run);
        found->position.x = end.x;
        found->position.y = end.y;
    }

private:
    static Vec2 endOf(const RootStretch& run) {
        const Vec2 offset = displacementOf(run, run.travelled);
        return {run.start.x + offset.x, run.start.y + offset.y};
    }

    Context<AnyRegistry>& context_;
    std::uint64_t lastUpdate_ = 0;
};

} // namespace kineo::detail
