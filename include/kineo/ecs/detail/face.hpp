// The base of every public system.
//
// A system is a thin face over an engine. The calls that do not depend on the game's types are declared in a class
// such as `SpriteCalls<Engine>`, and defined beside the engine, so one compiled copy serves every registry. The class
// that a game uses derives from that, and adds what needs its entity type.
//
// Those classes, and what the engines share, are templates only so that a compiler leaves them alone until a game
// uses them. That is all that a parameter with no name is for.
#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/core/detail/visitor.hpp>
#include <kineo/core/error.hpp>
#include <kineo/core/name.hpp>
#include <kineo/core/time.hpp>
#include <kineo/ecs/detail/engines.hpp>
#include <kineo/ecs/detail/notice.hpp>
#include <kineo/ecs/registry.hpp>
#include <kineo/ecs/subscription.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail {

template <class = void> class BasicContext;
using Context = BasicContext<>;
class Service;
class StatePart;

/// The type of component that a system shows its frames on. Each has its own animators, in pools of its own.
struct TargetType {
    TypeId key = 0;                              ///< The `layer` of those pools. It is 0 for `Sprite`.
    AnyPool* pool = nullptr;                     ///< Null for `Sprite`.
    Sprite* (*spriteOf)(void* target) = nullptr; ///< Null unless it is derived from `Sprite`.
    std::unique_ptr<StatePart> (*makePart)(AnyPool& pool) = nullptr;
    std::string (*portableName)() = nullptr;
};

/// What a system is bound to.
struct Binding {
    World& world;
    void* registry; ///< The game's own, for code that knows its type.
    TargetType target{};
};

/// It binds a registry, and can be neither copied nor moved.
template <class = void> class BasicFace : Pinned {
public:
    /// Sets the handler for bad input, for all the systems of this registry. With none, each cause is printed to stderr
    /// once. Errors met during an update arrive when the system that met them has finished.
    void onError(std::function<void(const Error&)> handler);

    /// For Kineo's own code outside the system, such as the readers.
    friend Context& contextOf(const BasicFace& face) { return face.context(); }

    /// Null until the face has used it.
    friend Service* engineOf(const BasicFace& face) { return face.engine_; }
    friend const TargetType& targetOf(const BasicFace& face) { return face.target_; }

protected:
    explicit BasicFace(const Binding& binding);
    ~BasicFace();

    Context& context() const { return *context_; }

    /// The face's engine, which is made at its first use. A face has only one.
    template <class Engine> Engine& engineAs() const;

    /// Runs `step()` as the part of `engine` in an update, and then tells the handlers. It refuses a bad `dt`. The
    /// engine is null if there is none yet.
    template <class Step> void runUpdate(Time dt, Service* engine, Step step);

    /// The same for the engine that plays a kind of asset. See `LateEngine`.
    template <class Component> void runIfMade(Time dt, std::string_view kind, Name Component::*name, TypeId layer = 0);

    /// Removes an asset from the library of that `kind`, which is a literal. See `Library::remove`.
    bool unregister(std::string_view kind, Name name);

    /// With no entity, the handler hears of all.
    template <class Kind, class... Args>
    Subscription listen(Channel& channel, Kind kind, std::optional<Entity> entity,
                        std::function<void(Args...)> handler) {
        if (!handler) return {};
        return subscribe(channel, static_cast<std::uint8_t>(kind), entity,
                         [call = std::move(handler)](const Notice& notice) { call(argumentOf<Args>(notice)...); });
    }

    /// The notices of a channel as the events that a game polls, which are made when first asked for. `make(notice)`
    /// gives an `Event`, or an optional one. A face that has two kinds of events gives the second the `list` 1.
    template <class Event> std::span<const Event> poll(const Channel& channel, auto make, std::size_t list = 0) const {
        auto& [memory, revision] = polled_[list];
        if (!memory) memory = std::make_shared<std::vector<Event>>();
        auto& events = *static_cast<std::vector<Event>*>(memory.get());
        if (const auto notices = noticesSince(channel, revision)) {
            events.clear();
            for (const Notice& notice : *notices) {
                if (const std::optional<Event> event = make(notice)) events.push_back(*event);
            }
        }
        return events;
    }

    Subscription subscribe(Channel& channel, std::uint8_t kind, std::optional<Entity> entity, NoticeHandler handler);

    /// None if the channel still has that revision. Otherwise it is brought up to date.
    static std::optional<std::span<const Notice>> noticesSince(const Channel& channel, std::uint64_t& revision);

    const TargetType target_;

private:
    std::shared_ptr<Context> context_;
    mutable Service* engine_ = nullptr;
    mutable std::pair<std::shared_ptr<void>, std::uint64_t> polled_[2]; ///< A vector of events, and its revision.
    std::uint64_t madeInCall_, lastUpdate_ = 0;
};

using System = BasicFace<>;

} // namespace kineo::detail

#ifndef KINEO_COMPILED
#include <kineo/ecs/detail/context.hpp>
#endif
