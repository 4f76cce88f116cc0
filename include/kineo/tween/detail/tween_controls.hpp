#pragma once

#include <kineo/ecs/entity.hpp>
#include <kineo/tween/options.hpp>
#include <kineo/tween/records.hpp>

#include <cstdint>
#include <functional>
#include <optional>

namespace kineo::detail::tweening {

struct Node;
using Curve = std::function<float(float)>;

/// The id of every tween that was refused.
inline constexpr TweenId refusedTween{UINT64_MAX};

/// What a handle asks of its engine.
struct TweenControls {
    virtual TweenState state(TweenId id) const = 0;

    /// Null if the tween has ended, or must not be changed now.
    virtual Node* toChange(TweenId id) = 0;
    virtual void then(Node& node, TweenHandle next, TweenHandle& chain) = 0;
    virtual void addHandler(Node& node, std::function<void()> call, bool rewind) = 0;
    virtual void notify(Node& node, Name notice, bool rewind) = 0;
    virtual void destroyAtEnd(Node& node, std::optional<Entity> entity) = 0;
    virtual void setCurve(Node& node, Easing easing, Curve function) = 0;
    virtual void setSpeed(Node& node, float speed) = 0;
    virtual void setPaused(Node& node, bool paused) = 0;
    virtual void cancel(Node& node) = 0;
    virtual void finish(Node& node) = 0;
    virtual void repeat(Node& node, int passes, LoopMode mode) = 0;
    virtual void keep(Node& node) = 0;
    virtual void seek(Node& node, Time time) = 0;
    virtual void play(Node& node, bool backward) = 0;
    virtual void measure(Node& node, bool whole, Time& result) = 0;

protected:
    ~TweenControls() = default;
};

} // namespace kineo::detail::tweening
