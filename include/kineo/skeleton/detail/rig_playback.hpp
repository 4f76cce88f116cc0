// What a skeleton adds to the playing of clips: layers, fades, actions and nested rigs.
#pragma once

#include <kineo/clip/detail/clip_run.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/skeleton/detail/nested_rigs.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail {

/// The usual update: a few clips run forward, and none reaches a cue, its end, or that of its fade. Returns false,
/// having changed nothing, if that is not the case. `RigPlayback::play` gives the same result.
KINEO_DETAIL_INLINE bool playQuietly(Skeleton& skeleton, const CompiledRig& rig, Time dt) {
    constexpr unsigned harmless = ClipHead::loopFlags | Driven | Watched;
    RigPlayheads& heads = skeleton.internal.playheads;
    struct {
        std::uint32_t time, fraction, fadeTime;
    } after[4]; // NOLINT(modernize-avoid-c-arrays): it is left unfilled
    if (heads.size() > std::size(after) || rig.nests || clipWasAssigned(skeleton)) return false;
    for (std::size_t place = 0; const RigPlayhead& head : heads) {
        const CompiledRigClip* clip = rig.findClip(skeleton.internal.costume, head.clip, head.clipHint);
        const float speed = head.speed * skeleton.speed;
        if (head.has(~harmless) || head.ease.length != 0 || !head.speaker.empty() || head.pass != 0 || head.nested() ||
            !clip || !(speed >= 0) || !isFinite(speed))
            return false;
        std::uint32_t fraction = head.fraction;
        const std::int64_t time = head.time + (speed == 1 ? dt.units() : scaleTime(dt, rateOf(speed), fraction));
        if (time >= clip->duration || (!clip->cues.empty() && !clip->cues.on({head.time, time}).empty())) return false;
        Ramp fade = head.fade;
        if (fade.length != 0 && isNewest(heads, place)) {
            fade.advance(dt.units());
            if (skeleton.speed != 1 || !fade.running()) return false;
        }
        after[place++] = {static_cast<std::uint32_t>(time), fraction, fade.time};
    }
    for (const auto* next = after; RigPlayhead & head : heads) {
        head.time = next->time;
        head.fraction = static_cast<std::uint16_t>(next->fraction);
        head.fade.time = next++->fadeTime;
    }
    return true;
}

/// The root motion of a playhead, with the clip that it mixes in. Each place is rounded on its own, so the steps of any
/// slicing add up to the same.
struct RootTrack final : RootPath {
    const CompiledRigClip *clip = nullptr, *other = nullptr;
    float mix = 0, weight = 1;

    Travel travelAt(std::int64_t time, bool wraps) const override {
        const auto rootOf = [&](const CompiledRigClip& of) {
            const ClipPoint point{inPhase(static_cast<ClipTime>(time), clip->duration, of.duration), wraps};
            return of.rootPosition ? valueAt(*of.rootPosition, point, of.duration) : Float4{};
        };
        const auto whole = [](double pixels) {
            constexpr double largest = 0x1p36;
            return static_cast<std::int64_t>((pixels > -largest ? smaller(pixels, largest) : -largest) *
                                             Travel::perPixel);
        };
        const Float4 own = rootOf(*clip), root = (other ? own + (rootOf(*other) - own) * mix : own) * weight;
        return {whole(root[0]), whole(root[1])};
    }
};

/// Plays one run on one skeleton.
class RigPlayback {
public:
    RigPlayback(RigWorkshop& shop, ClipRun& run, Skeleton& skeleton, const CompiledRig& rig)
        : shop_{shop}, run_{run}, skeleton_{skeleton}, heads_{skeleton.internal.playheads}, rig_{rig} {}

