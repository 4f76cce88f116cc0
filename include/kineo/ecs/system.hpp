#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/ecs/detail/face.hpp>
#include <kineo/ecs/detail/state.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace kineo {

/// A component of the game that a snapshot can hold.
template <class T>
concept Saveable = Component<T> && std::copyable<T>; // it must be copyable

/// One that a checksum can read too: it has a `visitFields`, or else no padding and no floats.
template <class T>
concept Checksummable = Saveable<T> && detail::Hashable<T>; // floats or padding need a visitFields

/// Something that a game's own system has announced.
template <class Id> struct SystemEvent {
    Id entity{};
    Name name{};
};

/// The calls of `BasicSystem` that do not depend on the registry.
template <class Engine> class SystemCalls : public detail::System {
protected:
    explicit SystemCalls(const detail::Binding& binding);
    ~SystemCalls();

    /// One update: runs `step`, and then the handlers of what it has announced. A negative or invalid `dt`, or a call
    /// from a handler, is reported and refused. It shares its update with the `Systems::update` of the same `dt`.
    void update(Time dt, detail::Visitor<> step);

    /// The entity's share of the update, after time groups, scales and hit-stop.
    Time elapsed(AnyEntity entity) const;

    /// Queues an event. Its handlers run once `step` has returned, or at once outside an update.
    void announce(AnyEntity entity, Name event);

    /// Tells `onError` of bad input, as "entity 3: problem".
    void report(AnyEntity entity, std::string_view problem);

    void declare(std::unique_ptr<detail::StatePart> part);

    std::unique_ptr<Engine> channel_;
};

/// The base of a game's own system. What derives from it follows time groups, is rewound by snapshots, and survives
/// whatever its handlers do.
template <SupportedRegistry AnyRegistry> class BasicSystem : public SystemCalls<detail::Channel> {
public:
    using Entity = EntityOf<AnyRegistry>;

    /// Hears of each event that the system announces, unless its entity is gone by then.
    Subscription onEvent(std::function<void(Name event, Entity entity)> handler) {
        return listen(*channel_, 0, {}, std::move(handler));
    }

    /// The same for polling: those of the last update, in order. Valid until the next update or restore.
    std::span<const SystemEvent<Entity>> events() const {
        return poll<SystemEvent<Entity>>(*channel_, [](const detail::Notice& notice) {
            return SystemEvent<Entity>{detail::idAs<Entity>(notice.entity), notice.detail};
        });
    }

    AnyRegistry& registry() const { return registry_; }

protected:
    explicit BasicSystem(AnyRegistry& bound)
        : SystemCalls{{detail::Adapter<AnyRegistry>::world(bound), &bound}}, registry_{bound} {}

    /// From now on every `T`, which must be `Checksummable`, is in snapshots, checksums and state files, with no need
    /// to list it. `label` must be a literal, and names its section in a file.
    template <Saveable T> void declareState(std::string_view label) {
        detail::requireFields<T>();
        declare(detail::makeUniqueAs<detail::StatePart, detail::PoolPart<T>>(
            detail::Adapter<AnyRegistry>::template pool<T>(registry_), label, detail::PoolKind::Game));
    }

private:
    AnyRegistry& registry_;
};

using System = BasicSystem<Registry>;

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/ecs/detail/system_calls.hpp>
#endif
