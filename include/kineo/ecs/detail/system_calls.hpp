#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/ecs/system.hpp>

#include <memory>
#include <string_view>
#include <utility>

namespace kineo {

template <class Engine>
SystemCalls<Engine>::SystemCalls(const detail::Binding& binding)
    : detail::System{binding}, channel_{std::make_unique<Engine>(context().events)} {}

template <class Engine> SystemCalls<Engine>::~SystemCalls() = default;

template <class Engine> void SystemCalls<Engine>::update(Time dt, detail::Visitor<> step) {
    runUpdate(dt, nullptr, [&] {
        channel_->beginUpdate(context().spans.number());
        context().guard(step);
    });
}

template <class Engine> Time SystemCalls<Engine>::elapsed(AnyEntity entity) const {
    return context().spans.of(entity);
}

template <class Engine> void SystemCalls<Engine>::announce(AnyEntity entity, Name event) {
    channel_->push({.entity = entity, .detail = event});
    if (!context().busy()) context().events.deliver();
}

template <class Engine> void SystemCalls<Engine>::report(AnyEntity entity, std::string_view problem) {
    context().reportOn(entity, problem);
}

template <class Engine> void SystemCalls<Engine>::declare(std::unique_ptr<detail::StatePart> part) {
    context().declare(std::move(part));
}

} // namespace kineo
