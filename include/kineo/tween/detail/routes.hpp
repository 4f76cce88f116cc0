// From a tween's slot to the memory that it writes. All of it is derived, and made again after a restore or a `bind`.
#pragma once

#include <kineo/scene/detail/property_list.hpp>
#include <kineo/tween/detail/state.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

namespace kineo::detail::tweening {

/// A member of a component, up to three properties of the table, or just the type of a value.
struct Route {
    struct Part {
        AnyPool* pool = nullptr;
        std::uint32_t offset = 0, bytes = 0;      ///< No bytes if it lies behind the game's own calls.
        const PropertyBinding* binding = nullptr; ///< Null for a member.
    };

    const ValueType* type = nullptr; ///< Null for a gap. Several floats all count as a `Color`.
    std::uint32_t count = 0;         ///< A type that is not made of floats is one part.
    bool writes = false;             ///< It is a property, and not a gap or a value.
    bool direct = false;             ///< Its parts are plain bytes of one component.
    bool packed = false;             ///< They also lie side by side.
    std::array<Part, 4> parts{};

    /// The component of the first part. Null if that of any part is missing.
    KINEO_DETAIL_INLINE void* find(Entity entity) const {
        for (std::size_t part = 1; !direct && part < count; ++part) {
            if (!parts[part].pool->find(entity)) return nullptr;
        }
        return parts[0].pool ? parts[0].pool->find(entity) : nullptr;
    }

    /// The complaint for when `find` gives null.
    std::string missing(Entity entity) const {
        std::size_t part = 0;
        while (part + 1 < count && parts[part].pool->find(entity)) ++part;
        return "it needs a component that is missing: " + std::string{parts[part].pool ? parts[part].pool->name : "one that is not bound here"};
    }

    /// These two are for a route that is `direct`.
    KINEO_DETAIL_INLINE Parts get(void* owner) const {
        Parts value{};
        for (std::size_t part = 0; part < count; ++part) value[part] = fieldAt<float>(owner, parts[part].offset);
        return value;
    }

    KINEO_DETAIL_INLINE void put(void* owner, const Parts& value) const {
        if (parts[0].bytes != sizeof(float))
            return void(std::memcpy(&fieldAt<char>(owner, parts[0].offset), value.data(), parts[0].bytes));
        for (std::size_t part = 0; part < count; ++part)
            std::memcpy(&fieldAt<char>(owner, parts[part].offset), &value[part], sizeof(float));
    }

    /// Which of its parts is the same number as that of another route, under whatever name. `count` if none is.
    std::size_t partLike(const Part& other) const {
        std::size_t part = 0;
        for (; writes && part < count; ++part) {
            const Part& own = parts[part];
            const bool meet = own.offset < other.offset + other.bytes && other.offset < own.offset + own.bytes;
            if (own.pool == other.pool && (meet || (own.binding && own.binding == other.binding))) break;
        }
        return writes ? part : count;
    }

