#pragma once

#include <kineo/tween/detail/engine.hpp>
#include <kineo/tween/tween_system.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace kineo {

template <class Engine> void TweenCalls<Engine>::operator()(Time dt) {
    runUpdate(dt, &engine(), [&] { engine().update(); });
}

template <class Engine> TweenGroup TweenCalls<Engine>::stagger(std::span<const TweenHandle> members, Time step) {
    return engine().start([&] { return engine().controls.group(members, step); });
}

template <class Engine> TweenSequence TweenCalls<Engine>::sequence(std::vector<TweenFactory> factories) {
    return engine().start([&] { return engine().controls.sequence(std::move(factories)); });
}

template <class Engine> void TweenCalls<Engine>::cancelAll(AnyEntity entity) {
    engine().cancelAll(entity);
}

template <class Engine> void TweenCalls<Engine>::cancelAll() {
    engine().cancelAll({});
}

template <class Engine> TweenHandle TweenCalls<Engine>::handle(TweenId id) {
    return {&engine().controls, id};
}

template <class Engine> std::size_t TweenCalls<Engine>::size() const {
    std::size_t count = engine().nodes.liveCount;
    for (const auto& type : engine().components.types) count += type.pool->size();
    return count;
}

template <class Engine> detail::Channel& TweenCalls<Engine>::channel() const {
    return engine().scheduler.channel;
}

template <class Engine>
TweenHandle TweenCalls<Engine>::start(const char* call, const Request& request, Time duration,
                                      const TweenOptions& options, Kind kind, const detail::tweening::Motion& motion) {
    return engine().start([&] { return engine().builder.add(call, request, duration, options, kind, motion); });
}

template <class Engine>
void TweenCalls<Engine>::declareTypes(const detail::tweening::ComponentType& type,
                                      std::unique_ptr<detail::StatePart> part) {
    auto& types = engine().components.types;
    for (const auto& known : types) {
        if (known.pool == type.pool) return;
    }
    if (!engine().mayChange()) return;
    types.push_back(type);
    part->cloned = false;
    context().declare(std::move(part));
}

} // namespace kineo
