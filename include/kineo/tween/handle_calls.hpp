// The calls of `TweenHandle`, which need the whole engine.
#pragma once

#include <kineo/tween/detail/controls.hpp>

#include <functional>
#include <utility>

namespace kineo {

template <class Action> TweenHandle TweenHandle::act(Action action) const {
    detail::TweenEngine* const engine = engine_;
    const detail::TweenNode node = engine ? engine->store.liveNode(id_) : detail::noNode;
    const TweenHandle same = *this; // the action may run a handler that overwrites the original
    if (node != detail::noNode && engine->mayChange()) action(detail::TweenControls{*engine}, node);
    return same;
}

template <class> TweenState TweenHandle::state() const {
    return engine_ ? detail::TweenControls{*engine_}.state(id_) : TweenState::Expired;
}

template <class> TweenHandle TweenHandle::then(TweenHandle next) const {
    if (const TweenState now = state(); now == TweenState::Completed || now == TweenState::Expired) return next;
    TweenHandle chain = *this;
    act([&](auto controls, detail::TweenNode node) { chain = controls.then(node, next); });
    return chain;
}

template <class> TweenHandle TweenHandle::onComplete(std::function<void()> handler) const {
    return act([&](auto controls, detail::TweenNode node) {
        controls.addHandler(node, &detail::TweenExtra::onComplete, std::move(handler));
    });
}

template <class> TweenHandle TweenHandle::onRewind(std::function<void()> handler) const {
    return act([&](auto controls, detail::TweenNode node) {
        controls.addHandler(node, &detail::TweenExtra::onRewind, std::move(handler));
    });
}

template <class> TweenHandle TweenHandle::notify(Name notice) const {
    return act([&](auto controls, detail::TweenNode node) { controls.notify(node, notice); });
}

template <class> TweenHandle TweenHandle::bezier(float x1, float y1, float x2, float y2) const {
    return act([&](auto controls, detail::TweenNode node) { controls.setBezier(node, {x1, y1, x2, y2}); });
}

template <class> TweenHandle TweenHandle::curve(std::function<float(float)> function) const {
    return act([&](auto controls, detail::TweenNode node) { controls.setCurve(node, std::move(function)); });
}

template <class> TweenHandle TweenHandle::setSpeed(float speed) const {
    return act([&](auto controls, detail::TweenNode node) { controls.setSpeed(node, speed); });
}

template <class> TweenHandle TweenHandle::pause() const {
    return act([](auto controls, detail::TweenNode node) { controls.pause(node); });
}

template <class> TweenHandle TweenHandle::resume() const {
    return act([](auto controls, detail::TweenNode node) { controls.resume(node); });
}

template <class> TweenHandle TweenHandle::repeat(int passes, LoopMode mode) const {
    return act([&](auto controls, detail::TweenNode node) { controls.repeat(node, passes, mode); });
}

template <class> TweenHandle TweenHandle::keep() const {
    return act([](auto controls, detail::TweenNode node) { controls.keep(node); });
}

template <class> TweenHandle TweenHandle::seek(Time time) const {
    return act([&](auto controls, detail::TweenNode node) { controls.seek(node, time); });
}

template <class> TweenHandle TweenHandle::playBackward() const {
    return act([](auto controls, detail::TweenNode node) { controls.playBackward(node); });
}

template <class> TweenHandle TweenHandle::playForward() const {
    return act([](auto controls, detail::TweenNode node) { controls.playForward(node); });
}

template <class> void TweenHandle::cancel() const {
    act([](auto controls, detail::TweenNode node) { controls.cancel(node); });
}

template <class> void TweenHandle::finish() const {
    act([](auto controls, detail::TweenNode node) { controls.finish(node); });
}

template <class> Time TweenHandle::time() const {
    Time reached;
    act([&](auto controls, detail::TweenNode node) { reached = controls.time(node); });
    return reached;
}

template <class> Time TweenHandle::duration() const {
    Time whole;
    act([&](auto controls, detail::TweenNode node) { whole = controls.duration(node); });
    return whole;
}

} // namespace kineo

/// All of the above, for `kineo::compiled`. See detail/compiled.hpp.
#define KINEO_DETAIL_TWEEN_HANDLE(prefix)                                                                              \
    prefix template TweenState TweenHandle::state<>() const;                                                           \
    prefix template TweenHandle TweenHandle::then<>(TweenHandle) const;                                                \
    prefix template TweenHandle TweenHandle::onComplete<>(std::function<void()>) const;                                \
    prefix template TweenHandle TweenHandle::onRewind<>(std::function<void()>) const;                                  \
    prefix template TweenHandle TweenHandle::notify<>(Name) const;                                                     \
    prefix template TweenHandle TweenHandle::bezier<>(float, float, float, float) const;                               \
    prefix template TweenHandle TweenHandle::curve<>(std::function<float(float)>) const;                               \
    prefix template TweenHandle TweenHandle::setSpeed<>(float) const;                                                  \
    prefix template TweenHandle TweenHandle::pause<>() const;                                                          \
    prefix template TweenHandle TweenHandle::resume<>() const;                                                         \
    prefix template void TweenHandle::cancel<>() const;                                                                \
    prefix template void TweenHandle::finish<>() const;                                                                \
    prefix template TweenHandle TweenHandle::repeat<>(int, LoopMode) const;                                            \
    prefix template TweenHandle TweenHandle::keep<>() const;                                                           \
    prefix template TweenHandle TweenHandle::seek<>(Time) const;                                                       \
    prefix template TweenHandle TweenHandle::playBackward<>() const;                                                   \
    prefix template TweenHandle TweenHandle::playForward<>() const;                                                    \
    prefix template Time TweenHandle::time<>() const;                                                                  \
    prefix template Time TweenHandle::duration<>() const
