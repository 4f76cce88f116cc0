#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/core/detail/spelling.hpp>
#include <kineo/ecs/detail/event_queue.hpp>
#include <kineo/ecs/detail/face.hpp>
#include <kineo/ecs/detail/state.hpp>
#include <kineo/ecs/detail/time_spans.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace kineo::detail {

/// An engine, or anything else of which the systems of a registry share one. The context owns it.
class Service : Pinned {
public:
    virtual ~Service() = default;

    /// What it does in an update before any clip moves.
    virtual void direct() {}

    /// Its part of the update under way. It queues its notices, and delivers none.
    virtual void update() {}

    /// Comes after each restore, to drop what is derived from the state.
    virtual void restored() {}

    /// See `WorldUser::idReused`.
    virtual void idReused(Entity /*entity*/) {}

    /// Its part of `Systems::reset`.
    virtual void reset(Entity /*entity*/) {}

    /// Its part of `scene.snap`.
    virtual void snap(Entity /*entity*/) {}

    /// A state file is about to be written from this snapshot. An engine whose components hold places in assets
    /// turns those into names and times here, and back in `restored`.
    virtual void prepareFile(SavedState& /*saved*/) {}

    /// Its turn in a reset. Those that direct others come later, so the order that engines were made in does not show.
    enum class Turn : std::uint8_t { Plays, Directs, Acts, Decides } turn = Turn::Plays;

    TypeId key = 0;               ///< Of its type and its target.
    std::uint64_t lastUpdate = 0; ///< The number of the last update that it took part in.
};

struct SceneLinks;

/// What the systems of one registry share. It lives as long as any of them.
template <class> class BasicContext final : public Reporter {
public:
    explicit BasicContext(const Binding& binding) : world{binding.world}, registry{binding.registry} {}

    ~BasicContext() override {
        while (!services_.empty()) services_.pop_back(); // a service may use those that were made before it
    }

    /// Null if the registry has no systems.
    static std::shared_ptr<Context> existing(World& world) {
        return std::static_pointer_cast<Context>(world.link.user.lock());
    }

    static std::shared_ptr<Context> of(const Binding& binding) {
        std::shared_ptr<Context> context = existing(binding.world);
        if (!context) binding.world.link.user = context = std::make_shared<Context>(binding);
        return context;
    }

    /// The one `T` of this registry, or of one of its targets, made when first asked for: from this context, and from
    /// the target too if `T` takes one.
    template <class T> T& share(const TargetType& target = {}) {
        constexpr bool perTarget = std::is_constructible_v<T, Context&, const TargetType&>;
        const TypeId key = typeId<T>() + (perTarget ? target.key : 0);
        if (Service* known = findService(key)) return static_cast<T&>(*known);
        checkRegistry();
        std::unique_ptr<Service> made;
        if constexpr (perTarget) {
            made.reset(new T(*this, target));
        } else {
            made.reset(new T(*this));
        }
        made->key = key;
        return static_cast<T&>(*services_.emplace_back(std::move(made)));
    }

    /// Runs an engine's part of the update under way.
    void step(Service& engine) const {
        engine.lastUpdate = spans.number();
        engine.update();
    }

    /// Calls `visit(service)` for each, in the order that they were made.
    void eachService(auto visit) const {
        for (std::size_t place = 0; place < services_.size(); ++place) visit(*services_[place]);
    }

    template <class T> Components<T> pool(TypeId layer = 0) const { return world.pool<T>(layer); }

    /// Puts a part into snapshots, checksums and state files, unless one with its key is there already.
    void declare(std::unique_ptr<StatePart> part) {
        if (!findPart(part->key)) parts.push_back(std::move(part));
    }

    /// The same for every `T` of a pool. `label` must be a literal, and is part of the format of state files.
    template <class T> void declarePool(std::string_view label, TypeId layer = 0, PoolKind kind = PoolKind::Library) {
        if (!findPart(typeId<T>() + layer))
            parts.push_back(makeUniqueAs<StatePart, PoolPart<T>>(pool<T>(layer).any(), label, kind, layer));
    }

    StatePart* findPart(TypeId key) const {
        for (const auto& part : parts) {
            if (part->key == key) return part.get();
        }
        return nullptr;
    }

    /// Whether an update of `dt` may run now. Reports it if not.
    bool canUpdate(Time dt) {
        checkRegistry();
        if (dt >= Time{}) return idle("update");
        return report(dt.valid() ? "update: dt is negative" : "update: dt is NaN or infinite");
    }

    /// The text of a name, in quotes.
    std::string quoted(Name name) const { return quote(names->text(name)); }

    /// Reports "entity 3: problem". Returns false, as the next two do.
    bool reportOn(Entity entity, std::string_view problem) { return report(labelOf(entity), problem); }

    /// The same, for a problem that is costly to word: `words` runs only the first time that `cause` is met.
    bool reportOn(Entity entity, std::uint64_t cause, auto words) {
        const std::string* problem = wording(cause, words);
        return problem && reportOn(entity, *problem);
    }

    /// The same, for a fault that would be met again in every update.
    KINEO_DETAIL_NOINLINE bool reportOnce(Entity entity, std::string_view problem) {
        return firstTime(~hashText(problem)) && reportOn(entity, problem);
    }

    /// Whether the entity exists. If not, reports that `call` needs one that does.
    bool requireEntity(Entity entity, const char* call) {
        return world.valid(entity) || reportOn(entity, Message{call, " needs an entity that exists"});
    }

    /// The entity's component. If there is none, reports that `call` needs one of that `kind`.
    template <class T>
    KINEO_DETAIL_INLINE T* require(Components<T> components, Entity entity, const char* call, const char* kind) {
        checkRegistry();
        T* component = components.findNear(entity, indexOf(entity));
        if (!component) reportMissing(entity, call, kind);
        return component;
    }

    KINEO_DETAIL_NOINLINE void reportMissing(Entity entity, const char* call, const char* kind) {
        if (requireEntity(entity, call)) reportOn(entity, Message{call, " needs a component that is missing: ", kind});
    }

    World& world;
    void* const registry;
    TimeSpans spans;
    EventQueue events{*this, world};
    const std::shared_ptr<NameBook> names = std::make_shared<NameBook>();
    std::vector<std::unique_ptr<StatePart>> parts;
    SceneLinks* scene = nullptr;     ///< It is a service, which every world place needs. Null until it is made.
    bool loadingFile = false;        ///< The restore under way is that of a state file.
    std::vector<TargetType> targets; ///< Those that are in use, in the order of their first system.

private:
    void idReused(Entity entity) override {
        for (const auto& service : services_) service->idReused(entity);
    }

    Service* findService(TypeId key) const {
        for (const auto& service : services_) {
            if (service->key == key) return service.get();
        }
        return nullptr;
    }

    std::vector<std::unique_ptr<Service>> services_;
};

