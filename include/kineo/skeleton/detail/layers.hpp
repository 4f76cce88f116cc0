// How a skeleton's playheads start, fade and end, layer by layer.
#pragma once

#include <kineo/skeleton/components.hpp>
#include <kineo/skeleton/detail/compiled_rig.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace kineo::detail {

/// A layer mixes at most this many clips, from fades that were cut short. One more takes the place of the lightest.
inline constexpr std::size_t mostFadingClips = 64;

/// The place after the last playhead of a layer.
KINEO_DETAIL_INLINE std::size_t endOfLayer(const RigPlayheads& heads, std::size_t layer) {
    std::size_t end = 0;
    while (end < heads.size() && heads[end].layer <= layer) ++end;
    return end;
}

/// The playhead that a layer fades to or plays, or null. `Heads` is `RigPlayheads`, const or not.
KINEO_DETAIL_INLINE auto* newestOf(auto& heads, std::size_t layer) {
    const std::size_t end = endOfLayer(heads, layer);
    return end != 0 && heads[end - 1].layer == layer ? &heads[end - 1] : nullptr;
}

KINEO_DETAIL_INLINE bool isNewest(const RigPlayheads& heads, std::size_t place) {
    return place + 1 == heads.size() || heads[place + 1].layer != heads[place].layer || heads[place].nested();
}

/// Whether the game has written `clip` since the system last looked.
KINEO_DETAIL_INLINE bool clipWasAssigned(const Skeleton& skeleton) {
    const RigPlayhead* base = newestOf(skeleton.internal.playheads, 0);
    return skeleton.clip != (base ? base->clip : Name{});
}

/// A playhead as the clip player knows it. `clip` may be null.
KINEO_DETAIL_INLINE Seat seatOf(const RigPlayhead& head, const CompiledRigClip* clip, float skeletonSpeed) {
    Seat seat{head.unpacked(), clip, skeletonSpeed};
    seat.layer = head.layer;
    seat.settle();
    return seat;
}

KINEO_DETAIL_INLINE ClipPoint pointOf(const RigPlayhead& head, const CompiledRigClip* clip, float skeletonSpeed) {
    if (!clip) return {};
    const Seat seat = seatOf(head, clip, skeletonSpeed);
    return {static_cast<ClipTime>(seat.time), seat.pass + 1 != seat.course().passes};
}

/// The playheads of one layer.
inline std::span<RigPlayhead> layerOf(RigPlayheads& heads, std::size_t layer) {
    return {heads.begin() + (layer == 0 ? 0 : endOfLayer(heads, layer - 1)), heads.begin() + endOfLayer(heads, layer)};
}

inline bool anyRampEnded(const RigPlayheads& heads) {
    return std::ranges::any_of(heads, [](const RigPlayhead& head) { return head.fade.ended() || head.ease.ended(); });
}

/// Drops the playheads that a newer one has covered, and those that have faded their layer out.
inline void dropCovered(RigPlayheads& heads) {
    std::size_t covered = RigPlayhead::nestedLayer;
    for (std::size_t place = heads.size(); place-- > 0;) {
        RigPlayhead& head = heads[place];
        if (head.nested()) continue;
        const bool hidden = head.layer == covered;
        if (!head.fade.running()) head.fade = {}, covered = head.layer;
        if (!head.ease.running()) head.ease = {}, head.weightFrom = 0;
        if (hidden || (head.clip.empty() && head.fade.length == 0)) heads.erase(place);
    }
}

/// Before a new playhead joins a layer, drops its lightest if that is too light to see, or if the layer is full.
inline void makeRoom(RigPlayheads& heads, std::size_t layer) {
    const std::span<RigPlayhead> mixed = layerOf(heads, layer);
    float left = 1, least = 1;
    std::size_t lightest = 0;
    for (std::size_t place = mixed.size(); place-- > 0;) {
        const float share = times(left, mixed[place].fade.done());
        left -= share;
        if (share <= least) least = share, lightest = place;
    }
    if (least > 0x1p-13f && mixed.size() < mostFadingClips) return;
    if (lightest == 0 && !mixed[0].fade.running() && mixed.size() > 1) mixed[1].fade = {};
    heads.erase(static_cast<std::size_t>(&mixed[lightest] - heads.begin()));
}

