#pragma once

#include <kineo/tween/options.hpp>
#include <kineo/tween/records.hpp>

#include <cstdint>
#include <functional>

namespace kineo::detail {

/// The id of every tween that was refused.
inline constexpr TweenId refusedTween{UINT64_MAX};

/// What a handle asks of its engine. `node` is the index of a tween that `mayChange`.
class TweenControls {
public:
    TweenHandle handle(TweenId id);

    virtual TweenState state(TweenId id) const = 0;
    virtual bool mayChange(TweenId id) = 0;
    virtual TweenHandle then(std::uint32_t node, TweenHandle next) = 0;
    virtual void addHandler(std::uint32_t node, std::function<void()> call, bool rewind) = 0;
    virtual void notify(std::uint32_t node, Name notice) = 0;
    virtual void setCurve(std::uint32_t node, const CubicBezier* points, std::function<float(float)> function) = 0;
    virtual void setSpeed(std::uint32_t node, float speed) = 0;
    virtual void setPaused(std::uint32_t node, bool paused) = 0;
    virtual void cancel(std::uint32_t node) = 0;
    virtual void finish(std::uint32_t node) = 0;
    virtual void repeat(std::uint32_t node, int passes, LoopMode mode) = 0;
    virtual void keep(std::uint32_t node) = 0;
    virtual void seek(std::uint32_t node, Time time) = 0;
    virtual void play(std::uint32_t node, bool backward) = 0;
    virtual Time time(std::uint32_t node, bool whole) = 0;

protected:
    ~TweenControls() = default;
};

} // namespace kineo::detail
