#pragma once

#include <kineo/scene/detail/time_keeper.hpp>
#include <kineo/scene/time_scale.hpp>

#include <memory>
#include <string>

namespace kineo {

/// Slow motion, pauses and hit-stop. While it lives, every system of its registry follows the time groups, the
/// `TimeScale` components and the freezes, so it has no update of its own. A change takes effect with the next update.
template <SupportedRegistry AnyRegistry> class BasicTimeSystem : public detail::System<AnyRegistry> {
    using detail::System<AnyRegistry>::context;

public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicTimeSystem(AnyRegistry& registry);

    /// Sets the scale of the default group, which holds all that names no other. 0 pauses it.
    void setScale(float scale) { setScale(Name{}, scale); }

    /// A group needs no declaring: it runs at 1 until its scale is set. A scale must be finite and not negative.
    void setScale(Name group, float scale) {
        if (!detail::isTimeScale(scale)) {
            const std::string whose = group.empty() ? "" : " of group " + detail::quote(context().names->text(group));
            context().report("time.setScale: the scale" + whose + " must be finite and not negative");
            return;
        }
        const TimeScale* known = keeper_->groups.scales.find(group);
        keeper_->groups.scales.put(group,
                                   {.scale = scale, .internal = known ? known->internal : detail::TimeRemainder{}});
    }

    /// The scale of a group, or of the default one.
    float scale(Name group = {}) const { return keeper_->scaleOf(group); }

    /// How fast the entity's time runs now, with its group and its ancestors counted. It is 0 while it is frozen.
    float scaleOf(Entity entity) const {
        const auto timing = keeper_->timingOf(entity);
        return timing.frozen ? 0 : keeper_->scaleOf(timing.group) * timing.scale;
    }

    /// The entity's span of time in the last update, for the game's own physics and timers.
    Time elapsed(Entity entity) const { return context().spans.of(detail::bitsOf(entity)); }

    /// Hit-stop: no time passes for the entity and its descendants until `duration` has passed in its group. Of two
    /// freezes the longer wins.
    void freeze(Entity entity, Time duration) {
        if (duration < Time{}) {
            context().reportOn(entity, "time.freeze needs a time that is finite and not negative");
        } else if (context().requireEntity(entity, "time.freeze") && duration > Time{}) {
            const auto freezes = context().template pool<detail::TimeFreeze>();
            const detail::TimeFreeze* running = freezes.find(entity);
            freezes.put(entity, {running && running->left > duration ? running->left : duration});
        }
    }

    /// Whether the entity or one of its ancestors is frozen.
    bool frozen(Entity entity) const { return keeper_->timingOf(entity).frozen; }

private:
    std::shared_ptr<detail::TimeKeeper<AnyRegistry>> keeper_;
};

template <SupportedRegistry AnyRegistry>
BasicTimeSystem<AnyRegistry>::BasicTimeSystem(AnyRegistry& registry)
    : detail::System<AnyRegistry>{registry}, keeper_{context().template share<detail::TimeKeeper<AnyRegistry>>()} {}

using TimeSystem = BasicTimeSystem<Registry>;

} // namespace kineo
