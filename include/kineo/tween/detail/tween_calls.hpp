#pragma once

#include <kineo/tween/detail/engine.hpp>
#include <kineo/tween/tween_system.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace kineo {

template <class Engine> Engine& TweenCalls<Engine>::engine() const {
    return engineAs<Engine>();
}

template <class Engine> void TweenCalls<Engine>::operator()(Time dt) {
    runUpdate(dt, [&] {
        if (context().template pool<Tween>().size() != 0 || context().template find<Engine>()) engine().update();
    });
}

template <class Engine>
TweenHandle TweenCalls<Engine>::along(AnyEntity entity, const Path& path, Time duration, const TweenOptions& options,
                                      const PathOptions& facing) {
    return engine().start([&] { return engine().builder.along(entity, shapeOf(path), duration, options, facing); });
}

template <class Engine> TweenHandle TweenCalls<Engine>::delay(Time duration, const TweenOptions& options) {
    return engine().start([&] { return engine().builder.delay(duration, options); });
}

template <class Engine> TweenGroup TweenCalls<Engine>::parallel(std::span<const TweenHandle> members) {
    return engine().start([&] { return engine().composer.group("tweens.parallel", members, {}); });
}

template <class Engine> TweenGroup TweenCalls<Engine>::stagger(std::span<const TweenHandle> members, Time step) {
    return engine().start([&] { return engine().composer.group("tweens.stagger", members, step); });
}

template <class Engine> TweenSequence TweenCalls<Engine>::sequence(std::vector<TweenFactory> factories) {
    return engine().start([&] { return engine().composer.sequence(std::move(factories)); });
}

template <class Engine> void TweenCalls<Engine>::cancelAll(AnyEntity entity) {
    const detail::Pass pass{context()};
    if (!engine().mayChange()) return;
    engine().cancelAll(entity);
    for (const auto& layout : engine().components.layouts) layout.pool->remove(entity);
}

template <class Engine> void TweenCalls<Engine>::cancelAll() {
    const detail::Pass pass{context()};
    if (!engine().mayChange()) return;
    engine().cancelAll();
    for (const auto& layout : engine().components.layouts) {
        while (layout.pool->size() != 0) layout.pool->remove(layout.pool->entityAt(layout.pool->size() - 1));
    }
}

template <class Engine> TweenHandle TweenCalls<Engine>::handle(TweenId id) {
    return engine().controls.handle(id);
}

template <class Engine> std::size_t TweenCalls<Engine>::size() const {
    std::size_t count = engine().tree.liveCount;
    for (const auto& layout : engine().components.layouts) count += layout.pool->size();
    return count;
}

template <class Engine> detail::Channel& TweenCalls<Engine>::channel() const {
    return engine().channel;
}

template <class Engine> TweenHandle TweenCalls<Engine>::startTween(Request& request, Time duration, const TweenOptions& options) {
    Engine& own = engine();
    return own.start([&] { return own.builder.to(request, duration, options); });
}

template <class Engine>
TweenHandle TweenCalls<Engine>::startShake(Request& request, Time duration, ShakeOptions pattern, bool punch, const TweenOptions& options) {
    return engine().start([&] { return engine().builder.shake(request, duration, pattern, punch, options); });
}

template <class Engine> TweenHandle TweenCalls<Engine>::startSpring(Request& request, const SpringOptions& options) {
    Engine& own = engine();
    return own.start([&] { return own.builder.spring(request, options); });
}

template <class Engine>
TweenHandle TweenCalls<Engine>::startValue(Request& request, Time duration, detail::tweening::ValueCallback callback, const TweenOptions& options) {
    return engine().start([&] { return engine().builder.value(request, duration, std::move(callback), options); });
}

template <class Engine>
void TweenCalls<Engine>::declareTypes(const detail::tweening::ComponentLayout& layout, std::unique_ptr<detail::StatePart> part,
                                      std::initializer_list<detail::TypeId> owners) {
    if (!engine().mayChange()) return;
    auto& components = engine().components;
    for (const detail::TypeId owner : owners) {
        if (!components.declares(owner)) components.owners.push_back(owner);
    }
    for (const auto& known : components.layouts) {
        if (known.pool == layout.pool) return;
    }
    components.layouts.push_back(layout);
    context().declare(std::move(part));
}

} // namespace kineo
