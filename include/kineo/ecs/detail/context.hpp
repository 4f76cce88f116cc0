#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/owned.hpp>
#include <kineo/core/detail/spelling.hpp>
#include <kineo/ecs/adapter.hpp>
#include <kineo/ecs/detail/reporter.hpp>
#include <kineo/ecs/detail/scan.hpp>
#include <kineo/ecs/detail/state.hpp>
#include <kineo/ecs/detail/time_spans.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

/// The entities of one snapshot.
template <class AnyRegistry> struct SavedIds {
    typename Adapter<AnyRegistry>::SavedEntities entities;
    std::uint64_t saveNumber = 0; ///< The context's `saveCount` once this was saved.
};

/// For what holds ids outside the registry, and must not mistake a new entity for an old one. It listens for as long as
/// it is in `Context::listeners`.
template <class AnyRegistry> class EntityListener {
public:
    virtual ~EntityListener() = default;

    /// Comes before a restore changes the entities.
    virtual void willRestore(const SavedIds<AnyRegistry>& /*saved*/) {}

    /// Comes from inside EnTT's `create`, for an id that an earlier entity may have had. It must not call the game.
    virtual void idReused(EntityOf<AnyRegistry> /*entity*/) {}
};

/// What the systems of one registry share. It lives as long as any of them.
template <class AnyRegistry> class Context final : public Reporter {
    using Entity = EntityOf<AnyRegistry>;

public:
    explicit Context(AnyRegistry& bound) : registry{bound} {}

    /// Null if the registry has no systems.
    static std::shared_ptr<Context> existing(AnyRegistry& registry) {
        return std::static_pointer_cast<Context>(Adapter<AnyRegistry>::link(registry).user());
    }

    static std::shared_ptr<Context> of(AnyRegistry& registry) {
        std::shared_ptr<Context> context = existing(registry);
        if (!context) Adapter<AnyRegistry>::link(registry).bind(context = std::make_shared<Context>(registry));
        return context;
    }

    /// The one `Service` of this registry, or null if nothing holds one.
    template <class Service> std::shared_ptr<Service> find() const {
        return std::static_pointer_cast<Service>(findService(typeId<Service>()));
    }

    /// The one `Service` of this registry, made from this context when first asked for.
    template <class Service> std::shared_ptr<Service> share() {
        if (std::shared_ptr<Service> known = find<Service>()) return known;
        return std::static_pointer_cast<Service>(addService(typeId<Service>(), makeSharedUntyped<Service>(*this)));
    }

    template <class T> PoolRef<AnyRegistry, T> pool() const { return PoolRef<AnyRegistry, T>{registry}; }

    /// Whether an update of `dt` may run now. Reports it if not.
    bool canUpdate(Time dt) {
        checkRegistry();
        if (dt >= Time{}) return idle("update");
        return report(dt.valid() ? "update: dt is negative" : "update: dt is NaN or infinite");
    }

    /// Reports "entity 3: problem". Returns false, as the next two do.
    bool reportOn(Entity entity, std::string_view problem) { return report(EntityLabel<AnyRegistry>{entity}, problem); }

    /// The same, for a problem that is costly to word: `words` runs only the first time that `cause` is met.
    template <class Words> bool reportOn(Entity entity, std::uint64_t cause, Words words) {
        const std::string* problem = wording(cause, words);
        return problem && reportOn(entity, *problem);
    }

    /// The same, for a fault that would be met again in every update. Both texts must be literals.
    KINEO_DETAIL_NOINLINE bool reportOnce(Entity entity, const char* problem, const char* prefix) {
        return firstTime(hashOf(std::string_view{prefix}, std::string_view{problem})) &&
               reportOn(entity, std::string{prefix} + problem);
    }

    /// The entity's `T`. If there is none, reports that `call` needs a component of that `kind`.
    template <class T> KINEO_DETAIL_INLINE T* require(Entity entity, const char* call, const char* kind) {
        T* component = findNear(pool<T>(), entity, Adapter<AnyRegistry>::index(entity));
        if (component == nullptr) reportMissing(entity, call, kind);
        return component;
    }

    /// Whether the entity exists. If not, reports that `call` needs one that does.
    bool requireEntity(Entity entity, const char* call) {
        return registry.valid(entity) || reportOn(entity, std::string{call} + " needs an entity that exists");
    }

    /// Until the result dies, assets that are replaced wait to be taken up by the entities, so that a batch of them
    /// costs one walk over the components and not one each.
    class MigrationHold;
    [[nodiscard]] MigrationHold holdMigrations() { return MigrationHold{*this}; }
    bool migrationsHeld() const { return migrationHolds_ != 0; }

    AnyRegistry& registry;
    TimeSpans spans{Adapter<AnyRegistry>::indexBits};
    const std::shared_ptr<NameBook> names = std::make_shared<NameBook>();
    std::vector<StatePart*> parts;
    std::vector<EntityListener<AnyRegistry>*> listeners;
    std::vector<std::weak_ptr<const SavedIds<AnyRegistry>>> snapshots; ///< Those that were saved from here.
    std::uint64_t saveCount = 0;

private:
    void idReused(EntityBits entity) override {
        for (EntityListener<AnyRegistry>* listener : listeners) listener->idReused(static_cast<Entity>(entity));
    }

    std::shared_ptr<void> findService(TypeId type) const {
        for (const auto& [known, service] : services_) {
            if (known == type) return service.lock();
        }
        return nullptr;
    }

    std::shared_ptr<void> addService(TypeId type, std::shared_ptr<void> service) {
        std::erase_if(services_, [](const auto& entry) { return entry.second.expired(); });
        services_.emplace_back(type, service);
        return service;
    }

    KINEO_DETAIL_NOINLINE void reportMissing(Entity entity, const char* call, const char* kind) {
        if (requireEntity(entity, call))
            reportOn(entity, std::string{call} + " needs a component that is missing: " + kind);
    }

    std::vector<std::pair<TypeId, std::weak_ptr<void>>> services_;
    int migrationHolds_ = 0;
};