template <class T>
BasicFace<T>::BasicFace(const Binding& binding)
    : target_{binding.target}, context_{Context::of(binding)}, madeInCall_{context_->callUnderWay()} {}

template <class T> BasicFace<T>::~BasicFace() {
    const std::uint64_t call = context_->callUnderWay();
    if (call != 0 && call != madeInCall_)
        misuse("systems were destroyed from inside a handler; set a flag there, and destroy them after the update");
}

template <class T> void BasicFace<T>::onError(std::function<void(const Error&)> handler) {
    context_->onError(std::move(handler));
}

template <class T> template <class Engine> KINEO_DETAIL_INLINE Engine& BasicFace<T>::engineAs() const {
    context_->checkRegistry();
    keepLayersInOrder();
    if (!engine_) [[unlikely]]
        engine_ = &context_->template share<Engine>(target_);
    return *static_cast<Engine*>(engine_);
}

template <class T> template <class Step> void BasicFace<T>::runUpdate(Time dt, Service* engine, Step step) {
    if (!context_->canUpdate(dt)) return;
    const Pass pass{*context_, PassKind::Update};
    context_->spans.join(dt, engine ? engine->lastUpdate : lastUpdate_, !engine);
    step();
    context_->events.deliver();
}

template <class T>
Subscription BasicFace<T>::subscribe(Channel& channel, std::uint8_t kind, std::optional<Entity> entity,
                                     NoticeHandler handler) {
    if (entity && !context_->requireEntity(*entity, "subscribing")) return {};
    return channel.subscribe(kind, entity, std::move(handler));
}

template <class T>
std::optional<std::span<const Notice>> BasicFace<T>::noticesSince(const Channel& channel, std::uint64_t& revision) {
    if (std::exchange(revision, channel.revision()) == channel.revision()) return std::nullopt;
    return channel.polled();
}

} // namespace kineo::detail
