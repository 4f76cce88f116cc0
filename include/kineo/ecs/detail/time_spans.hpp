#pragma once

#include <kineo/core/name.hpp>
#include <kineo/ecs/detail/clock.hpp>
#include <kineo/ecs/detail/entity_map.hpp>

#include <cstdint>

namespace kineo::detail {

/// Works out time scales and freezes. The time system is the only one.
class TimeDivider {
public:
    virtual ~TimeDivider() = default;

    /// Moves the groups, scales and freezes on by `dt`, and returns the span of the default group. An entity whose span
    /// may differ from that goes into `own`.
    virtual Time divide(Time dt, EntityMap<Time>& own) = 0;

    /// A group's span in the last `divide`.
    virtual Time spanOfGroup(Name group) const = 0;

    /// How much of the time of `to` passed in the last `tail` of the time of `from`, leaving freezes aside.
    virtual Time translate(Time tail, EntityBits from, EntityBits to) const = 0;
};

/// How much time passes for each entity in the update under way. A system reads its `dt` from here, and so follows slow
/// motion, pauses and hit-stop without knowing of them. Over any slicing, an entity's spans add up to the same time.
template <class = void> class BasicTimeSpans {
public:
    explicit BasicTimeSpans(int indexBits) : own_{indexBits} {}

    /// The span of the default group.
    Time usual() const { return usual_; }

    /// Whether every entity has the usual span.
    bool uniform() const { return own_.empty(); }

    KINEO_DETAIL_INLINE Time of(EntityBits entity) const {
        const Time* own = own_.find(entity);
        return own ? *own : usual_;
    }

    /// The empty name is the default group. One whose scale was never set runs at 1.
    Time ofGroup(Name group) const { return divider ? divider->spanOfGroup(group) : whole_; }

    /// The time that passed for `to` during the last `tail` of the span of `from`.
    Time tailFor(EntityBits to, Time tail, EntityBits from) const {
        if (uniform() || to == from) return tail;
        const Time translated = divider ? divider->translate(tail, from, to) : tail;
        return translated < of(to) ? translated : of(to);
    }

    /// Counts updates, from 1.
    std::uint64_t number() const { return number_; }

    /// Begins an update of `dt`.
    void advance(Time dt) {
        ++number_;
        whole_ = dt;
        own_.clear();
        usual_ = divider ? divider->divide(dt, own_) : dt;
    }

    /// For a system that last ran in update `last`. Systems that are called one by one with the same `dt` share an
    /// update, and the first that is called again begins the next.
    void join(Time dt, std::uint64_t& last) {
        if (last == number_ || dt != whole_) advance(dt);
        last = number_;
    }

    /// Makes the next `join` begin an update, as after a restore.
    void expire() { whole_ = Time::fromUnits(-1); }

    TimeDivider* divider = nullptr; ///< With none, all time passes alike.

private:
    EntityMap<Time> own_;
    Time whole_, usual_;
    std::uint64_t number_ = 0;
};
using TimeSpans = BasicTimeSpans<>;

} // namespace kineo::detail
