// From a property to the memory that it stands for. All of it is derived, and worked out again after a `bind`.
#pragma once

#include <kineo/scene/detail/property_list.hpp>
#include <kineo/tween/detail/state.hpp>

#include <array>
#include <cstring>
#include <forward_list>
#include <utility>

namespace kineo::detail::tweening {

/// A member of a component, up to three properties of the table, the scale of a time group, or just the type of a
/// value.
struct Route {
    struct Part {
        AnyPool* pool = nullptr;
        unsigned offset = 0, bytes = 0;           ///< No bytes if it lies behind the game's own calls.
        const PropertyBinding* binding = nullptr; ///< Null for a member.
    };

    Property property;
    const ValueType* type = nullptr; ///< Null if it leads nowhere. Several floats all count as a `Color`.
    unsigned count = 0;              ///< Of its parts. A value has none, and a type that is not made of floats one.
    bool floats = false;             ///< Its value is made of floats.
    bool direct = false;             ///< Its parts are plain bytes of one component.
    std::array<Part, 4> parts{};

    bool writes() const { return count != 0; }

    /// The first part whose component is missing, or null.
    KINEO_DETAIL_INLINE const Part* missing(Entity entity) const {
        if (direct) return count == 0 || ownerOf(entity) ? nullptr : parts.data();
        for (unsigned part = 0; part < count; ++part) {
            if (!ownerOf(entity, part)) return &parts[part];
        }
        return nullptr;
    }

    KINEO_DETAIL_INLINE void* ownerOf(Entity entity, unsigned part = 0) const { return parts[part].pool->find(entity); }
    KINEO_DETAIL_INLINE float& floatIn(void* owner, unsigned part) const {
        return fieldAt<float>(owner, parts[part].offset);
    }

    /// For one that is `direct`, and made of floats. The parts that it lacks are 0.
    KINEO_DETAIL_INLINE Parts get(void* owner) const {
        return {floatIn(owner, 0), count > 1 ? floatIn(owner, 1) : 0, count > 2 ? floatIn(owner, 2) : 0,
                count > 3 ? floatIn(owner, 3) : 0};
    }

    /// For one that is `direct`. With `OneWord`, its value has the size of a float.
    template <bool OneWord = false> KINEO_DETAIL_INLINE void put(void* owner, const Parts& value) const {
        if (!OneWord && !floats) return type->store({value}, &floatIn(owner, 0));
        KINEO_DETAIL_UNROLL
        for (unsigned part = 0; part < 4; ++part) {
            if (part == 0 || (!OneWord && part < count))
                std::memcpy(&floatIn(owner, part), &value[part], sizeof(float));
        }
    }

    /// Which of its parts is the same number as that of another route, under whatever name. `count` if none is.
    unsigned partLike(const Part& other) const {
        unsigned part = 0;
        for (; part < count; ++part) {
            const Part& own = parts[part];
            const bool meet = own.offset < other.offset + other.bytes && other.offset < own.offset + own.bytes;
            if (own.pool == other.pool && (meet || (own.binding && own.binding == other.binding))) break;
        }
        return part;
    }

    bool overlaps(const Route& other) const {
        for (unsigned part = 0; part < other.count; ++part) {
            if (partLike(other.parts[part]) != count) return true;
        }
        return false;
    }
};

inline constexpr Route gapRoute;

template <class Lazy> struct Routes {
    BasicContext<Lazy>& context;
    BasicPropertyList<Lazy>& table = context.template share<BasicPropertyList<Lazy>>();
    std::forward_list<Route> known{};

    unsigned revision = table.revision();

    /// It lasts as long as the routes do. A property that leads nowhere gives the route of a gap.
    KINEO_DETAIL_INLINE const Route& of(const Property& property) {
        for (const Route& route : known) {
            if (route.property == property) return route;
        }
        return property.form == Nothing ? gapRoute : learn(property);
    }

    KINEO_DETAIL_NOINLINE const Route& learn(const Property& property) {
        return trace(property).type ? known.emplace_front(trace(property)) : gapRoute;
    }

    /// Returns whether something has been bound since the last call.
    KINEO_DETAIL_INLINE bool refresh() {
        if (std::exchange(revision, table.revision()) == table.revision()) return false;
        for (Route& route : known) route = trace(route.property);
        return true;
    }

    /// `value` if the component is gone. A part whose getter throws stays as it is there.
    AnyValue read(const Route& route, Entity entity, AnyValue value = {}) const {
        if (route.property.form == OfTimeScale) return {{context.spans.divider->scaleOf(route.property.name())}};
        if (!route.writes() || route.missing(entity)) return value;
        void* const owner = route.ownerOf(entity);
        if (route.floats && route.direct) return {route.get(owner)};
        if (!route.floats) context.guard([&] { value = route.type->load(&route.floatIn(owner, 0)); });
        for (unsigned at = 0; route.floats && at < route.count; ++at)
            value.parts[at] = table.read(*route.parts[at].binding, entity, route.ownerOf(entity, at), value.parts[at]);
        return value;
    }

    /// It does nothing if the component is gone. A type that is not made of floats may throw.
    void write(const Route& route, Entity entity, const AnyValue& value) const {
        void* const owner = route.ownerOf(entity);
        if (!owner) return;
        if (!route.floats) return route.type->store(value, &route.floatIn(owner, 0));
        if (route.direct) return route.put(owner, value.parts);
        for (unsigned at = 0; at < route.count && !route.missing(entity); ++at)
            table.store(*route.parts[at].binding, entity, route.ownerOf(entity, at), value.parts[at]);
    }

    /// A curve that overshoots stops at a pause.
    void writeScale(const Route& route, float scale) const {
        if (isFinite(scale)) context.spans.divider->setScale(route.property.name(), scale > 0 ? scale : 0);
    }

    Route trace(const Property& property) const {
        const Form form = property.form;
        const ValueType* const own = property.type;
        Route route{property, own, 0, !own, !own || own->inPlace};
        if (!own) route.type = &TypeOf<Color>::instance;
        if (property.parts == 1) route.type = &TypeOf<float>::instance;
        const auto bind = [&](PropertyIndex index) {
            const PropertyBinding& bound = table.binding(index);
            route.parts[route.count++] = {bound.component, bound.offset, bound.bytes, &bound};
            route.direct &= !bound.setter && bound.component == route.parts[0].pool;
        };
        if (form == ByMember) {
            AnyPool* const pool = context.world.findPool(property.hash);
            for (; pool && route.count < (own ? 1 : property.parts); ++route.count)
                route.parts[route.count] = {pool, property.place + 4 * route.count, own ? own->bytes : 4};
        } else if (form == PathPlace || form == PathPose) {
            bind(0); // the position's x and y
            bind(1);
            if (form == PathPose) bind(static_cast<PropertyIndex>(TweenTarget::RotationZ));
        } else if (form == OfTimeScale) {
            route.direct = false;
            return context.spans.divider ? route : Route{};
        } else if (const auto index = table.find(property.name())) {
            bind(*index);
        }
        return route.writes() || form == ForCallback ? route : Route{};
    }
};

} // namespace kineo::detail::tweening
