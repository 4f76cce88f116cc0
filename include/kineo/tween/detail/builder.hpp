// Makes single tweens. It checks their input, and reports what is wrong with it.
#pragma once

#include <kineo/tween/detail/request.hpp>
#include <kineo/tween/detail/tree.hpp>
#include <kineo/tween/handle.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

namespace kineo::detail::tweening {

/// Each call returns the new node, or `none` if it is refused.
template <class Engine> class Builder {
public:
    explicit Builder(Engine& engine) : engine_{engine} {}

    Index to(Request& request, Time duration, const TweenOptions& options) {
        constexpr const char* call = "tweens.to";
        const Slot slot = admit(call, request, duration, options);
        return slot == noSlot ? none : add(call, Kind::Single, slot, request, duration, options);
    }

    Index value(Request& request, Time duration, ValueCallback callback, const TweenOptions& options) {
        constexpr const char* call = "tweens.value";
        const char* fault = callback ? nullptr : "the callback is empty";
        if (readsProperty(request.fromKind, request.toKind) && request.fromKind != EndKind::NotFinite)
            fault = "there is no current value to read";
        if (options.overlap != Overlap::Cover) fault = "it has no property to share, so leave `overlap` out";
        const Slot slot = admit(call, request, duration, options, fault);
        if (slot == noSlot) return none;
        const Index node = add(call, Kind::Single, slot, request, duration, options);
        engine_.tree.extra(node).onValue = std::make_shared<const ValueCallback>(std::move(callback));
        return node;
    }

    Index delay(Time duration, TweenOptions options) {
        constexpr const char* call = "tweens.delay";
        if (const char* fault = timingFault(duration, options)) return refuse(call, {}, fault), none;
        Request nothing{{}, TweenValue<float>{}, {}};
        options.overlap = Overlap::Cover;
        return add(call, Kind::Single, noSlot, nothing, duration, options);
    }

    /// The request goes from `current` to the strength.
    Index shake(Request& request, Time duration, const ShakeOptions& pattern, bool punch, TweenOptions options) {
        const char* const call = punch ? "tweens.punch" : "tweens.shake";
        const char* fault = pattern.swings < 1 ? "it needs at least one swing" : nullptr;
        if (request.toKind == EndKind::Current) fault = "the strength cannot be `current`";
        if (request.toKind == EndKind::Shortest) fault = "the strength cannot be `shortest`";
        const Slot slot = admit(call, request, duration, options, fault);
        const Slot shown = slot == noSlot ? noSlot : shownSlot(slot, request);
        if (shown == noSlot) return none;
        const Index node = add(call, Kind::Shake, shown, request, duration, options);
        engine_.tree.extra(node).shake = {static_cast<std::uint32_t>(pattern.swings), pattern.seed, punch};
        return node;
    }

    Index spring(Request& request, const SpringOptions& given) {
        constexpr const char* call = "tweens.spring";
        // A follower asks on every tick, for a spring that has passed these checks before.
        const Slot known = request.toKind == EndKind::Given && allFinite(fromParts<Color>(request.ends[1].parts)) ? slotOf(request) : noSlot;
        const Index aimed = engine_.routes[known].find(request.entity) ? engine_.scheduler.springs.aim(request.entity, known, request.ends[1].parts, given) : none;
        if (aimed != none) return aimed;

        Spring spring{given.period, given.damping};
        const TweenOptions options{.group = given.group};
        const Slot slot = admit(call, request, {}, options, spring.fault());
        if (slot == noSlot) return none;
        const Index node = add(call, Kind::Spring, slot, request, {}, options);
        spring.findRates();
        engine_.tree.extra(node).spring = spring;
        engine_.tree[node].length = spring.longest(); // until it begins
        return node;
    }

    Index along(Entity entity, const std::shared_ptr<const PathShape>& path, Time duration, const TweenOptions& options,
                const PathOptions& facing) {
        constexpr const char* call = "tweens.along";
        Request request{entity, TweenValue<Vec2>{path ? path->points.front() : Vec2{}}, {path ? path->points.back() : Vec2{}}};
        const Slot slot = facing.face ? facingSlot : pathSlot;
        if (!admit(call, slot, request, duration, options, !path ? badPath : isFinite(facing.angle) ? nullptr : badValue))
            return none;
        const Index node = add(call, Kind::Path, slot, request, duration, options);
        engine_.tree.extra(node).path = path;
        engine_.tree.extra(node).facing = facing;
        return node;
    }

    /// A spring that was given a new target where it lies is about to join a composition, and may have to wait there.
    /// So it becomes the new spring that was asked for, and a copy carries on its motion until then.
    void split(Index index) {
        auto& tree = engine_.tree;
        if (!tree[index].is(Aimed)) return;
        engine_.runner.lift(index);
        tree[index].set(Aimed, false);
        const Index copy = tree.add(Kind::Spring);
        Node &node = tree[index], &old = tree[copy];
        old = {node.entity, old.serial, node.from, node.to, node.length, node.place};
        old.slot = node.slot;
        old.flags = node.flags & Unmeasured;
        old.kind = node.kind;
        old.phase = node.phase;
        tree.extra(copy).group = tree.extras[node.extra].group;
        Spring& spring = tree.extra(index).spring;
        tree.extra(copy).spring = spring;
        node.to = spring.aim;
        node.place = {};
        node.length = spring.longest();
        node.fromKind = EndKind::Current;
        node.phase = Phase::Opening;
        node.set(Unmeasured, false);
        spring.velocity = {};
        engine_.runner.lists.add(copy);
        for (const Index each : {index, copy}) engine_.runner.place(each);
    }

    void setEasing(Index node, const Easing& easing) {
        const bool tabled = EasingParts::isNamed(easing) && inTable(EasingParts::type(easing));
        engine_.tree[node].curve = tabled ? EasingParts::type(easing) : EasingType::CubicBezier;
        if (!tabled) engine_.tree.extra(node).easing = easing;
    }

private:
    KINEO_DETAIL_INLINE Slot slotOf(const Request& request) {
        return request.target < 0 ? engine_.routes.slotOf(request.property) : static_cast<Slot>(std::min<int>(request.target, noSlot));
    }

    /// The slot of a request's property if a tween of it may start, and otherwise `noSlot`.
    KINEO_DETAIL_INLINE Slot admit(const char* call, const Request& request, Time duration, const TweenOptions& options,
                                   const char* fault = nullptr) {
        const Slot slot = slotOf(request);
        if (slot != noSlot) return admit(call, slot, request, duration, options, fault) ? slot : noSlot;
        const Name name = request.property.name;
        if (request.target >= 0 || request.property.member.value != 0 || engine_.routes.table.find(name))
            return refuse(call, request.entity, request.target >= 0 ? "the TweenTarget is unknown" : "too many properties are tweened"), noSlot;
        engine_.context.reportOn(request.entity, hashOf(std::string_view{call}, name, engine_.routes.table.size()),
                                 [&] { return call + (": " + engine_.routes.table.unknown(name)); });
        return noSlot;
    }

    KINEO_DETAIL_INLINE bool admit(const char* call, Slot slot, const Request& request, Time duration, const TweenOptions& options,
               const char* fault) {
        const Route& route = engine_.routes[slot];
        if (!fault) fault = tweenFault(*route.type, request.ends, request.fromKind, request.toKind, duration, options);
        if (fault) return refuse(call, request.entity, fault);
        if (!route.writes || route.find(request.entity)) return true;
        return refuse(call, request.entity, engine_.context.world.valid(request.entity) ? route.missing(request.entity) : "it needs an entity that exists");
    }

    /// Returns false.
    KINEO_DETAIL_NOINLINE bool refuse(const char* call, Entity entity, std::string_view problem) {
        const std::string message = std::string{call}.append(": ").append(problem);
        return entity == Entity{} ? engine_.context.report(message) : engine_.context.reportOn(entity, message);
    }

    /// A shake of a `Transform`'s place, turn or scale goes to the entity's `VisualOffset`, which is added if need be.
    Slot shownSlot(Slot slot, Request& request) {
        const Route& route = engine_.routes[slot];
        const std::uint32_t at = route.parts[0].offset;
        constexpr std::uint32_t scale = offsetof(Transform, scale), rotation = offsetof(Transform, rotation);
        if (!route.direct || !route.type->floats || route.parts[0].pool->type != typeId<Transform>() || at == offsetof(Vec3, z))
            return slot;
        Member member = route.count == 1 ? valueMember<float>() : valueMember<Vec2>();
        member.owner = typeId<VisualOffset>();
        member.offset = static_cast<std::uint32_t>(at == rotation ? offsetof(VisualOffset, rotation) : at < scale ? at : at - scale + offsetof(VisualOffset, scale));
        request.ends[1].parts[2] = 0;
        engine_.context.guard([&] { engine_.context.template pool<VisualOffset>().obtain(request.entity); });
        return engine_.routes.slotOf({{}, member});
    }

    Index add(const char* call, Kind kind, Slot slot, Request& request, Time duration, const TweenOptions& options) {
        const ValueType* const type = engine_.routes[slot].type;
        const bool adds = kind == Kind::Shake || options.overlap == Overlap::Add;
        if (adds || (request.toKind != EndKind::Given && !readsProperty(request.fromKind, request.toKind))) {
            adds ? resolveOffsets(*type, request.ends, request.fromKind, request.toKind)
                 : resolveEnds(*type, request.ends, request.fromKind, request.toKind, {});
            request.fromKind = request.toKind = EndKind::Given;
        }
        auto& tree = engine_.tree;
        const Index index = tree.add(kind);
        Node& node = tree[index];
        node.entity = request.entity;
        node.slot = slot;
        node.fromKind = request.fromKind;
        node.toKind = request.toKind;
        node.length = fineTime(duration);
        node.place.elapsed = -fineTime(options.delay);
        node.passes = passesOf(options.loop, options.loopCount);
        node.speed = isFinite(options.speed) ? options.speed : 0;
        node.rate = rateOf(node.speed);
        node.loop = options.loop;
        node.overlap = options.overlap;
        tree.setEnds(index, request.ends);
        setEasing(index, options.easing);
        if (options.delay != Time{} || !options.group.empty()) {
            tree.extra(index).delay = fineTime(options.delay);
            tree.extra(index).group = options.group;
            engine_.runner.anyGroup |= !options.group.empty();
        }
        if (engine_.routes[slot].writes) engine_.runner.lists.add(index);
        engine_.runner.opening.push_back(index);
        if (const char* warning = timingWarning(options)) refuse(call, request.entity, warning);
        return index;
    }

    Engine& engine_;
};

} // namespace kineo::detail::tweening
