#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/ecs/detail/pool.hpp>
#include <kineo/fwd.hpp>
#include <kineo/playback/detail/playhead.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace kineo {
namespace detail {

// Packed so that it follows `currentFrame` with no gap, which still leaves every member aligned.
#pragma pack(push, 4)

/// A playhead as a `SpriteAnimator` keeps it. An update adds `rate * dt` to the clock, and looks no further unless that
/// reaches `due`, or the game has written to the animator. Such a write shows as a `fingerprint` that no longer
/// matches.
struct FrameClock {
    /// These follow the flags of a `Playhead`.
    enum Status : unsigned {
        Loose = 1 << 13,       ///< Its clip is not at hand, so the timer counts from the start of that.
        Unposed = 1 << 14,     ///< The target does not show this frame yet.
        WrapsFreely = 1 << 15, ///< It loops, and no animator waits for the end of a lap.
    };

    static constexpr std::string_view statusNames = "unplayed entering placed backward finished paused once endless "
                                                    "driven watched traced waiting locked loose unposed";

    std::uint32_t due = 0;         ///< The frame's length in time units, or 0 to be looked at in the next update.
    std::uint64_t fingerprint = 0; ///< `fingerprintOf` the animator, as the system last left it.

    /// From the top: 32 bits of time units on this frame, 16 of fraction, and 16 of status.
    std::uint64_t word = Playhead{}.status | Loose | Unposed;
    std::uint32_t rate = 0; ///< 0 unless time passes.
    float speed = 1;        ///< The clip's own.

    std::uint32_t timer() const { return static_cast<std::uint32_t>(word >> 32); }
    std::uint16_t fraction() const { return static_cast<std::uint16_t>(word >> 16); }
    bool has(unsigned flags) const { return (word & flags) != 0; }
    void set(unsigned flags, bool on = true) { word = on ? word | flags : word & ~std::uint64_t{flags}; }

    /// An update that only counts time does not clear the flags that end when time passes, so this does.
    std::uint16_t status() const {
        const bool moved = word >> 16 != 0 && !has(Loose);
        return static_cast<std::uint16_t>(word & ~(WrapsFreely | (moved ? Unplayed | Placed : 0U)));
    }

    void assign(std::int64_t time, std::uint32_t part, unsigned flags) {
        word = static_cast<std::uint64_t>(time) << 32 | std::uint64_t{part} << 16 | flags;
    }
};

#pragma pack(pop)

} // namespace detail

/// Plays a registered clip on the `Target` of its entity. Write `clip` to `enabled` freely: the next update notices.
/// `speed` and `loop` are the game's own. They apply on top of those that a clip is played with, and Kineo never writes
/// them.
template <class Target> struct BasicSpriteAnimator {
    Name clip{};           ///< Assigning another one rewinds.
    float speed = 1;       ///< 0 holds; a negative speed plays backward.
    bool playing = true;   ///< Drops when a one-shot finishes. Raising it then replays the clip.
    bool loop = true;      ///< Off: no clip loops.
    bool enabled = true;   ///< Off: it writes nothing and fires nothing.
    bool finished = false; ///< Read only. Rises when the time of a one-shot's last frame is up.
    int currentFrame = 0;  ///< Read only.
    detail::FrameClock internal{};

    /// The time spent on the current frame.
    Time frameTimer() const { return Time::fromUnits(internal.timer()); }
};

static_assert(sizeof(SpriteAnimator) == 48);

namespace detail {

template <class Target>
inline constexpr const char* absenceHint<BasicSpriteAnimator<Target>> =
    " (an Animator adds this one in its first update; to reach it sooner, emplace it yourself)";

/// The bits of a fingerprint that hold the speed, and the index of the owner.
inline constexpr std::uint64_t speedBits = UINT32_MAX;
static_assert(std::endian::native == std::endian::little);

/// All that the game may write, folded into one word together with the owner. So one comparison shows whether the game
/// has written anything, or has copied the animator from another entity.
template <class Target> std::uint64_t fingerprintOf(const BasicSpriteAnimator<Target>& animator, Entity owner) {
    std::uint64_t settings = 0; // the speed and the four flags
    std::memcpy(&settings, reinterpret_cast<const char*>(&animator) + offsetof(SpriteAnimator, speed), sizeof settings);
    return animator.clip.hash() ^ settings ^ indexOf(owner);
}

/// Whether `clip` was assigned since the fingerprint was set. Taking the same clip out of the fingerprint leaves the
/// old settings, whose four flags are 0 or 1. Any other clip leaves noise in those 28 bits, bar one pair of names in
/// 2^28.
template <class Target> bool clipWasAssigned(const BasicSpriteAnimator<Target>& animator) {
    return ((animator.internal.fingerprint ^ animator.clip.hash()) & 0xfefe'fefe'0000'0000) != 0;
}

/// Whether the target may not show the frame. A new speed looks the same as a copy, and so poses too.
template <class Target> bool needsPose(const BasicSpriteAnimator<Target>& animator, Entity owner) {
    return animator.internal.has(FrameClock::Unposed) ||
           ((animator.internal.fingerprint ^ fingerprintOf(animator, owner)) & speedBits) != 0;
}

} // namespace detail

template <class Target> void visitFields(const BasicSpriteAnimator<Target>& animator, auto& field) {
    using detail::FrameClock;
    const Entity owner{detail::ownerIn(field)};
    const bool unposed = detail::inFile(field) && detail::needsPose(animator, owner);
    auto status = static_cast<std::uint16_t>((animator.internal.status() & ~FrameClock::Unposed) |
                                             (unposed ? FrameClock::Unposed : 0U));
    Time timer = animator.frameTimer();
    std::uint16_t fraction = animator.internal.fraction();
    float clipSpeed = animator.internal.speed;
    bool clipAssigned = detail::clipWasAssigned(animator);

    field("clip", animator.clip);
    field("speed", animator.speed);
    field("playing", animator.playing);
    field("loop", animator.loop);
    field("enabled", animator.enabled);
    field("finished", animator.finished);
    field("status", detail::NamedBits{status, FrameClock::statusNames});
    field("clipAssigned", clipAssigned);
    field("clipSpeed", clipSpeed);
    field("currentFrame", animator.currentFrame);
    detail::expectField(field, animator.currentFrame >= 0, "it must not be negative");
    field("frameTimer", timer);
    detail::expectField(field, timer >= Time{} && timer.units() <= UINT32_MAX, "no frame lasts that long");
    field("fraction", fraction);

    detail::whenRead(field, animator, [&](BasicSpriteAnimator<Target>& read) {
        read.internal.assign(timer.units(), fraction, status);
        read.internal.speed = clipSpeed;
        read.internal.fingerprint = detail::fingerprintOf(read, owner) ^ (clipAssigned ? ~detail::speedBits : 0);
    });
}

} // namespace kineo
