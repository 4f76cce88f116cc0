#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/ecs/detail/name_map.hpp>
#include <kineo/scene/detail/ancestry.hpp>
#include <kineo/scene/time_scale.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace kineo::detail {

/// What is left of a `time.freeze`, in the time of the entity's group.
struct TimeFreeze {
    Time left{};

    friend void visitFields(const TimeFreeze& freeze, auto& field) {
        field("left", freeze.left);
        expectField(field, freeze.left >= Time{}, "it must not be negative");
    }
};

/// The groups whose scale has been set. The empty name is the default one.
struct TimeGroups {
    NameMap<TimeScale> scales{};

    friend void visitFields(const TimeGroups& groups, auto& field) { field("groups", groups.scales); }
};

constexpr bool isTimeScale(float scale) {
    return isFinite(scale) && scale >= 0;
}

/// Holds the time groups of a registry, and divides each update among its entities. Get it with `Context::share`.
///
/// Each group and each `TimeScale` has a clock, which runs on through freezes. An entity reads the nearest one above
/// it, and loses what that counts while the entity or an ancestor is frozen.
template <class AnyRegistry> class TimeKeeper final : TimeDivider {
    using Entity = EntityOf<AnyRegistry>;
    using Link = BasicParent<Entity>;

public:
    /// What an entity takes from its ancestors and itself.
    struct Timing {
        Name group{};
        float scale = 1;                         ///< Of the `TimeScale`s alone.
        std::optional<std::uint16_t> fraction{}; ///< Of the nearest `TimeScale`. None: it reads its group's clock.
        bool frozen = false;
        Time held{}; ///< How much of the update passes, unscaled, before the last freeze ends.
    };

    explicit TimeKeeper(Context<AnyRegistry>& context) : context_{context} { context_.spans.divider = this; }
    ~TimeKeeper() override { context_.spans.divider = nullptr; }

    TimeGroups groups;

    float scaleOf(Name group) const {
        const TimeScale* known = groups.scales.find(group);
        return known && isTimeScale(known->scale) ? known->scale : 1;
    }

    /// Outside `divide`, its `held` means nothing.
    Timing timingOf(Entity entity) const { return foldAncestors(context_.registry, entity, rule()); }

private:
    /// For `foldAncestors` and `AncestorPass`. It changes nothing.
    struct Rule {
        const TimeSpans& spans;
        PoolRef<AnyRegistry, TimeScale> scales;
        PoolRef<AnyRegistry, TimeFreeze> freezes;

        Timing root(Entity entity, RootCause /*cause*/) const { return inherit({}, entity); }
        Timing child(const Timing& parent, Entity entity, const Link& /*link*/) const {
            return inherit(parent, entity);
        }

        Timing inherit(Timing timing, Entity entity) const {
            if (const TimeScale* own = scales.find(entity)) {
                if (!own->group.empty()) timing.group = own->group;
                if (isTimeScale(own->scale)) timing.scale = product(timing.scale, own->scale);
                timing.fraction = own->internal.fraction;
            }
            if (const TimeFreeze* freeze = freezes.find(entity)) {
                const TimeShare group = spans.shareOfGroup(timing.group);
                const bool ends = freeze->left > Time{} && group.span >= freeze->left;
                const Time after = ends ? group.realTail(group.span - freeze->left, spans.whole()) : Time{};
                timing.held = std::max<Time>(timing.held, spans.whole() - after);
                timing.frozen = true;
            }
            return timing;
        }
    };

    /// It saturates far above the fastest rate, so that it is never infinite.
    static float product(float a, float b) { return std::min<float>(a * b, 1e18f); }

    Rule rule() const {
        return {context_.spans, context_.template pool<TimeScale>(), context_.template pool<TimeFreeze>()};
    }

    /// What a clock counts in `dt`. It moves the clock's remainder on.
    KINEO_DETAIL_INLINE static TimeShare tick(std::uint32_t rate, TimeRemainder& remainder, Time dt) {
        std::uint32_t fraction = remainder.fraction;
        const Time span = Time::fromUnits(std::min<std::int64_t>(scaleTime(dt, rate, fraction), longestSpan));
        return {span, rate, std::exchange(remainder.fraction, static_cast<std::uint16_t>(fraction))};
    }

    TimeShare shareOf(const Timing& timing, Time dt) const {
        TimeRemainder remainder{timing.fraction.value_or(0)};
        TimeShare share = timing.fraction ? tick(rateOf(product(scaleOf(timing.group), timing.scale)), remainder, dt)
                                          : context_.spans.shareOfGroup(timing.group);
        if (timing.frozen) share.span = std::max<Time>(share.span - share.counted(timing.held), Time{});
        return share;
    }

    void divide(Time dt, TimeShares& shares) override {
        for (auto& [name, group] : groups.scales) {
            const TimeShare share = tick(rateOf(scaleOf(name)), group.internal, dt);
            name.empty() ? void(shares.usual = share) : shares.groups.push_back({name, share});
        }
        const Rule reader = rule();
        if (reader.scales.size() == 0 && reader.freezes.size() == 0) return;

        // Children and frozen entities are worked out first, from the remainders as they were.
        const auto parents = context_.template pool<Link>();
        children_.run(context_.registry, reader);
        for (std::size_t place = 0; place < parents.size(); ++place) {
            const Timing& timing = children_[place];
            if (timing.fraction || timing.frozen)
                shares.entities.put(bitsOf(parents.entityAt(place)), shareOf(timing, dt));
        }
        for (std::size_t place = reader.freezes.size(); place-- > 0;) {
            const Entity entity = reader.freezes.entityAt(place);
            const std::size_t child = parents.placeOf(entity);
            const Timing timing = child < parents.size() ? children_[child] : reader.inherit({}, entity);
            shares.entities.put(bitsOf(entity), shareOf(timing, dt));
            Time& left = reader.freezes.at(place).left;
            spendHold(left, context_.spans.ofGroup(timing.group));
            if (left <= Time{}) reader.freezes.remove(entity);
        }
        tickScales(reader.scales, dt, shares);
    }

    /// Moves the clock of each `TimeScale` on, and gives a share to those that have none yet.
    void tickScales(PoolRef<AnyRegistry, TimeScale> scales, Time dt, TimeShares& shares) {
        const bool anyKnown = !shares.entities.empty();
        Name group;
        float groupScale = scaleOf(group);
        for (std::size_t place = 0; place < scales.size(); ++place) {
            TimeScale& own = scales.at(place);
            const Entity entity = scales.entityAt(place);
            if (own.group != group) groupScale = scaleOf(group = own.group);
            const float scale = groupScale * own.scale;
            const std::uint32_t rate =
                isOrdinarySpeed(scale) ? rateOfOrdinary(scale) : unusualRate(entity, groupScale, own.scale);
            if (const TimeShare* known = anyKnown ? shares.entities.find(bitsOf(entity)) : nullptr) {
                std::uint32_t fraction = known->fraction;
                scaleTime(dt, known->rate, fraction);
                own.internal.fraction = static_cast<std::uint16_t>(fraction);
                continue;
            }
            shares.entities.put(bitsOf(entity), tick(rate, own.internal, dt));
        }
    }

    /// The rate of an entity that is paused, or whose scale is extreme or no scale at all. The last is reported.
    KINEO_DETAIL_NOINLINE std::uint32_t unusualRate(Entity entity, float groupScale, float scale) {
        if (isTimeScale(scale)) return rateOf(product(groupScale, scale));
        context_.reportOnce(entity, "the scale must be finite and not negative", "TimeScale: ");
        return rateOf(groupScale);
    }

    static constexpr std::int64_t longestSpan = std::int64_t{1} << 46;

    Context<AnyRegistry>& context_;
    AncestorPass<Timing> children_;
};

} // namespace kineo::detail
