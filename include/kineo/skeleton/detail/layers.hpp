// How a skeleton's playheads start, fade and end, layer by layer. Nothing here needs a registry.
#pragma once

#include <kineo/skeleton/detail/clip_cursor.hpp>
#include <kineo/skeleton/limits.hpp>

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
template <class Heads> KINEO_DETAIL_INLINE auto* newestOf(Heads& heads, std::size_t layer) {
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

/// Follows the sign of a playhead's speed, and returns that speed.
KINEO_DETAIL_INLINE float steer(RigPlayhead& head, float skeletonSpeed) {
    const float speed = head.has(RigPlayhead::Paused) ? 0 : head.speed * skeletonSpeed;
    if (!head.has(RigPlayhead::Finished) && speed != 0 && isFinite(speed)) head.set(RigPlayhead::Backward, speed < 0);
    return speed;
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
    steer(head, skeleton.speed);
    makeRoom(heads, head.layer);
    const std::size_t place = endOfLayer(heads, head.layer);
    if (heads.insert(place, head) == nullptr) return;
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
        head.set(before->status & (RigPlayhead::WatchedExit | RigPlayhead::WatchedFrames));
    }
    return head;
}

/// A stop of a 1D blend.
struct BlendStop {
    Name clip{};
    float speed = 1;
};

/// Makes a playhead mix two stops in phase, `mix` of the way to the second, and keeps its phase. The heavier clip keeps
/// the time and fires the events, unless it is a still pose. A lap takes the weighted mean of the two stops' times.
inline void mixStops(RigPlayhead& head, const CompiledRig* rig, BlendStop one, BlendStop two, float mix) {
    const auto lengthOf = [&](Name name) {
        const CompiledRigClip* clip = rig ? rig->findClip(name) : nullptr;
        return clip ? clip->duration : 0;
    };
    mix = two.clip.empty() ? 0 : clampedToUnit(mix);
    const bool bothMove = lengthOf(one.clip) != 0 && lengthOf(two.clip) != 0;
    if (mix == 1 || (bothMove ? mix > 0.5f : mix > 0 && lengthOf(two.clip) != 0)) {
        std::swap(one, two);
        mix = 1 - mix;
    }
    const ClipTime before = lengthOf(head.clip), length = lengthOf(one.clip);
    const auto time = static_cast<ClipTime>(std::min<std::int64_t>(head.time, before));
    if (head.clip != one.clip) head.time = static_cast<std::uint32_t>(inPhase(time, before, length));
    head.clip = one.clip;
    head.other = two.clip;
    head.mix = mix;
    head.speed = one.speed;
    if (mix == 0 || !bothMove) return;
    if (one.clip == two.clip || !(one.speed * two.speed > 0)) {
        head.speed = mulAdd(two.speed - one.speed, mix, one.speed);
        return;
    }
    const double lap =
        product(length / double{one.speed}, 1 - mix) + product(lengthOf(two.clip) / double{two.speed}, mix);
    head.speed = static_cast<float>(length / lap);
}

} // namespace kineo::detail
