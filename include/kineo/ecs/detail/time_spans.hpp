#pragma once

#include <kineo/core/name.hpp>
#include <kineo/ecs/detail/entity_map.hpp>
#include <kineo/playback/detail/clock.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail {

/// What one entity or group gets of an update.
struct TimeShare {
    Time span{};                     ///< What its clock counts, less whatever a freeze takes from the start.
    std::uint32_t rate = normalRate; ///< Of its clock.
    std::uint32_t fraction = 0;      ///< What its clock had in hand as the update began.

    /// What its clock counts in the first `part` of the update, frozen or not.
    constexpr Time counted(Time part) const {
        std::uint32_t rest = fraction;
        return rate == normalRate ? part : Time::fromUnits(scaleTime(part, rate, rest));
    }

    /// The `span` that it would have had, had the update of `whole` ended after `part`.
    constexpr Time spanUpTo(Time part, Time whole) const {
        const Time left = span - (counted(whole) - counted(part));
        return left > Time{} ? left : Time{};
    }

    /// The end of an update of `whole` during which its clock counts `tail`.
    constexpr Time realTail(Time tail, Time whole) const {
        if (rate == 0) return whole;
        std::uint32_t rest = fraction;
        scaleTime(whole, rate, rest);
        const Time real = unscaleTime(tail.units(), rest, rate);
        return real < whole ? real : whole;
    }
};

/// The shares of one update. Whatever is not listed has the `usual` one, or if it is a group, all of the update.
struct TimeShares {
    TimeShare usual;
    EntityMap<TimeShare> entities{};
    std::vector<std::pair<Name, TimeShare>> groups{}; ///< In order of name.
};

/// Works out time scales and freezes. The time system is the only one.
class TimeDivider {
public:
    /// Moves the groups, scales and freezes on by `dt`, and fills in `shares`, which start as if there were none.
    virtual void divide(Time dt, TimeShares& shares) = 0;

    /// The scale of a group, which must be finite and not negative. A change shows in the next update.
    virtual void setScale(Name group, float scale) = 0;
    virtual float scaleOf(Name group) const = 0;

protected:
    ~TimeDivider() = default;
};

/// How much time passes for each entity in the update under way. A system reads its `dt` from here, and so follows slow
/// motion, pauses and hit-stop without knowing of them. Over any slicing, an entity's spans add up to the same time.
class TimeSpans {
public:
    /// The `dt` of the update, before any scale.
    Time whole() const { return whole_; }

    /// The span of the default group.
    Time usual() const { return shares_.usual.span; }

    /// Whether every entity has the usual span.
    bool uniform() const { return shares_.entities.empty(); }

    KINEO_DETAIL_INLINE Time of(Entity entity) const { return shareOf(entity).span; }

    /// The empty name is the default group. One whose scale was never set runs at 1.
    Time ofGroup(Name group) const { return shareOfGroup(group).span; }

    /// The same two, had the update ended after `part` of the `whole`.
    Time of(Entity entity, Time part) const { return shareOf(entity).spanUpTo(part, whole_); }
    Time ofGroup(Name group, Time part) const { return shareOfGroup(group).spanUpTo(part, whole_); }

    /// The time that passed for `to` during the last `tail` of the span of `from`.
    Time tailFor(Entity to, Time tail, Entity from) const {
        if (tail >= of(from)) return of(to); // it began with the update, even if `from` was frozen then
        if (uniform() || to == from) return tail;
        return of(to) - of(to, whole_ - shareOf(from).realTail(tail, whole_));
    }

    KINEO_DETAIL_INLINE const TimeShare& shareOf(Entity entity) const {
        const TimeShare* own = shares_.entities.find(entity);
        return own ? *own : shares_.usual;
    }

    TimeShare shareOfGroup(Name group) const {
        const auto found =
            std::ranges::partition_point(shares_.groups, [&](const auto& each) { return each.first < group; });
        if (found != shares_.groups.end() && found->first == group) return found->second;
        return group.empty() ? shares_.usual : TimeShare{whole_};
    }

    /// Counts updates, from 1.
    std::uint64_t number() const { return number_; }

    /// Begins an update of `dt`.
    void advance(Time dt) {
        ++number_;
        expired_ = open_ = false;
        whole_ = dt;
        shares_.usual = {dt};
        shares_.entities.clear();
        shares_.groups.clear();
        if (divider) divider->divide(dt, shares_);
    }

    /// For a system that last ran in update `last`. Systems that are called one by one with the same `dt` share an
    /// update, and the first that is called again begins the next.
    void join(Time dt, std::uint64_t& last, bool ofGame = false) {
        const bool begins = expired_ || last == number_ || dt != whole_;
        if (begins) advance(dt);
        open_ = ofGame && (begins || open_);
        last = number_;
    }

    /// For `Systems::update`, which begins an update unless a game's own system has just done that.
    void lead(Time dt) {
        if (!std::exchange(open_, false) || expired_ || dt != whole_) advance(dt);
    }

    /// Makes the next `join` begin an update, as after a restore.
    void expire() { expired_ = true; }

    TimeDivider* divider = nullptr; ///< With none, all time passes alike.

private:
    TimeShares shares_;
    Time whole_;
    std::uint64_t number_ = 0;
    bool expired_ = true;
    bool open_ = false; ///< Only the game's own systems have taken part in this update.
};

} // namespace kineo::detail
