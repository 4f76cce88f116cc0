#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/ecs/detail/context.hpp>
#include <kineo/ecs/detail/name_map.hpp>
#include <kineo/scene/detail/ancestry.hpp>
#include <kineo/scene/detail/hit_stop.hpp>
#include <kineo/scene/time_scale.hpp>
#include <kineo/scene/time_system.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace kineo::detail {

/// The groups whose scale is not 1. The empty name is the default one.
struct TimeGroups {
    NameMap<TimeScale> scales{};

    friend void visitFields(const TimeGroups& groups, auto& field) { field("groups", groups.scales); }
};

constexpr bool isTimeScale(float scale) {
    return isFinite(scale) && scale >= 0;
}

/// Holds the time groups of a registry, and divides each update among its entities.
///
/// Each group and each `TimeScale` has a clock, which runs on through freezes. An entity reads the nearest one above
/// it, and loses what that counts while the entity or an ancestor is frozen.
template <class> class TimeKeeper final : public Service, TimeDivider {

public:
    /// What an entity takes from its ancestors and itself.
    struct Timing {
        Name group{};
        float scale = 1;                         ///< Of the `TimeScale`s alone.
        std::optional<std::uint16_t> fraction{}; ///< Of the nearest `TimeScale`. None: it reads its group's clock.
        bool frozen = false;
        Time held{}; ///< How much of the update passes, unscaled, before the last freeze ends.
    };

    explicit TimeKeeper(Context& context) : stops{context.pool<HitStop>()}, context_{context} {
        context_.spans.divider = this;
    }

    TimeGroups groups;
    const Components<HitStop> stops;

    void setScale(Name group, float scale) override {
        if (scale == 1) return groups.scales.erase(group);
        const TimeScale* known = groups.scales.find(group);
        groups.scales.put(group, {.scale = scale, .internal = known ? known->internal : TimeRemainder{}});
    }

    float scaleOf(Name group) const override {
        const TimeScale* known = groups.scales.find(group);
        return known && isTimeScale(known->scale) ? known->scale : 1;
    }

    /// Outside `divide`, its `held` means nothing.
    Timing timingOf(Entity entity) const {
        return foldAncestors(context_.world, context_.pool<Parent>(), entity, rule());
    }

private:
    /// For `foldAncestors` and `AncestorPass`. It changes nothing.
    struct Rule {
        const TimeSpans& spans;
        Components<TimeScale> scales;
        Components<HitStop> stops;

        Timing root(Entity entity, RootCause /*cause*/) const { return inherit({}, entity); }
        void descend(Timing& timing, Entity entity, const Parent& /*link*/) const { timing = inherit(timing, entity); }

        Timing inherit(Timing timing, Entity entity) const {
            if (const TimeScale* own = scales.find(entity)) {
                if (!own->group.empty()) timing.group = own->group;
                if (isTimeScale(own->scale)) timing.scale = product(timing.scale, own->scale);
                timing.fraction = own->internal.fraction;
            }
            if (const HitStop* stop = stops.find(entity); stop && stop->entity > Time{}) {
                const TimeShare group = spans.shareOfGroup(timing.group);
                const bool ends = group.span >= stop->entity;
                const Time after = ends ? group.realTail(group.span - stop->entity, spans.whole()) : Time{};
                timing.held = larger(timing.held, spans.whole() - after);
                timing.frozen = true;
            }
            return timing;
        }
    };

    /// It saturates far above the fastest rate, so that it is never infinite.
    static float product(float a, float b) { return smaller(a * b, 1e18f); }

    Rule rule() const { return {context_.spans, scales_, stops}; }

    /// What a clock counts in `dt`. It moves the clock's remainder on.
    KINEO_DETAIL_INLINE static TimeShare tick(std::uint32_t rate, TimeRemainder& remainder, Time dt) {
        std::uint32_t fraction = remainder.fraction;
        const Time span = Time::fromUnits(smaller(scaleTime(dt, rate, fraction), longestSpan));
        return {span, rate, std::exchange(remainder.fraction, static_cast<std::uint16_t>(fraction))};
    }

    TimeShare shareOf(const Timing& timing, Time dt) const {
        TimeRemainder remainder{timing.fraction.value_or(0)};
        TimeShare share = timing.fraction ? tick(rateOf(product(scaleOf(timing.group), timing.scale)), remainder, dt)
                                          : context_.spans.shareOfGroup(timing.group);
        if (timing.frozen) share.span = larger(share.span - share.counted(timing.held), Time{});
        return share;
    }

    void divide(Time dt, TimeShares& shares) override {
        for (auto& [name, group] : groups.scales) {
            const TimeShare share = tick(rateOf(scaleOf(name)), group.internal, dt);
            name.empty() ? void(shares.usual = share) : shares.groups.push_back({name, share});
        }
        const Rule reader = rule();
        if (reader.scales.empty() && stops.empty()) return;

        // Children and frozen entities are worked out first, from the remainders as they were.
        const auto parents = context_.pool<Parent>();
        children_.run(context_.world, reader);
        for (std::size_t place = 0; place < parents.size(); ++place) {
            const Timing& timing = children_[place];
            if (timing.fraction || timing.frozen) shares.entities.put(parents.entityAt(place), shareOf(timing, dt));
        }
        stops.each([&](Entity entity, HitStop& stop) {
            if (stop.entity <= Time{}) return;
            const std::size_t child = parents.placeOf(entity);
            const Timing timing = child < parents.size() ? children_[child] : reader.inherit({}, entity);
            shares.entities.put(entity, shareOf(timing, dt));
            spendHold(stop.entity, context_.spans.ofGroup(timing.group));
            if (stop.over()) stops.remove(entity);
        });
        tickScales(reader.scales, dt, shares);
    }

    /// Moves the clock of each `TimeScale` on, and gives a share to those that have none yet.
    void tickScales(Components<TimeScale> scales, Time dt, TimeShares& shares) {
        const bool anyKnown = !shares.entities.empty();
        Name group;
        float groupScale = scaleOf(group);
        scales.walk([&](Entity entity, TimeScale& own) {
            if (own.group != group) groupScale = scaleOf(group = own.group);
            const float scale = groupScale * own.scale;
            const std::uint32_t rate =
                isOrdinarySpeed(scale) ? rateOfOrdinary(scale) : unusualRate(entity, groupScale, own.scale);
            if (const TimeShare* known = anyKnown ? shares.entities.find(entity) : nullptr) {
                std::uint32_t fraction = known->fraction;
                scaleTime(dt, known->rate, fraction);
                own.internal.fraction = static_cast<std::uint16_t>(fraction);
                return;
            }
            shares.entities.put(entity, tick(rate, own.internal, dt));
        });
    }

    /// The rate of an entity that is paused, or whose scale is extreme or no scale at all. The last is reported.
    KINEO_DETAIL_NOINLINE std::uint32_t unusualRate(Entity entity, float groupScale, float scale) {
        if (isTimeScale(scale)) return rateOf(product(groupScale, scale));
        context_.reportOnce(entity, "TimeScale: the scale must be finite and not negative");
        return rateOf(groupScale);
    }

    static constexpr std::int64_t longestSpan = std::int64_t{1} << 46;

    Context& context_;
    const Components<TimeScale> scales_ = context_.pool<TimeScale>();
    AncestorPass<Timing> children_;
};

} // namespace kineo::detail