    /// Plays `dt`, of an update that goes on for `later`. It is cut wherever something starts, so that what starts gets
    /// the same share of the time under any slicing.
    void play(Time dt, Time later = {}) {
        if (rig_.nests) carryOut(true);
        Cycle cycle;
        std::int64_t chainsAtOnce = 0;
        do {
            const Time slice = cutsLeft_-- > 0 ? untilCut(dt, later) : dt;
            dt -= slice;
            playSlice(slice, dt + later);
            if (slice > Time{}) chainsAtOnce = 0;
            // Clips that chain in a circle and take no time would never let go.
            if (const RigPlayhead* chained = carryOut(chainsAtOnce < maxLaps)) {
                ++chainsAtOnce;
                skipCycles(cycle, chained->layer, chained->clip, dt, later);
            }
        } while (dt > Time{});
    }

private:
    /// A moment at which an action started a clip. It is moved on ever more seldom, until it comes round again.
    struct Cycle {
        std::uint8_t layer = 0;
        Name clip{};
        Time left{};
        Travel travel{};
        std::int64_t chains = 0;
    };

    /// Once the actions of a layer have come full circle, jumps over all but the last `maxLaps` rounds of the update.
    void skipCycles(Cycle& cycle, std::uint8_t layer, Name clip, Time& dt, Time later) {
        const std::int64_t period = (cycle.left - dt).units();
        if (cycle.layer == layer && cycle.clip == clip && period > 0) {
            const std::int64_t rounds = smaller((dt + later).units() / period - maxLaps, dt.units() / period);
            if (rounds > 0) {
                const Time skipped = Time::fromUnits(rounds * period);
                const Travel round = travelOf(layer).plus(cycle.travel, -1);
                run_.travel = run_.travel.plus(round, rounds);
                dt -= skipped;
                const unsigned held = std::exchange(held_, held_ | 1U << layer % RigPlayhead::layerCount);
                play(skipped, dt + later);
                held_ = held;
                cycle = {};
                return;
            }
        }
        if (std::has_single_bit(static_cast<std::uint64_t>(++cycle.chains)))
            cycle = {layer, clip, dt, travelOf(layer), cycle.chains};
    }

    Travel& travelOf(std::size_t layer) { return travels_[layer % RigPlayhead::layerCount]; }

    /// Carries out the actions that were reached, and brings the nested rigs up to date. Returns the playhead that an
    /// action has started, or null.
    const RigPlayhead* carryOut(bool mayChain) {
        if (shop_.actions.empty() && !rig_.nests && (heads_.empty() || !heads_[heads_.size() - 1].nested()))
            return nullptr;
        const ReachedAction* last = nullptr;
        for (const ReachedAction& reached : shop_.actions) {
            if (!mayChain || !reached.path.empty() || !reached.action->slot.empty()) continue;
            last = &reached;
            RigPlayhead next = successorOn(heads_, reached.layer, reached.action->clip);
            if (const RigPlayhead* before = newestOf(heads_, reached.layer)) next.speed = before->speed;
            shop_.ways.across(&rig_, skeleton_,
                              [&] { startPlayhead(skeleton_, next, findClip(next.clip)->source->fade); });
        }
        NestedUpdate{shop_, run_.entity, skeleton_}.run(rig_, last ? Name{last->action->clip} : Name{});
        const RigPlayhead* chained = last ? newestOf(heads_, last->layer) : nullptr;
        shop_.actions.clear();
        return chained;
    }

    bool forced() const { return run_.style.forcedPace != 0; }

    /// The flags of the newest playhead of layer 0 that keep it from running.
    unsigned baseHolds() const {
        const RigPlayhead* base = forced() ? nullptr : newestOf(heads_, 0);
        return base ? base->status & (Waiting | Locked) : 0U;
    }

    /// Whether time passes on the layer of a playhead.
    bool takesPart(const RigPlayhead& head, unsigned holds) const {
        const int layer = head.nested() ? 0 : head.layer;
        return run_.style.layer.value_or(layer) == layer &&
               (head.nested() || (held_ >> layer % RigPlayhead::layerCount & 1) == 0) &&
               (layer != 0 || (holds & Waiting) == 0);
    }

    /// A timeline moves the newest playhead that it has locked, and the nested rigs. Plain time moves the rest.
    bool moves(std::size_t place, unsigned holds) const {
        const RigPlayhead& head = heads_[place];
        if (!takesPart(head, holds) || head.has(Finished | (forced() ? 0U : Paused))) return false;
        return isNewest(heads_, place) ? holds == 0 || (head.layer != 0 && !head.nested()) : !forced();
    }