    bool overlaps(const Route& other) const {
        for (std::size_t part = 0; part < other.count; ++part) {
            if (partLike(other.parts[part]) != count) return true;
        }
        return false;
    }
};

template <class Lazy> class Routes {
public:
    Routes(Context& context, std::vector<Property>& listed)
        : table{context.share<BasicPropertyList<Lazy>>()}, context_{context}, listed_{listed} {
        rebuild();
    }

    BasicPropertyList<Lazy>& table;

    /// It lasts until a slot is added.
    const Route& operator[](Slot slot) const { return routes_[slot]; }

    std::size_t size() const { return routes_.size(); }

    /// Whether something has been bound since the routes were made.
    bool stale() const { return revision_ != table.revision(); }

    /// The slot of a property, which is added if it is new. It is `noSlot` for a name that the table lacks, and when the
    /// slots are used up.
    Slot slotOf(const Property& property) {
        for (std::size_t at = 0; at < listed_.size(); ++at) {
            if (listed_[at] == property) return static_cast<Slot>(firstListedSlot + at);
        }
        if (property.member.value == 0) {
            const std::optional<PropertyIndex> index = table.find(property.name);
            if (!index || *index < noSlot) return static_cast<Slot>(index.value_or(noSlot));
        }
        if (routes_.size() == UINT16_MAX) return noSlot;
        listed_.push_back(property);
        add(property);
        return static_cast<Slot>(routes_.size() - 1);
    }

    /// Whether a binding or a tween has named a type of component.
    bool knows(TypeId component) const {
        bool known = component == typeId<VisualOffset>();
        for (PropertyIndex index = 0; index < table.size(); ++index)
            known = known || table.binding(index).component->type == component;
        for (const Property& property : listed_) known = known || property.member.owner == component;
        return known;
    }

    /// Zeros if the component is gone. A part whose getter throws reads as in `value`.
    AnyValue read(const Route& route, Entity entity, AnyValue value = {}) const {
        void* const owner = route.find(entity);
        if (owner && !route.type->floats)
            context_.guard([&] { value = route.type->load(&fieldAt<char>(owner, route.parts[0].offset)); });
        if (!owner || !route.type->floats) return value;
        if (route.direct) return {route.get(owner)};
        for (std::size_t part = 0; part < route.count; ++part) {
            const Route::Part& each = route.parts[part];
            value.parts[part] = table.read(*each.binding, entity, each.pool->find(entity), value.parts[part]);
        }
        return value;
    }

    /// It does nothing if the component is gone.
    void write(const Route& route, Entity entity, const AnyValue& value) const {
        void* const owner = route.find(entity);
        if (!owner || route.direct) return owner ? route.put(owner, value.parts) : void();
        if (!route.type->floats)
            return void(context_.guard([&] { route.type->store(value, &fieldAt<char>(owner, route.parts[0].offset)); }));
        for (std::size_t part = 0; part < route.count; ++part)
            table.store(*route.parts[part].binding, entity, route.parts[part].pool->find(entity), value.parts[part]);
    }

    void rebuild() {
        routes_.clear();
        for (PropertyIndex target = 0; target < noSlot; ++target) addBound({target});
        routes_.emplace_back();
        addBound({0, 1}); // the position's x and y
        addBound({0, 1, static_cast<PropertyIndex>(TweenTarget::RotationZ)});
        for (const Property& property : listed_) add(property);
        revision_ = table.revision();
    }

private:
    static const ValueType* floatsType(std::size_t count) {
        return count == 1 ? &ValueCalls<std::conditional_t<std::is_void_v<Lazy>, float, Lazy>>::type
                          : &ValueCalls<std::conditional_t<std::is_void_v<Lazy>, Color, Lazy>>::type;
    }

    void add(const Property& property) {
        const Member& member = property.member;
        if (member.value == 0) {
            const std::optional<PropertyIndex> index = table.find(property.name);
            return index ? addBound({*index}) : routes_.push_back({floatsType(1), 1, true});
        }
        AnyPool* const pool = member.pool ? &member.pool(context_.registry) : context_.world.findPool(member.owner);
        Route route{member.type ? member.type : floatsType(member.parts), member.type ? 1 : member.parts,
                    member.owner != 0};
        route.direct = route.packed = route.writes && pool && route.type->small;
        for (std::uint32_t part = 0; route.writes && part < route.count; ++part)
            route.parts[part] = {pool, member.offset + 4 * part, member.type ? member.type->bytes : 4};
        if (route.writes && !pool) route.count = 1;
        routes_.push_back(route);
    }

    void addBound(std::initializer_list<PropertyIndex> indices) {
        Route route{floatsType(indices.size()), 0, true, true};
        for (const PropertyIndex index : indices) {
            const PropertyBinding& bound = table.binding(index);
            route.parts[route.count++] = {bound.component, bound.offset, bound.bytes, &bound};
            route.direct = route.direct && !bound.setter && bound.component == route.parts[0].pool;
        }
        route.packed = route.direct && route.count == 1;
        routes_.push_back(route);
    }

    Context& context_;
    std::vector<Property>& listed_;
    std::vector<Route> routes_;
    std::uint32_t revision_ = 0;
};

/// Turns both ends into plain values. `now` is the property's value.
inline void resolveEnds(const ValueType& type, Ends& ends, EndKind from, EndKind to, const AnyValue& now) {
    ends[0] = type.resolve(ends[0], from, now);
    ends[1] = type.resolve(ends[1], to, to == EndKind::Current ? now : ends[0]);
}

/// The same for an offset, whose ends count from zero.
inline void resolveOffsets(const ValueType& type, Ends& ends, EndKind from, EndKind to) {
    ends[0] = type.toOffset(ends[0], from);
    ends[1] = type.toOffset(ends[1], to);
    if (to != EndKind::Current) ends[1] = type.offsets->resolve(ends[1], to == EndKind::Minus ? EndKind::Plus : to, ends[0]);
}

/// Why a tween with these ends and options must be refused, or null.
inline const char* tweenFault(const ValueType& type, const Ends& ends, EndKind from, EndKind to, Time duration,
                              const TweenOptions& options) {
    const auto valid = [&](const AnyValue& end, EndKind kind) {
        return kind != EndKind::NotFinite && kind < EndKind::Read && type.finite(end);
    };
    if (!valid(ends[0], from) || !valid(ends[1], to)) return badValue;
    if (from == EndKind::Shortest) return "`shortest` is for `to`, not for `from`";
    if (!type.addable && options.overlap == Overlap::Add) return "Overlap::Add needs a type that has operator+";
    return timingFault(duration, options);
}

} // namespace kineo::detail::tweening