namespace kineo {

template <class Engine> TimeCalls<Engine>::TimeCalls(const detail::Binding& binding) : detail::System{binding} {
    engine();
}

template <class Engine> void TimeCalls<Engine>::setScale(Name group, float scale) {
    if (detail::isTimeScale(scale)) return engine().setScale(group, scale);
    const std::string whose = group.empty() ? "" : " of group " + context().quoted(group);
    context().report("time.setScale: the scale" + whose + " must be finite and not negative");
}

template <class Engine> float TimeCalls<Engine>::scale(Name group) const {
    return engine().scaleOf(group);
}

template <class Engine> float TimeCalls<Engine>::scaleOf(AnyEntity entity) const {
    const auto timing = engine().timingOf(entity);
    return timing.frozen ? 0 : scale(timing.group) * timing.scale;
}

template <class Engine> Time TimeCalls<Engine>::elapsed(AnyEntity entity) const {
    return context().spans.of(entity);
}

template <class Engine> void TimeCalls<Engine>::freeze(AnyEntity entity, Time duration) {
    if (duration < Time{}) {
        context().reportOn(entity, "time.freeze needs a time that is finite and not negative");
    } else if (context().requireEntity(entity, "time.freeze") && duration > Time{}) {
        Time& left = engine().stops.obtain(entity).entity;
        left = detail::larger(left, duration);
    }
}

template <class Engine> void TimeCalls<Engine>::unfreeze(AnyEntity entity) {
    detail::HitStop* const stop =
        context().requireEntity(entity, "time.unfreeze") ? engine().stops.find(entity) : nullptr;
    if (!stop) return;
    stop->entity = {};
    if (stop->over()) engine().stops.remove(entity);
}

template <class Engine> bool TimeCalls<Engine>::frozen(AnyEntity entity) const {
    return engine().timingOf(entity).frozen;
}

} // namespace kineo
