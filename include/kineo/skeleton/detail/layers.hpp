// How a skeleton's playheads start, fade and end, layer by layer.
#pragma once

#include <kineo/skeleton/components.hpp>
#include <kineo/skeleton/detail/compiled_rig.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace kineo::detail {

/// A layer mixes at most this many clips, from fades that were cut short. One more takes the place of the lightest.
inline constexpr std::size_t mostFadingClips = 16;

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

/// A playhead's part in the pose of its layer, if the newest has faded in by `newestFade`.
inline float shareOf(const RigPlayheads& heads, std::size_t place, float newestFade) {
    float share = isNewest(heads, place) ? newestFade : heads[place].fade();
    while (!isNewest(heads, place++))
        share = times(share, 1 - (isNewest(heads, place) ? newestFade : heads[place].fade()));
    return share;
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

/// Ends the fade of the newest playhead of a layer, at `place`: the older ones go, and so does it if it has no clip.
/// Returns how many went.
inline std::size_t endFade(RigPlayheads& heads, std::size_t place) {
    heads[place].fadeTime = heads[place].fadeLength = 0;
    std::size_t first = place;
    while (first > 0 && heads[first - 1].layer == heads[place].layer) --first;
    const std::size_t count = place - first + (heads[place].clip.empty() ? 1 : 0);
    heads.erase(first, count);
    return count;
}

/// Before a new playhead joins a layer, drops one that has no part in the pose, or the lightest if the layer is full.
inline void makeRoom(RigPlayheads& heads, std::size_t layer) {
    const std::size_t end = endOfLayer(heads, layer), first = layer == 0 ? 0 : endOfLayer(heads, layer - 1);
    if (first >= end) return;
    const float fade = heads[end - 1].fade();
    if (fade == 0) return heads.erase(end - 1);
    if (end - first < mostFadingClips) return;
    std::size_t lightest = first;
    for (std::size_t place = first + 1; place < end; ++place) {
        if (shareOf(heads, place, fade) < shareOf(heads, lightest, fade)) lightest = place;
    }
    if (lightest == first && !heads[first].fading()) heads[first + 1].fadeTime = heads[first + 1].fadeLength = 0;
    heads.erase(lightest);
}

/// Makes `head` the newest of its layer. The older ones keep their shares among themselves while it fades in, so a
/// fade that is cut short does not jump.
inline void startPlayhead(Skeleton& skeleton, RigPlayhead head, Time fade) {
    RigPlayheads& heads = skeleton.internal.playheads;
    head.fadeLength = static_cast<std::uint32_t>(std::clamp<Time>(fade, {}, rigLimits::duration).units());
    if (RigPlayhead* before = newestOf(heads, head.layer))
        before->set(ClipHead::watchFlags | Waiting | Placed | Locked, false);
    makeRoom(heads, head.layer);
    const std::size_t place = endOfLayer(heads, head.layer);
    if (!heads.insert(place, head)) return;
    if (head.layer == 0) skeleton.clip = head.clip;
    if (!head.fading()) endFade(heads, place);
}

/// A fresh playhead for a layer, which keeps the settings of the one that plays there now.
inline RigPlayhead successorOn(const RigPlayheads& heads, std::size_t layer, Name clip) {
    RigPlayhead head{clip};
    head.layer = static_cast<std::uint8_t>(layer);
    if (const RigPlayhead* before = newestOf(heads, layer)) {
        head.scope = before->scope;
        head.weight = before->weight;
        head.set(before->status & ClipHead::watchFlags);
    }
    return head;
}

/// Makes the request of a 1D blend mix its two stops in phase. The heavier clip keeps the time and fires the events,
/// unless it is a still pose. A lap takes the weighted mean of the two stops' times.
inline void mixStops(ClipRequest& request, const CompiledRig* rig) {
    const auto lengthOf = [&](Name name) {
        const CompiledRigClip* clip = rig ? rig->findClip(name) : nullptr;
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

} // namespace kineo::detail
