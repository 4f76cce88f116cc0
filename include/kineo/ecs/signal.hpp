#pragma once

#include <kineo/ecs/detail/context.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {
template <class AnyRegistry> class Subscribers;
}

/// Call it to unsubscribe: late, twice or from inside the handler are all safe. Dropping it keeps the handler
/// subscribed.
class Subscription {
public:
    Subscription() = default;

    void operator()() const {
        if (const std::shared_ptr<bool> active = active_.lock()) *active = false;
    }

private:
    template <class> friend class detail::Subscribers;

    explicit Subscription(std::weak_ptr<bool> active) : active_{std::move(active)} {}

    std::weak_ptr<bool> active_;
};

namespace detail {

/// The part of a `Signal` that does not depend on what its handlers take: who is subscribed, and for how long.
template <class AnyRegistry> class Subscribers : EntityListener<AnyRegistry> {
    using Entity = EntityOf<AnyRegistry>;

public:
    explicit Subscribers(Context<AnyRegistry>& context) : context_{context} { context_.listeners.push_back(this); }
    Subscribers(const Subscribers&) = delete;
    Subscribers& operator=(const Subscribers&) = delete;
    ~Subscribers() override { std::erase(context_.listeners, static_cast<EntityListener<AnyRegistry>*>(this)); }

    bool empty() const { return count_ == 0; }

protected:
    /// Takes a tuple of the signal's arguments.
    using ErasedHandler = std::function<void(const void* arguments)>;

    /// With no entity, the handler hears of all.
    Subscription add(std::optional<Entity> entity, ErasedHandler handler) {
        if (entity && !context_.requireEntity(*entity, "subscribing")) return {};
        if (!handler) return {};
        tidy();
        const auto slot =
            std::make_shared<Slot>(Slot{std::move(handler), context_.saveCount, entity ? lifeOf(*entity) : 0});
        (entity ? byEntity_[*entity] : global_).push_back(slot);
        ++count_;
        return Subscription{std::shared_ptr<bool>{slot, &slot->active}};
    }

    void callAll(Entity entity, const void* arguments) {
        ++emitting_;
        const std::size_t globals = global_.size();
        if (const auto own = byEntity_.find(entity); own != byEntity_.end()) {
            call(own->second, own->second.size(), entity, lifeOf(entity), arguments);
        }
        call(global_, globals, entity, 0, arguments);
        --emitting_;
    }

private:
    struct Slot {
        ErasedHandler handler;
        std::uint64_t savesBefore = 0;
        std::uint32_t life = 0; ///< Of its entity, or 0.
        bool active = true;
    };
    using Slots = std::vector<std::shared_ptr<Slot>>;

    std::uint32_t lifeOf(Entity entity) const { return Adapter<AnyRegistry>::life(context_.registry, entity); }

    bool alive(Entity entity, const Slot& slot) const {
        return context_.registry.valid(entity) && slot.life == lifeOf(entity);
    }

    /// Also sweeps out what was unsubscribed, so that no later emission has to step over it.
    void call(Slots& slots, std::size_t count, Entity entity, std::uint32_t life, const void* arguments) {
        bool anyInactive = false;
        for (std::size_t i = 0; i < count && (entity == none || context_.registry.valid(entity)); ++i) {
            const Slot& slot = *slots[i];
            anyInactive = anyInactive || !slot.active;
            if (slot.active && slot.life == life) context_.guard([&] { slot.handler(arguments); });
        }
        if (anyInactive && emitting_ == 1) sweep(slots, [](const Slot&) { return false; });
    }

    /// Drops the handlers of entities that the restore removes, or that came and went since the save, because their ids
    /// will be given out again.
    void willRestore(const SavedIds<AnyRegistry>& saved) override {
        sweepAll([&](Entity entity, const Slot& slot) {
            if (Adapter<AnyRegistry>::contains(saved.entities, entity, slot.life)) return false;
            return alive(entity, slot) || slot.savesBefore >= saved.saveNumber;
        });
    }

    /// Each time the handlers have doubled, drops those whose entity is gone and in no snapshot.
    void tidy() {
        if (count_ < tidyAt_ || emitting_ != 0) return;
        sweepAll([&](Entity entity, const Slot& slot) {
            const auto holdsEntity = [&](const std::weak_ptr<const SavedIds<AnyRegistry>>& snapshot) {
                const auto saved = snapshot.lock();
                return saved && Adapter<AnyRegistry>::contains(saved->entities, entity, slot.life);
            };
            return !alive(entity, slot) &&
                   std::none_of(context_.snapshots.begin(), context_.snapshots.end(), holdsEntity);
        });
        tidyAt_ = 2 * count_ + 16;
    }

    template <class Doomed> void sweep(Slots& slots, Doomed doomed) {
        count_ -=
            std::erase_if(slots, [&](const std::shared_ptr<Slot>& slot) { return !slot->active || doomed(*slot); });
    }

    void sweepAll(const std::function<bool(Entity, const Slot&)>& doomed) {
        sweep(global_, [](const Slot&) { return false; });
        for (auto own = byEntity_.begin(); own != byEntity_.end();) {
            sweep(own->second, [&](const Slot& slot) { return doomed(own->first, slot); });
            own = own->second.empty() ? byEntity_.erase(own) : std::next(own);
        }
    }

    static constexpr Entity none = Adapter<AnyRegistry>::none;

    Context<AnyRegistry>& context_;
    Slots global_;
    std::unordered_map<Entity, Slots> byEntity_;
    std::size_t count_ = 0, tidyAt_ = 16;
    int emitting_ = 0;
};

/// Handlers for something that happens to an entity: those of that entity run first, then those of all entities.
template <class AnyRegistry, class... Args> class Signal final : public Subscribers<AnyRegistry> {
    using Entity = EntityOf<AnyRegistry>;

public:
    using Handler = std::function<void(Args...)>;
    using Subscribers<AnyRegistry>::Subscribers;

    Subscription connect(Handler handler) { return this->add(std::nullopt, erase(std::move(handler))); }
    Subscription connect(Entity entity, Handler handler) { return this->add(entity, erase(std::move(handler))); }

    /// Hold a `Pass`. It stops as soon as the entity is gone; the adapter's `none` stands for no entity. Handlers that
    /// are added meanwhile hear the next emission.
    void emit(Entity entity, Args... args) {
        if (this->empty()) return;
        const std::tuple<Args...> arguments{args...};
        this->callAll(entity, &arguments);
    }

private:
    static typename Subscribers<AnyRegistry>::ErasedHandler erase(Handler handler) {
        if (!handler) return {};
        return [call = std::move(handler)](const void* arguments) {
            std::apply(call, *static_cast<const std::tuple<Args...>*>(arguments));
        };
    }
};

} // namespace detail
} // namespace kineo
