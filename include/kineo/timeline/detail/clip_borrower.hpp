#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/sprite/detail/flipbooks.hpp>
#include <kineo/timeline/detail/bound_player.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Carries out the clip and Spine tracks: it borrows their entities, plays their clips, and gives the entities back.
///
/// A timeline that moves only leaves commands, each with its moment. `flush` then has the clip player play each entity
/// from one moment to the next, so that clips start and end at the very times of their tracks.
template <class = void> class ClipBorrower {
public:
    /// Why a playhead moves.
    enum class Cause : std::uint8_t {
        Update, ///< The entities' own time passes too.
        Skip,   ///< Clips move their roots, and fire nothing.
        Seek,   ///< They only go where they would be.
    };

    ClipBorrower(Context& context, const TargetType& target)
        : player{context.share<Flipbooks<>>(target).player}, context_{context} {}

    ClipPlayer& player;
    Cause cause = Cause::Seek; ///< Of the commands that are left from now on.

    /// The playhead has entered a span at `time`, with `left` of the timeline's update to go.
    void enter(const BoundPlayer& bound, const ClipSchedule& schedule, const ClipSpan& span, Time time, Time left) {
        command(Kind::Enter, bound, schedule, span, time, time, left);
    }

    /// It has covered a stretch of one.
    void cover(const BoundPlayer& bound, const ClipSchedule& schedule, const ClipSpan& span, Time from, Time to,
               Time left) {
        if (span.locked() || (span.track && cause != Cause::Update))
            command(Kind::Cover, bound, schedule, span, from, to, left);
    }

    /// It stands still for the last `left` of its update. Its locked clips are put back if they have been replaced.
    void keep(const BoundPlayer& bound, Time left) {
        if (!isUnderWay(bound.player, bound.player.timeline)) return;
        for (const ClipSchedule& schedule : bound.timeline.schedules) {
            const ClipSpan& span = schedule.at(bound.time());
            if (span.locked()) command(Kind::Keep, bound, schedule, span, bound.time(), bound.time(), left);
        }
    }

    /// It finishes or rewinds. A rewind also stops its Spine tracks.
    void leave(const BoundPlayer& bound, bool stopsSpine, Time left) {
        if (bound.player.playhead.has(Unplayed)) return;
        for (const ClipSchedule& schedule : bound.timeline.schedules) {
            if (!schedule.spine || (stopsSpine && !schedule.at(bound.time()).gap()))
                command(Kind::Leave, bound, schedule, {}, {}, {}, left);
        }
    }

    /// Gives back `actor` if the player on `lender` has borrowed it, for when a path stands for it no more.
    void release(Entity lender, Entity actor) {
        if (holds(lender, actor)) giveBack(actor, false);
    }

    /// Gives back the entities whose player is gone, or was rewound by a write to its component.
    void endStaleLoans() {
        player.loans.each([this](Entity actor, const ClipLoan& loan) {
            const TimelinePlayer* lender = context_.pool<TimelinePlayer>().find(loan.player);
            if (!lender || !isUnderWay(*lender, loan.timeline)) giveBack(actor, false);
        });
    }

    /// Carries out the commands. The Spine driver is code of the game, which may command and flush more.
    void flush() {
        const bool timed = std::exchange(cause, Cause::Seek) == Cause::Update;
        if (timed && contested_) cutStretches();
        if (timed) std::ranges::sort(commands_, {}, &Command::order);
        while (next_ < commands_.size()) {
            const Command next = commands_[next_++];
            if (context_.world.valid(next.actor)) next.schedule->spine ? driveSpine(next) : driveClip(next);
        }
        commands_.clear();
        lenders_.clear();
        next_ = 0;
        contested_ = false;
        if (timed) player.playRest();
    }

private:
    enum class Kind : std::uint8_t { Enter, Cover, Keep, Leave };

    /// It points into a timeline, which the channel keeps alive.
    struct Command {
        Kind kind;
        Cause cause;
        Entity lender, actor;
        Name timeline;
        const ClipSchedule* schedule;
        ClipSpan span;
        Time from, to;      ///< In the timeline.
        Time left;          ///< The actor's time from this moment to the end of the update.
        std::uint32_t rate; ///< Of the timeline.
        std::size_t number; ///< Orders those of one moment.
        bool midway;        ///< Time has passed for the timeline in this update, if not for the actor.

        bool lasts() const { return kind == Kind::Cover || kind == Kind::Keep; }
        std::pair<std::int64_t, std::size_t> order() const { return {-left.units(), number}; }
    };

    void command(Kind kind, const BoundPlayer& bound, const ClipSchedule& schedule, const ClipSpan& span, Time from,
                 Time to, Time left) {
        const Entity actor = childAt(context_.world, bound.entity, schedule.target).value_or(Entity{});
        if (actor == Entity{}) return;
        const Entity lender = std::exchange(lenders_.obtain(actor), bound.entity);
        contested_ |= lender != Entity{} && lender != bound.entity;
        const std::uint32_t rate = rateOf(bound.player.speed);
        commands_.push_back({kind, cause, bound.entity, actor, bound.player.timeline, &schedule, span, from, to,
                             context_.spans.tailFor(actor, left, bound.entity), rate == 0 ? normalRate : rate,
                             commands_.size(), left < context_.spans.of(bound.entity)});
    }

    /// Cuts each stretch where another timeline takes or leaves its actor, so that it plays only while it has that.
    void cutStretches() {
        std::ranges::sort(commands_, {}, [](const Command& each) { return std::pair{each.actor, each.order()}; });
        for (std::size_t first = 0, count = commands_.size(); first < count; ++first) {
            const Command whole = commands_[first];
            const auto lenderLeft = [&](Time left) { return context_.spans.tailFor(whole.lender, left, whole.actor); };
            for (std::size_t piece = first, next = first + 1; next < count && commands_[next].actor == whole.actor;
                 ++next) {
                const Command other = commands_[next];
                std::uint32_t fraction = 0;
                const Time passed = whole.kind == Kind::Keep ? Time{} : lenderLeft(whole.left) - lenderLeft(other.left);
                const Time gone = Time::fromUnits(scaleTime(passed, whole.rate, fraction));
                if (!whole.lasts() || gone > larger(whole.to - whole.from, whole.from - whole.to)) break;
                if (other.lender == whole.lender || other.lasts()) continue;
                Command rest = whole;
                commands_[piece].to = rest.from = whole.to > whole.from ? whole.from + gone : whole.from - gone;
                rest.left = other.left;
                rest.number = piece = commands_.size();
                commands_.push_back(rest);
            }
        }
    }

    static bool isUnderWay(const TimelinePlayer& lender, Name timeline) {
        return lender.playhead.timeline == timeline && !lender.finished && !lender.playhead.has(Unplayed);
    }

    bool holds(Entity lender, Entity actor) const {
        const ClipLoan* loan = player.loans.find(actor);
        return loan && loan->player == lender;
    }

    void driveSpine(const Command& given) {
        const TimelineSpineClip* clip = given.span.spine;
        if (const AnySpineDriver driver = player.spine) {
            clip ? player.playSpine({}, given.actor, clip->animation, clip->loop, clip->speed)
                 : void(context_.guard([&] { driver->stop(given.actor); }));
        }
    }

    void driveClip(const Command& given) {
        const Entity actor = given.actor;
        const bool ours = holds(given.lender, actor), lent = player.loans.find(actor) != nullptr;
        ClipKind& kind = player.kindOf(actor);
        Seat seat;
        kind.read(actor, seat);

        // Before its first clip, a locked track gives back what the entity had. Any other clip runs on.
        const bool leaves = given.kind == Kind::Leave || given.span.gap();
        if (leaves && !(ours && (given.kind == Kind::Leave || given.schedule->anyLocked))) return;
        const bool lost = !lent || (ours && (seat.clip != given.span.clip || !seat.has(Locked)));
        const bool starts = (given.kind == Kind::Enter || (given.span.locked() && lost)) &&
                            !player.follows(actor); // a follower has no clock to lend
        if ((leaves || starts) && given.cause == Cause::Update) player.playUntil(actor, given.left, given.midway);
        if (leaves) return giveBack(actor, given.kind != Kind::Leave);
        if (starts) start(given, kind);
        if (given.kind == Kind::Cover && holds(given.lender, actor))
            move(given, kind, given.from, given.to, given.cause);
    }

    /// Takes the track's clip from one time of the timeline to another.
    void move(const Command& given, ClipKind& kind, Time from, Time to, Cause why) {
        const RunStyle style{.layer = 0, .silent = why != Cause::Update, .moves = why != Cause::Seek};
        Seat seat;
        if (!kind.read(given.actor, seat) || !seat.asset || !seat.enabled || (style.silent && from == to)) return;
        if (given.span.locked())
            return player.follow(given.actor, kind, given.span.clipTimeAt(from), given.span.clipTimeAt(to), style);
        player.run(given.actor, kind, unscaleTime(larger(to - from, from - to).units(), 0, given.rate), style);
    }

    /// The latest timeline to start a clip on an entity holds it.
    void start(const Command& given, ClipKind& kind) {
        const Entity actor = given.actor;
        const SpriteAnimTrack& track = *given.span.track;
        if (!player.loans.find(actor)) {
            Seat seat;
            kind.read(actor, seat);
            seat.set(Waiting, false);
            const Sprite* sprite = given.schedule->anyLocked ? shownBy(kind, actor) : nullptr;
            ClipLoan& loan = player.loans.put(actor, {.before = seat});
            if (sprite) copyFrame(*sprite, loan.spriteBefore);
        }
        player.loans.find(actor)->player = given.lender;
        player.loans.find(actor)->timeline = given.timeline;
        if (player.driver) player.driver->lend(actor);

        ClipRequest request{.clip = given.span.clip,
                            .speed = track.locked ? 1 : track.speed.value_or(1),
                            .chosen = ClipHead::loopFlags | ClipHead::watchFlags,
                            .flags = Driven | (track.locked ? Locked : 0U),
                            .restart = true};
        request.chooseLoop(track.loop);
        player.play(actor, kind, request);
        if (track.locked || given.cause == Cause::Seek)
            move(given, kind, track.locked ? track.startTime : given.span.start, given.from, Cause::Seek);
    }

    /// An animator then plays its state again, from this moment. Otherwise a locked clip rests on its frame and any
    /// other runs on, unless the entity is to show `whatItHad`.
    void giveBack(Entity actor, bool whatItHad) {
        const ClipLoan loan = *player.loans.find(actor);
        player.loans.remove(actor);
        ClipKind& kind = player.kindOf(actor);
        Seat seat;
        if (!kind.read(actor, seat)) return;
        if (whatItHad) {
            static_cast<ClipHead&>(seat) = loan.before;
            seat.asset = kind.find(actor, seat.clip);
            seat.settle();
        } else if (seat.has(Locked)) {
            seat.set(Paused);
        }
        seat.set(Waiting, player.driver && player.driver->lend(actor));
        kind.write(actor, seat, nullptr, whatItHad);
        if (Sprite* sprite = whatItHad && seat.clip.empty() ? shownBy(kind, actor) : nullptr)
            copyFrame(loan.spriteBefore, *sprite);
    }

    /// The sprite that the clips of that kind write, or null. A rig leaves it to the flipbook beside it.
    Sprite* shownBy(const ClipKind& kind, Entity actor) const {
        return &kind == player.rigs ? nullptr : player.targets.spriteOf(actor);
    }

    static void copyFrame(const Sprite& from, Sprite& to) {
        to.texture = from.texture;
        writeFrame(to, poseOf(from));
    }

    Context& context_;
    std::vector<Command> commands_;
    EntityMap<Entity> lenders_; ///< Of each actor's last command.
    bool contested_ = false;    ///< Some actor has commands from two.
    std::size_t next_ = 0;      ///< The first command that is not done.
};

} // namespace kineo::detail
