// What the clip player needs of the engines around it.
#pragma once

#include <kineo/clip/detail/clip_run.hpp>
#include <kineo/ecs/detail/context.hpp>

namespace kineo::detail {

/// Flipbooks or rigs: where their playheads lie, and how they are shown.
class ClipKind : public Service {
public:
    /// Fills in the seat of `seat.layer`, as it will be once the game's writes are taken up. It changes nothing. False
    /// if the entity lacks the component.
    virtual bool read(Entity entity, Seat& seat) const = 0;

    /// The entity's clip of that name, in its costume, or null.
    virtual const Clip* find(Entity entity, Name clip) const = 0;

    /// Stores a seat that `read` gave, and poses. With a `request`, the seat is the result of that, and `starts` says
    /// whether it takes the place of the old playhead.
    virtual void write(Entity entity, const Seat& seat, const ClipRequest* request = nullptr, bool starts = false) = 0;

    /// Has `run` play `dt` on each of its entity's playheads, and poses.
    virtual void advance(ClipRun& run, Time dt) = 0;

    /// Has a follower show what its leader does, which may be of the other kind.
    virtual void follow(Entity entity, Entity leader) = 0;

    /// A quick test that a plain `play` of the clip, which sets these flags, would change nothing. False if in doubt.
    virtual bool runs(Entity /*entity*/, Name /*clip*/, unsigned /*flags*/) const { return false; }

    /// May rewrite the request of a 1D blend, to mix its stops.
    virtual void mix(Entity /*entity*/, ClipRequest& /*request*/) const {}

    virtual Channel& notices() = 0;

protected:
    /// What a channel's `offer` returns. A handler may also replace a clip by writing to the component.
    bool stillApplies(const World& world, const Notice& notice) const {
        Seat seat;
        return world.valid(notice.entity) && !(notice.layer == 0 && read(notice.entity, seat) && seat.rewritten);
    }
};

/// What the player asks of the animators.
class ClipDriver {
public:
    /// The entity's clip has come to an exit time, or has been replaced by the game.
    virtual void wake(Entity entity) = 0;

    /// Whether the entity's animator is about to start another clip, so that this one should go on waiting.
    virtual bool wouldLeave(Entity entity) = 0;

    /// A timeline has taken the entity's clip. Its animator waits until that holds no `ClipLoan` on the entity, and
    /// then plays its state again. Returns whether it has one that is enabled.
    virtual bool lend(Entity entity) = 0;

protected:
    ~ClipDriver() = default;
};

} // namespace kineo::detail