/// Makes `head` the newest of its layer. The older ones keep their shares among themselves while it fades in, so a
/// fade that is cut short does not jump.
inline void startPlayhead(Skeleton& skeleton, const RigPlayhead& wanted, Time fade) {
    RigPlayhead head = wanted;
    RigPlayheads& heads = skeleton.internal.playheads;
    head.fade = Ramp::over(fade);
    head.ease = {};
    head.rampFraction = 0;
    head.notedAt = RigPlayhead::unnoted;
    if (RigPlayhead* before = newestOf(heads, head.layer))
        before->set(ClipHead::watchFlags | Waiting | Placed | Locked, false);
    makeRoom(heads, head.layer);
    if (!heads.insert(endOfLayer(heads, head.layer), head)) return;
    if (head.layer == 0) skeleton.clip = head.clip;
    dropCovered(heads);
}

/// Whether two states of a playhead take part in the same blends.
inline bool blendAlike(const RigPlayhead& one, const RigPlayhead& two) {
    return one.clip == two.clip && one.other == two.other && one.scope == two.scope && one.weight == two.weight &&
           one.additive == two.additive;
}

/// Gives the newest playhead of a layer its new state, over `fade`. A weight eases, for the whole layer. Any other
/// setting is faded to, as another clip is.
inline void revisePlayhead(Skeleton& skeleton, const RigPlayhead& head, Time fade) {
    const std::span<RigPlayhead> mixed = layerOf(skeleton.internal.playheads, head.layer);
    RigPlayhead& newest = mixed.back();
    if (fade > Time{} && (head.scope != newest.scope || head.additive != newest.additive))
        return startPlayhead(skeleton, head, fade);
    const RigPlayhead before = std::exchange(newest, head);
    newest.notedAt = before.notedAt;
    newest.weight = before.weight;
    if (head.weight == before.weight) return;
    for (RigPlayhead& each : mixed) {
        each.weightFrom = fade > Time{} ? each.weightNow() : 0;
        each.weight = head.weight;
        each.ease = Ramp::over(fade);
    }
}

/// A fresh playhead for a layer, which keeps the settings of the one that plays there now.
inline RigPlayhead successorOn(const RigPlayheads& heads, std::size_t layer, Name clip) {
    RigPlayhead head{clip};
    head.layer = static_cast<std::uint8_t>(layer);
    if (const RigPlayhead* before = newestOf(heads, layer)) {
        head.scope = before->scope;
        head.weight = before->weight;
        head.additive = before->additive;
        head.set(before->status & ClipHead::watchFlags);
    }
    return head;
}

/// Makes the request of a 1D blend mix its two stops in phase. The heavier clip keeps the time,
/// unless it is a still pose. A lap takes the weighted mean of the two stops' times.
inline void mixStops(ClipRequest& request, const CompiledRig* rig, Name costume) {
    const auto lengthOf = [&](Name name) {
        const CompiledRigClip* clip = rig ? rig->findClip(costume, name) : nullptr;
        return clip ? clip->duration : 0;
    };
    float mix = request.mixClip.empty() ? 0 : clampedToUnit(request.mix.value_or(0));
    float speed = request.speed.value_or(1), otherSpeed = request.mixSpeed;
    const bool bothMove = lengthOf(request.clip) != 0 && lengthOf(request.mixClip) != 0;
    if (mix == 1 || (bothMove ? mix > 0.5f : mix > 0 && lengthOf(request.mixClip) != 0)) {
        std::swap(request.clip, request.mixClip);
        std::swap(speed, otherSpeed);
        mix = 1 - mix;
    }
    request.mix = mix;
    request.speed = speed;
    if (mix == 0 || !bothMove) return;
    if (request.clip == request.mixClip || !(speed * otherSpeed > 0)) {
        request.speed = mulAdd(otherSpeed - speed, mix, speed);
        return;
    }
    const double length = lengthOf(request.clip);
    const double lap = product(length / speed, 1 - mix) + product(lengthOf(request.mixClip) / double{otherSpeed}, mix);
    request.speed = static_cast<float>(length / lap);
}

/// Gives a playhead the mix of a request that has been through `mixStops`. A lap that is under way keeps its speaker.
inline void setMix(RigPlayhead& head, const ClipRequest& request, const CompiledRig* rig, Name costume) {
    const CompiledRigClip* before = rig ? rig->findClip(costume, head.clip, head.clipHint) : nullptr;
    const bool inLap = !request.mixClip.empty() && !head.has(Unplayed) && before && before->duration != 0;
    head.mix = request.mix.value_or(0);
    head.other = head.mix > 0 ? request.mixClip : Name{};
    head.speaker = !inLap ? head.heavier() : head.speaker.empty() ? head.clip : head.speaker;
    if (head.speaker == request.clip) head.speaker = {};
}

} // namespace kineo::detail
