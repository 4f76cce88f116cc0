// The calls of `TweenHandle`, which need the whole engine.
#pragma once

#include <kineo/tween/detail/engine.hpp>

#include <functional>
#include <memory>
#include <string>
#include <utility>

namespace kineo {

template <class Action> TweenHandle TweenHandle::act(Action action) const {
    detail::TweenEngine* const engine = engine_;
    const detail::TweenNode node = engine ? engine->store.liveNode(id_) : detail::noNode;
    const TweenHandle same = *this; // the action may run a handler that overwrites the original
    if (node != detail::noNode && engine->mayChange()) action(*engine, node);
    return same;
}

template <class> TweenState TweenHandle::state() const {
    detail::TweenEngine* const engine = engine_;
    if (!engine) return TweenState::Expired;
    const detail::TweenNode node = engine->store.liveNode(id_);
    const bool paused = node != detail::noNode && engine->store.has(node, detail::TweenFlags::paused);
    return paused ? TweenState::Paused : engine->store.storedState(id_);
}

template <class> TweenHandle TweenHandle::then(TweenHandle next) const {
    const TweenState now = state();
    TweenHandle chain = now == TweenState::Completed || now == TweenState::Expired ? next : *this;
    act([&](auto& engine, detail::TweenNode node) { chain = engine.then(node, next); });
    return chain;
}

template <class> TweenHandle TweenHandle::onComplete(std::function<void()> handler) const {
    return act([&](auto& engine, detail::TweenNode node) {
        if (!handler) return;
        auto& stored = engine.store.extra(node).onComplete;
        if (stored) {
            handler = [first = stored, second = std::move(handler)] {
                (*first)();
                second();
            };
        }
        stored = std::make_shared<const std::function<void()>>(std::move(handler));
    });
}

template <class> TweenHandle TweenHandle::bezier(float x1, float y1, float x2, float y2) const {
    return act([&](auto& engine, detail::TweenNode node) {
        const CubicBezier points{x1, y1, x2, y2};
        if (!points.valid()) return void(engine.refuse(std::string{"bezier: "} + detail::badCurve));
        engine.reshape(node, [&](detail::TweenExtra& extra) {
            extra.easing = Easing{points};
            extra.curve = nullptr;
        });
    });
}

template <class> TweenHandle TweenHandle::curve(std::function<float(float)> function) const {
    return act([&](auto& engine, detail::TweenNode node) {
        if (!function) return void(engine.refuse("curve: the function is empty"));
        const auto shared = std::make_shared<const std::function<float(float)>>(std::move(function));
        engine.reshape(node, [&](detail::TweenExtra& extra) { extra.curve = shared; });
    });
}

template <class> TweenHandle TweenHandle::setSpeed(float speed) const {
    return act([&](auto& engine, detail::TweenNode node) {
        const bool finite = detail::isFinite(speed);
        if (!finite || speed >= 0) engine.tree_.setSpeed(node, finite ? speed : 0);
        if (!finite || speed < 0)
            engine.refuse(std::string{"setSpeed: "} + (finite ? detail::negativeSpeed : detail::badSpeed));
    });
}

template <class> TweenHandle TweenHandle::pause() const {
    return act([](auto& engine, detail::TweenNode node) { engine.tree_.pause(node); });
}

template <class> TweenHandle TweenHandle::resume() const {
    return act([](auto& engine, detail::TweenNode node) { engine.tree_.resume(node); });
}

template <class> void TweenHandle::cancel() const {
    act([](auto& engine, detail::TweenNode node) { engine.tree_.cancel(node, detail::noTime); });
}

template <class> void TweenHandle::finish() const {
    act([](auto& engine, detail::TweenNode node) { engine.finish(node); });
}

} // namespace kineo