    /// The ramps of a playhead that time moves. Any other is null.
    std::array<Ramp*, 2> rampsOf(std::size_t place, unsigned holds) const {
        RigPlayhead& head = heads_[place];
        if (head.plain() || rampRate_ == 0 || !takesPart(head, holds)) return {};
        return {head.fade.running() && isNewest(heads_, place) ? &head.fade : nullptr,
                head.ease.running() ? &head.ease : nullptr};
    }

    /// The time in which a clock at `rate`, which has `fraction` in hand, counts `units`.
    static std::int64_t timeFor(std::int64_t units, std::uint32_t fraction, std::uint32_t rate) {
        return ((units << rateBits) - fraction + rate - 1) / rate;
    }

    const CompiledRigClip* clipOf(RigPlayhead& head) {
        const CompiledRig* rig = head.nested() ? shop_.rigs.find<CompiledRig>(head.other) : &rig_;
        const CompiledRigClip* clip =
            rig ? rig->findClip(head.nested() ? Name{} : skeleton_.internal.costume, head.clip, head.clipHint)
                : nullptr;
        if (clip) head.clipHint = static_cast<std::uint8_t>(clip - rig->clips.data());
        if (!clip && rig && !head.clip.empty())
            shop_.reportUnknown(run_.entity, *rig, "clip", head.clip, rig->source.clips);
        return clip;
    }

    /// The distance to the next time at which the clip may start another, or else to the end of the pass.
    static std::int64_t toHandover(const Seat& seat, const std::vector<ClipTime>& times) {
        const bool backward = seat.has(Backward);
        const auto next = std::ranges::lower_bound(times, seat.time + !backward);
        if (next == (backward ? times.begin() : times.end())) return Legs::room(seat, seat.course());
        return backward ? seat.time - next[-1] : *next - seat.time;
    }

    Time untilCut(Time dt, Time later) {
        const bool intricate = rig_.nests || rig_.chains || run_.style.moves;
        if (!intricate && heads_.size() == 1) return dt;
        const unsigned holds = baseHolds();
        std::int64_t soonest = dt.units();
        for (std::size_t place = 0; place < heads_.size(); ++place) {
            RigPlayhead& head = heads_[place];
            for (const Ramp* ramp : rampsOf(place, holds)) {
                if (ramp && intricate)
                    soonest = smaller(soonest, timeFor(ramp->toNextStep(), head.rampFraction, rampRate_));
            }
            const bool mayExit = head.has(Watched) && !run_.trace.ended && !forced();
            const CompiledRigClip* clip =
                (intricate || mayExit) && isNewest(heads_, place) && moves(place, holds) ? clipOf(head) : nullptr;
            if (!clip || (clip->handovers.empty() && !mayExit)) continue;
            if (head.has(Entering) && !clip->handovers.empty()) return {};
            Seat seat = seatOf(head, clip, skeleton_.speed);
            const std::uint32_t rate = run_.rateFor(seat);
            if (rate == 0 || clip->duration == 0) continue;
            const std::int64_t next = timeFor(larger(toHandover(seat, clip->handovers), 1), seat.fraction, rate);
            const bool leaves = mayExit || (clip->chains && !seat.has(Driven | Backward));
            const std::int64_t untold = (dt + later - unscaleTime(maxLaps * clip->duration, 0, rate)).units();
            soonest = smaller(soonest, leaves ? next : larger(next, seat.course().endless() ? untold : 0));
        }
        return Time::fromUnits(soonest);
    }

