#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/error.hpp>
#include <kineo/core/time.hpp>
#include <kineo/ecs/adapter.hpp>
#include <kineo/ecs/detail/sift.hpp>
#include <kineo/ecs/detail/state.hpp>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Delivers errors, and knows whether an update is under way.
template <class = void> class BasicReporter {
public:
    void onError(std::function<void(const Error&)> handler) { handler_ = std::move(handler); }

    /// Safe in the middle of a pass: the handler then hears of it when the pass ends. Returns false, to pass on.
    bool report(std::string message) {
        if (!handler_ || delivering_) {
            print(message);
        } else {
            waiting_.push_back({std::move(message)});
            if (depth_ == 0) deliver();
        }
        return false;
    }

    /// Whether `call` (update, save or restore) may run now. Reports it if not.
    bool idle(const char* call) {
        return depth_ == 0 || report(std::string{call} + " was called from inside a handler, and is refused");
    }

    bool canUpdate(Time dt) {
        if (dt >= Time{}) return idle("update");
        return report(dt.valid() ? "update: dt is negative" : "update: dt is NaN or infinite");
    }

    /// Whether a cause is met for the first time. The last 1,024 are remembered.
    bool firstTime(std::uint64_t cause) {
        constexpr std::size_t mostRemembered = 1024;
        if (std::find(causes_.begin(), causes_.end(), cause) != causes_.end()) return false;
        if (causes_.size() == mostRemembered) causes_.erase(causes_.begin());
        causes_.push_back(cause);
        return true;
    }

private:
    template <class> friend class BasicPass;

    void deliver() {
        delivering_ = true;
        const std::function<void(const Error&)> handler = handler_; // it may replace itself
        for (const Error& error : std::exchange(waiting_, {})) handler ? handler(error) : print(error.message);
        delivering_ = false;
    }

    void print(const std::string& message) {
        std::string_view cause = message; // the same on another entity is no news
        if (cause.starts_with("entity ")) cause.remove_prefix(cause.find(':') + 1);
        if (firstTime(hashText(cause))) std::fprintf(stderr, "kineo: %s\n", message.c_str());
    }

    std::function<void(const Error&)> handler_;
    std::vector<Error> waiting_;
    std::vector<std::uint64_t> causes_;
    int depth_ = 0;
    bool delivering_ = false;
};
using Reporter = BasicReporter<>;

/// Held while a system steps or calls out. Meanwhile errors wait, and update, save and restore are refused.
template <class = void> class BasicPass {
public:
    explicit BasicPass(Reporter& reporter) : reporter_{reporter} { ++reporter_.depth_; }
    BasicPass(const BasicPass&) = delete;
    BasicPass& operator=(const BasicPass&) = delete;
    ~BasicPass() {
        if (reporter_.depth_ == 1 && !reporter_.waiting_.empty()) reporter_.deliver();
        --reporter_.depth_;
    }

private:
    Reporter& reporter_;
};
using Pass = BasicPass<>;

/// The entities of one snapshot.
template <class AnyRegistry> struct Census {
    typename Adapter<AnyRegistry>::SavedEntities entities;
    std::uint64_t saveNumber = 0; ///< The context's `saveCount` once this was saved.
};

/// Told of a restore before the entities change.
template <class AnyRegistry> class RestoreListener {
public:
    virtual ~RestoreListener() = default;
    virtual void willRestore(const Census<AnyRegistry>& census) = 0;
};