template <class AnyRegistry> class Context<AnyRegistry>::MigrationHold {
public:
    explicit MigrationHold(Context& context) : pass_{context}, context_{context} { ++context_.migrationHolds_; }

    ~MigrationHold() noexcept(false) {
        if (--context_.migrationHolds_ != 0) return;
        for (StatePart* part : context_.parts) part->migrateHeld();
    }

private:
    Pass pass_;
    Context& context_;
};

/// Declares a system's state to the context, for as long as the list lives. Labels must be literals.
template <class AnyRegistry> class StateList {
public:
    explicit StateList(Context<AnyRegistry>& context) : context_{context} {}
    StateList(const StateList&) = delete;
    StateList& operator=(const StateList&) = delete;
    ~StateList() {
        for (const auto& declared : parts_) std::erase(context_.parts, declared.get());
    }

    /// Every `T` in the game's registry.
    template <class T> void pool(std::string_view label) { part<PoolPart<AnyRegistry, T>>(context_.registry, label); }

    /// An object that outlives this list. There is one of each type in a registry.
    template <HasFields T> void value(std::string_view label, T& object) { part<ValuePart<T>>(object, label); }

    /// Runs after each restore, to drop what is derived from the state.
    void afterRestore(std::function<void()> action) { part<Hook>(std::move(action)); }

    /// State of any other kind, in a `Part` made from `args`.
    template <std::derived_from<StatePart> Part, class... Args> void part(Args&&... args) {
        parts_.push_back(makeUniqueAs<StatePart, Part>(std::forward<Args>(args)...));
        context_.parts.push_back(parts_.back().get());
    }

    bool empty() const { return parts_.empty(); }

private:
    struct Hook final : StatePart {
        explicit Hook(std::function<void()> run) : action{std::move(run)} {}
        TypeId key() const override { return 0; }
        void restored(const SavedPart* /*saved*/) override { action(); }
        std::function<void()> action;
    };

    Context<AnyRegistry>& context_;
    std::vector<std::unique_ptr<StatePart>> parts_;
};

/// The base of every system: it binds a registry, and can be neither copied nor moved.
template <class AnyRegistry> class System {
public:
    System(const System&) = delete;
    System& operator=(const System&) = delete;

    /// Sets the handler for bad input, for all the systems of this registry. With none, each cause is printed to stderr
    /// once. Errors met during an update arrive when the system that met them has finished.
    void onError(std::function<void(const Error&)> handler) { context_->onError(std::move(handler)); }

    /// For Kineo's own code outside the system, such as the readers.
    friend Context<AnyRegistry>& contextOf(const System& system) { return system.context(); }

protected:
    explicit System(AnyRegistry& registry)
        : context_{Context<AnyRegistry>::of(registry)}, madeInCall_{context_->callUnderWay()} {}

    ~System() {
        const std::uint64_t call = context_->callUnderWay();
        if (call != 0 && call != madeInCall_)
            misuse("systems were destroyed from inside a handler; set a flag there, and destroy them after the update");
    }

    Context<AnyRegistry>& context() const { return *context_; }

    /// The whole of a system's `operator()`: checks `dt`, and runs `step(const TimeSpans&)` under a `Pass`.
    template <class Step> void runUpdate(Time dt, Step step) {
        if (!context_->canUpdate(dt)) return;
        const Pass pass{*context_, PassKind::Update};
        context_->spans.join(dt, lastUpdate_);
        step(std::as_const(context_->spans));
    }

private:
    std::shared_ptr<Context<AnyRegistry>> context_;
    std::uint64_t madeInCall_;
    std::uint64_t lastUpdate_ = 0;
};

} // namespace kineo::detail
