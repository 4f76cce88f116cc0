#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/name.hpp>
#include <kineo/core/time.hpp>
#include <kineo/ecs/detail/clock.hpp>
#include <kineo/ecs/detail/pool.hpp>
#include <kineo/scene/components.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace kineo {
namespace detail {

// Packed so that it follows `currentFrame` with no gap, which still leaves every member aligned.
#pragma pack(push, 4)

/// The system's own part of a `SpriteAnimator`. An update adds `rate * dt` to `elapsed`, and looks no further unless
/// that reaches `due`, or the game has written to the animator. Such a write shows as a `fingerprint` that no longer
/// matches.
struct Playhead {
    enum Status : std::uint16_t {
        Seated = 1 << 0,   ///< `currentFrame` and `elapsed` are a place in the clip.
        Backward = 1 << 1, ///< `elapsed` counts from the end of the frame.
        Starting = 1 << 2, ///< Still on the frame that a rewind chose. Until time passes, that follows the direction.
        Entering = 1 << 3, ///< The events of this frame have yet to fire.
        Unposed = 1 << 4,  ///< The target does not show this frame yet.
        Frozen = 1 << 5,   ///< The entity has a `Freeze`.
        Watched = 1 << 6,  ///< An animator wants `Lapped`.
        Lapped = 1 << 7,   ///< A lap ended in the last update.
        Traced = 1 << 8,   ///< An animator wants a `ClipTrace` of each update.
        Steady = 1 << 9,   ///< Only in a file: it had a `due` and a `rate`, which loading works out again.
    };
    static constexpr std::string_view statusNames =
        "seated backward starting entering unposed frozen watched lapped traced steady";

    std::uint32_t due = 0;         ///< The frame's length in time units, or 0 to be looked at in the next update.
    std::uint64_t fingerprint = 0; ///< `fingerprintOf` the animator, as the system last left it.
    std::uint64_t elapsed = 0;     ///< Time units on this frame, with `rateBits` of fraction.
    std::uint32_t rate = 0;        ///< 0 unless time passes.
    std::uint16_t clipHint = 0;
    std::uint16_t status = 0;

    bool has(unsigned flags) const { return (status & flags) != 0; }
    void set(unsigned flags, bool on = true) {
        status = static_cast<std::uint16_t>(on ? status | flags : status & ~flags);
    }
};

#pragma pack(pop)

} // namespace detail

/// Plays a registered clip on the `Target` of its entity. Write `clip` to `enabled` freely: the next update notices.
template <class Target> struct BasicSpriteAnimator {
    Name clip{};           ///< Assigning another one rewinds.
    float speed = 1;       ///< 0 holds; a negative speed plays backward.
    bool playing = true;   ///< Drops when a one-shot finishes. Raising it then replays the clip.
    bool loop = true;      ///< It loops if the clip says so too.
    bool enabled = true;   ///< Off: it writes nothing and fires nothing.
    bool finished = false; ///< Read only. Rises when the time of a one-shot's last frame is up.
    int currentFrame = 0;  ///< Read only.
    detail::Playhead internal{};

    /// The time spent on the current frame.
    Time frameTimer() const { return Time::fromUnits(static_cast<std::int64_t>(internal.elapsed >> detail::rateBits)); }
};

using SpriteAnimator = BasicSpriteAnimator<Sprite>;

static_assert(sizeof(SpriteAnimator) == 48);

namespace detail {

template <class Target>
inline constexpr const char* absenceHint<BasicSpriteAnimator<Target>> =
    " (an Animator adds this one in its first update; to reach it sooner, emplace it yourself)";

/// `speed` and the four flags, as one word.
template <class Target> std::uint64_t settingsOf(const BasicSpriteAnimator<Target>& animator) {
    static_assert(offsetof(SpriteAnimator, currentFrame) - offsetof(SpriteAnimator, speed) == sizeof(std::uint64_t));
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(&animator) + offsetof(SpriteAnimator, speed), sizeof word);
    return word;
}

/// All that the game may write, folded into one word, so that one comparison shows whether it has written anything.
template <class Target> std::uint64_t fingerprintOf(const BasicSpriteAnimator<Target>& animator) {
    return animator.clip.hash() ^ settingsOf(animator);
}

/// Whether `clip` was assigned since the fingerprint was set. Taking the same clip out of the fingerprint leaves the
/// old settings, whose four flags are 0 or 1. Any other clip leaves noise in those 28 bits, bar one pair of names in
/// 2^28.
template <class Target> bool clipWasAssigned(const BasicSpriteAnimator<Target>& animator) {
    const std::uint64_t possible = settingsOf(SpriteAnimator{.speed = std::bit_cast<float>(~0U), .finished = true});
    return ((animator.internal.fingerprint ^ animator.clip.hash()) & ~possible) != 0;
}

/// What is left of a hit-stop.
template <class Target> struct Freeze {
    Time left{};

    friend void visitFields(const Freeze& freeze, auto& field) {
        field("left", freeze.left);
        expectField(field, freeze.left >= Time{}, "it must not be negative");
    }
};

/// A frame's index, which a state file is checked for. `clip` is empty if it is no place in any clip.
struct FrameOf {
    Name clip;
    const int& index;

    friend void visitFields(const FrameOf& frame, auto& field) { field("", frame.index); }
};

} // namespace detail

template <class Target> void visitFields(const BasicSpriteAnimator<Target>& animator, auto& field) {
    using detail::Playhead;
    const Playhead& head = animator.internal;
    Time frameTimer = animator.frameTimer();
    auto fraction = static_cast<std::uint16_t>(head.elapsed & detail::fractionMask);
    std::uint16_t status = head.status;
    bool clipAssigned = detail::clipWasAssigned(animator);
    if (detail::inFile(field) && head.fingerprint == detail::fingerprintOf(animator) && head.due != 0)
        status |= Playhead::Steady;

    field("clip", animator.clip);
    field("speed", animator.speed);
    field("playing", animator.playing);
    field("loop", animator.loop);
    field("enabled", animator.enabled);
    field("finished", animator.finished);
    field("status", detail::NamedBits{status, Playhead::statusNames});
    field("clipAssigned", clipAssigned);
    const bool inClip = (status & Playhead::Seated) != 0 && !clipAssigned;
    field("currentFrame", detail::FrameOf{inClip ? animator.clip : Name{}, animator.currentFrame});
    field("frameTimer", frameTimer);
    detail::expectField(field, frameTimer >= Time{} && frameTimer.units() <= UINT32_MAX, "no frame lasts that long");
    field("fraction", fraction);

    detail::whenRead(field, animator, [&](BasicSpriteAnimator<Target>& read) {
        read.internal.elapsed = static_cast<std::uint64_t>(frameTimer.units()) << detail::rateBits | fraction;
        read.internal.status = status;
        if (clipAssigned) read.internal.set(Playhead::Steady, false);
        read.internal.fingerprint = clipAssigned ? ~detail::fingerprintOf(read) : detail::fingerprintOf(read);
    });
}

} // namespace kineo