/// What the systems of one registry share. It lives as long as any of them.
template <class AnyRegistry> class Context : public Reporter {
    using Names = NameBook;

public:
    explicit Context(AnyRegistry& bound) : registry{bound} {}

    static std::shared_ptr<Context> of(AnyRegistry& registry) {
        return revive<Context>(Adapter<AnyRegistry>::context(registry), registry);
    }

    /// The one `Service` of this registry, made from this context when first asked for.
    template <class Service> std::shared_ptr<Service> share() {
        const TypeId type = typeId<Service>();
        for (const auto& [known, service] : services_) {
            if (known == type && !service.expired()) return std::static_pointer_cast<Service>(service.lock());
        }
        std::erase_if(services_, [](const auto& entry) { return entry.second.expired(); });
        auto made = std::make_shared<Service>(*this);
        services_.emplace_back(type, made);
        return made;
    }

    template <class T> PoolRef<AnyRegistry, T> pool() const { return PoolRef<AnyRegistry, T>{registry}; }

    /// Reports "entity 3: problem".
    bool reportOn(EntityOf<AnyRegistry> entity, const std::string& problem) {
        return report(entityText<AnyRegistry>(entity) + ": " + problem);
    }

    /// The same, for a fault that would be met again in every update.
    void reportOnce(EntityOf<AnyRegistry> entity, const char* problem, const char* prefix) {
        if (firstTime(hashOf(std::string_view{prefix}, std::string_view{problem})))
            reportOn(entity, std::string{prefix} + problem);
    }

    /// The entity's `T`. If there is none, reports that `call` needs a component of that `kind`.
    template <class T>
    KINEO_DETAIL_INLINE T* require(EntityOf<AnyRegistry> entity, const char* call, const char* kind) {
        T* component = findNear(pool<T>(), entity, Adapter<AnyRegistry>::index(entity));
        if (component == nullptr) reportMissing(entity, call, kind);
        return component;
    }

    AnyRegistry& registry;
    const std::shared_ptr<Names> names = std::make_shared<Names>();
    std::vector<StatePart*> parts;
    std::vector<RestoreListener<AnyRegistry>*> restoreListeners;
    std::vector<std::weak_ptr<const Census<AnyRegistry>>> censuses; ///< Of the snapshots saved from here.
    std::uint64_t saveCount = 0;

private:
    template <class Shared> static std::shared_ptr<Shared> revive(std::weak_ptr<void>& slot, AnyRegistry& bound) {
        std::shared_ptr<Shared> shared = std::static_pointer_cast<Shared>(slot.lock());
        if (!shared || &shared->registry != &bound) slot = shared = std::make_shared<Shared>(bound);
        return shared;
    }

    KINEO_DETAIL_NOINLINE void reportMissing(EntityOf<AnyRegistry> entity, const char* call, const char* kind) {
        const std::string problem =
            registry.valid(entity) ? std::string{"a component that is missing: "} + kind : "an entity that exists";
        reportOn(entity, std::string{call} + " needs " + problem);
    }

    std::vector<std::pair<TypeId, std::weak_ptr<void>>> services_;
};

/// Declares a system's state to the context, for as long as the list lives. Labels must be literals.
template <class AnyRegistry> class StateList {
public:
    explicit StateList(Context<AnyRegistry>& context) : context_{context} {}
    StateList(const StateList&) = delete;
    StateList& operator=(const StateList&) = delete;
    ~StateList() {
        for (const auto& part : parts_) std::erase(context_.parts, part.get());
    }

    /// Every `T` in the game's registry.
    template <class T> void pool(std::string_view label) {
        add(std::make_unique<PoolPart<AnyRegistry, T>>(context_.registry, label));
    }

    /// An object that outlives this list. There is one of each type in a registry.
    template <HasFields T> void value(std::string_view label, T& object) {
        add(std::make_unique<ValuePart<T>>(object, label));
    }

    /// Runs after each restore, to drop what is derived from the state.
    void afterRestore(std::function<void()> action) { add(std::make_unique<Hook>(std::move(action))); }

    void add(std::unique_ptr<StatePart> part) {
        context_.parts.push_back(part.get());
        parts_.push_back(std::move(part));
    }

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

protected:
    explicit System(AnyRegistry& registry) : context_{Context<AnyRegistry>::of(registry)} {}
    ~System() = default;

    Context<AnyRegistry>& context() const { return *context_; }

private:
    std::shared_ptr<Context<AnyRegistry>> context_;
};

} // namespace kineo::detail
