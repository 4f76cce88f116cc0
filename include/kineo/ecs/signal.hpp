#pragma once

#include <kineo/ecs/detail/context.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {
template <class AnyRegistry, class... Args> class Signal;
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
    template <class, class...> friend class detail::Signal;

    explicit Subscription(std::weak_ptr<bool> active) : active_{std::move(active)} {}

    std::weak_ptr<bool> active_;
};

namespace detail {

/// Handlers for something that happens to an entity: those of that entity run first, then those of all entities.
template <class AnyRegistry, class... Args> class Signal final : RestoreListener<AnyRegistry> {
    using Entity = EntityOf<AnyRegistry>;

public:
    using Handler = std::function<void(Args...)>;

    explicit Signal(Context<AnyRegistry>& context) : context_{context} { context_.restoreListeners.push_back(this); }
    Signal(const Signal&) = delete;
    Signal& operator=(const Signal&) = delete;
    ~Signal() override { std::erase(context_.restoreListeners, static_cast<RestoreListener<AnyRegistry>*>(this)); }

    bool empty() const { return count_ == 0; }

    Subscription connect(Handler handler) {
        tidy();
        return add(global_, std::move(handler));
    }

    Subscription connect(Entity entity, Handler handler) {
        if (!context_.registry.valid(entity)) {
            context_.reportOn(entity, "subscribing needs an entity that exists");
            return {};
        }
        tidy();
        return add(byEntity_[entity], std::move(handler));
    }

    /// Stops as soon as the entity is gone. Handlers added meanwhile hear the next emission. Hold a `Pass`.
    void emit(Entity entity, Args... args) {
        if (empty()) return;
        ++emitting_;
        const std::size_t globals = global_.size();
        if (const auto own = byEntity_.find(entity); own != byEntity_.end()) {
            call(own->second, own->second.size(), entity, args...);
        }
        call(global_, globals, entity, args...);
        --emitting_;
    }

private:
    struct Slot {
        Handler handler;
        std::uint64_t savesBefore = 0;
        bool active = true;
    };
    using Slots = std::vector<std::shared_ptr<Slot>>;

    Subscription add(Slots& slots, Handler handler) {
        if (!handler) return {};
        slots.push_back(std::make_shared<Slot>(Slot{std::move(handler), context_.saveCount}));
        ++count_;
        return Subscription{std::shared_ptr<bool>{slots.back(), &slots.back()->active}};
    }

    void call(const Slots& slots, std::size_t count, Entity entity, Args... args) {
        for (std::size_t i = 0; i < count && context_.registry.valid(entity); ++i) {
            if (const Slot& slot = *slots[i]; slot.active) slot.handler(args...);
        }
    }

    /// Drops the handlers of entities that the restore removes, or that came and went since the save, because their ids
    /// will be given out again.
    void willRestore(const Census<AnyRegistry>& census) override {
        dropWhere([&](Entity entity, const Slot& slot) {
            if (Adapter<AnyRegistry>::contains(census.entities, entity)) return false;
            return context_.registry.valid(entity) || slot.savesBefore >= census.saveNumber;
        });
    }

    /// Each time the handlers have doubled, drops those whose entity is gone and in no snapshot.
    void tidy() {
        if (count_ < tidyAt_ || emitting_ != 0) return;
        dropWhere([&](Entity entity, const Slot&) {
            return !context_.registry.valid(entity) &&
                   std::none_of(context_.censuses.begin(), context_.censuses.end(), [&](const auto& weak) {
                       const auto census = weak.lock();
                       return census && Adapter<AnyRegistry>::contains(census->entities, entity);
                   });
        });
        tidyAt_ = 2 * count_ + 16;
    }

    template <class Doomed> void dropWhere(Doomed doomed) {
        count_ -= std::erase_if(global_, [](const auto& slot) { return !slot->active; });
        for (auto own = byEntity_.begin(); own != byEntity_.end();) {
            count_ -= std::erase_if(own->second,
                                    [&](const auto& slot) { return !slot->active || doomed(own->first, *slot); });
            own = own->second.empty() ? byEntity_.erase(own) : std::next(own);
        }
    }

    Context<AnyRegistry>& context_;
    Slots global_;
    std::unordered_map<Entity, Slots> byEntity_;
    std::size_t count_ = 0, tidyAt_ = 16;
    int emitting_ = 0;
};

} // namespace detail
} // namespace kineo
