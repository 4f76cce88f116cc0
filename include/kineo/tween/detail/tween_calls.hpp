#pragma once

#include <kineo/tween/detail/engine.hpp>
#include <kineo/tween/tween_system.hpp>

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace kineo {

template <class Engine> void TweenCalls<Engine>::operator()(Time dt) {
    runUpdate(dt, &engineAs<Engine>(), [&] { engineAs<Engine>().update(); });
}

template <class Engine>
TweenHandle TweenCalls<Engine>::along(AnyEntity entity, const Path& path, Time duration, const TweenOptions& options,
                                      const PathOptions& facing) {
    return engineAs<Engine>().start(
        [&](Engine& engine) { return engine.builder.along(entity, shapeOf(path), duration, options, facing); });
}

template <class Engine> TweenHandle TweenCalls<Engine>::delay(Time duration, const TweenOptions& options) {
    return engineAs<Engine>().start([&](Engine& engine) { return engine.builder.delay(duration, options); });
}

template <class Engine> TweenGroup TweenCalls<Engine>::parallel(std::span<const TweenHandle> members) {
    return engineAs<Engine>().start(
        [&](Engine& engine) { return engine.composer.group("tweens.parallel", members, {}); });
}

template <class Engine> TweenGroup TweenCalls<Engine>::stagger(std::span<const TweenHandle> members, Time step) {
    return engineAs<Engine>().start(
        [&](Engine& engine) { return engine.composer.group("tweens.stagger", members, step); });
}

template <class Engine> TweenSequence TweenCalls<Engine>::sequence(std::vector<TweenFactory> factories) {
    return engineAs<Engine>().start([&](Engine& engine) { return engine.composer.sequence(std::move(factories)); });
}

template <class Engine> void TweenCalls<Engine>::cancelAll(AnyEntity entity) {
    const detail::Pass pass{context()};
    if (!engineAs<Engine>().mayChange()) return;
    engineAs<Engine>().cancelAll(entity);
    for (const auto& type : engineAs<Engine>().components.types) type.pool->remove(entity);
}

template <class Engine> void TweenCalls<Engine>::cancelAll() {
    const detail::Pass pass{context()};
    if (!engineAs<Engine>().mayChange()) return;
    engineAs<Engine>().cancelAll();
    for (const auto& type : engineAs<Engine>().components.types) {
        while (type.pool->size() != 0) type.pool->remove(type.pool->entityAt(type.pool->size() - 1));
    }
}

template <class Engine> TweenHandle TweenCalls<Engine>::handle(TweenId id) {
    return engineAs<Engine>().controls.handle(id);
}

template <class Engine> std::size_t TweenCalls<Engine>::size() const {
    std::size_t count = engineAs<Engine>().nodes.liveCount;
    for (const auto& type : engineAs<Engine>().components.types) count += type.pool->size();
    return count;
}

template <class Engine> detail::Channel& TweenCalls<Engine>::channel() const {
    return engineAs<Engine>().channel;
}

template <class Engine>
TweenHandle TweenCalls<Engine>::startTween(Request&& request, Time duration, const TweenOptions& options) {
    return engineAs<Engine>().start(
        [&](Engine& engine) { return engine.builder.add("tweens.to", request, duration, options); });
}

template <class Engine>
TweenHandle TweenCalls<Engine>::startShake(Request&& request, Time duration, ShakeOptions pattern, bool punch,
                                           const TweenOptions& options) {
    return engineAs<Engine>().start(
        [&](Engine& engine) { return engine.builder.shake(request, duration, pattern, punch, options); });
}

template <class Engine> TweenHandle TweenCalls<Engine>::startSpring(Request&& request, const SpringOptions& options) {
    return engineAs<Engine>().start([&](Engine& engine) { return engine.builder.spring(request, options); });
}

template <class Engine>
TweenHandle TweenCalls<Engine>::startValue(Request&& request, Time duration, detail::tweening::ValueCallback callback,
                                           const TweenOptions& options) {
    return engineAs<Engine>().start(
        [&](Engine& engine) { return engine.builder.value(request, duration, std::move(callback), options); });
}

template <class Engine>
void TweenCalls<Engine>::declareTypes(const detail::tweening::ComponentType& type,
                                      std::unique_ptr<detail::StatePart> part,
                                      std::initializer_list<detail::TypeId> owners) {
    if (!engineAs<Engine>().mayChange()) return;
    auto& components = engineAs<Engine>().components;
    for (const detail::TypeId owner : owners) {
        std::erase(components.owners, owner);
        components.owners.push_back(owner);
    }
    for (const auto& known : components.types) {
        if (known.pool == type.pool) return;
    }
    components.types.push_back(type);
    context().declare(std::move(part));
}

} // namespace kineo