    void playSlice(Time slice, Time later) {
        const unsigned holds = baseHolds();
        if (holds != 0 && run_.style.layer.value_or(0) == 0) run_.baseRuns(newestOf(heads_, 0)->unpacked(), slice);
        for (std::size_t place = 0; place < heads_.size(); ++place) {
            if (const CompiledRigClip* clip = moves(place, holds) ? clipOf(heads_[place]) : nullptr)
                move(place, *clip, slice, later);
        }
        for (std::size_t place = 0; place < heads_.size(); ++place) {
            const auto [fade, ease] = rampsOf(place, holds);
            if (!fade && !ease) continue;
            std::uint32_t fraction = heads_[place].rampFraction;
            const std::int64_t units = scaleTime(slice, rampRate_, fraction);
            bool running = false;
            for (Ramp* ramp : {fade, ease}) {
                if (ramp) ramp->advance(units), running |= ramp->running();
            }
            heads_[place].rampFraction = static_cast<std::uint16_t>(running ? fraction : 0);
        }
        if (anyRampEnded(heads_)) shop_.ways.across(&rig_, skeleton_, [&] { dropCovered(heads_); });
    }

    const CompiledRigClip* findClip(Name clip) const {
        return clip.empty() ? nullptr : rig_.findClip(skeleton_.internal.costume, clip);
    }

    /// The share of the root's position that a playhead gives: its part in its layer, of what the higher layers leave.
    float rootWeightOf(std::size_t wanted) const {
        const auto keysRoot = [&](Name name) { return findClip(name) && findClip(name)->rootPosition; };
        float open = 1, taken = 0, left = 1;
        for (std::size_t place = heads_.size() - 1;; --place) {
            const RigPlayhead& head = heads_[place];
            if (head.nested()) continue;
            const bool newest = isNewest(heads_, place);
            if (newest) open = times(open, 1 - std::exchange(taken, 0.f)), left = 1;
            const float share = times(left, head.fade.done(newest)), mix = clampedToUnit(head.mix);
            const float amount =
                rig_.covers(rig_.maskOf(head.scope), rig_.root) ? times(share, head.weightNow(true)) : 0;
            if (place == wanted) return times(open, amount);
            left -= share;
            if (!head.additive)
                taken += times(amount, (keysRoot(head.clip) ? 1 - mix : 0) + (keysRoot(head.other) ? mix : 0));
        }
    }

    void move(std::size_t place, const CompiledRigClip& clip, Time slice, Time later) {
        RigPlayhead& head = heads_[place];
        Seat seat = seatOf(head, &clip, skeleton_.speed);
        if (!isFinite(seat.pace())) shop_.context.reportOnce(run_.entity, "Skeleton: speed is NaN or infinite");
        Voice voice{isNewest(heads_, place), nullptr,
                    &shop_.reached,          head.nested() ? head.scope : Name{},
                    head.weight == 0,        findClip(head.speaker),
                    findClip(head.heavier())};
        const CompiledRigClip* other = head.mix > 0 ? findClip(head.other) : nullptr;
        RootTrack track;
        if (run_.style.moves && !head.nested() && (clip.rootPosition || other)) {
            track.clip = &clip;
            track.other = other;
            track.mix = clampedToUnit(head.mix);
            track.weight = rootWeightOf(place);
            voice.path = &track;
        }
        const Travel before = run_.travel;
        const std::int64_t laps = run_.play(seat, slice, later, voice);
        if (voice.path) travelOf(head.layer) = travelOf(head.layer).plus(run_.travel).plus(before, -1);
        head.pack(seat);
        if (laps != 0 && !head.nested()) {
            head.speaker = head.heavier();
            if (clip.bones.spins() || (other && other->bones.spins()))
                shop_.ways.afterLaps(rig_, skeleton_, place, laps);
        }
        for (const void* reached : shop_.reached) {
            const auto* action = static_cast<const RigAction*>(reached);
            if (!action->slot.empty() || !head.has(Driven | Backward))
                shop_.actions.push_back({action, voice.nestedIn, head.layer});
        }
        shop_.reached.clear();
    }

    RigWorkshop& shop_;
    ClipRun& run_;
    Skeleton& skeleton_;
    RigPlayheads& heads_;
    const CompiledRig& rig_;
    const std::uint32_t rampRate_ = forced() ? 0 : rateOf(skeleton_.speed);
    std::array<Travel, RigPlayhead::layerCount> travels_{}; ///< The root motion that each layer has played.
    unsigned held_ = 0;                                     ///< A bit for each layer whose time is being jumped over.
    int cutsLeft_ = 65'536;                                 ///< After these, what starts has no share of the update.
};

} // namespace kineo::detail
