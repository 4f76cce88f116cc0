// How a property is reached, with the types of the registry and the component erased.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/name.hpp>
#include <kineo/ecs/detail/type_id.hpp>
#include <kineo/ecs/entity.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo {

/// The built-in properties. Each is another way to say a name such as "Transform.position.x", and can be rebound.
enum class TweenTarget : std::uint8_t {
    PositionX,
    PositionY,
    PositionZ,
    ScaleX,
    ScaleY,
    RotationZ,
    ColorR,
    ColorG,
    ColorB,
    ColorA,
    SizeX,
    SizeY,
    CameraOrthoSize,
};

namespace detail {

/// By `TweenTarget`, which is also their order in every table.
inline constexpr std::array<std::string_view, 13> targetNames{
    "Transform.position.x", "Transform.position.y", "Transform.position.z", "Transform.scale.x", "Transform.scale.y",
    "Transform.rotation",   "Sprite.color.r",       "Sprite.color.g",       "Sprite.color.b",    "Sprite.color.a",
    "Sprite.size.x",        "Sprite.size.y",        "Camera.orthoSize"};

/// A `TweenTarget` or any text.
struct PropertyLabel {
    constexpr PropertyLabel(TweenTarget target)
        : text{static_cast<std::size_t>(target) < targetNames.size() ? targetNames[static_cast<std::size_t>(target)]
                                                                     : std::string_view{}} {}
    template <std::convertible_to<std::string_view> Text> constexpr PropertyLabel(const Text& name) : text{name} {}

    std::string_view text;
};

template <class... Path> struct PathEnd {};
template <class Member, class Owner> struct PathEnd<Member Owner::*> { using Type = Member; };
template <class Member, class Owner, class Next, class Inner, class... Rest>
requires std::is_base_of_v<Inner, Member>
struct PathEnd<Member Owner::*, Next Inner::*, Rest...> : PathEnd<Next Inner::*, Rest...> {
};

/// The type at the end of a path of member pointers.
template <class... Path> using MemberAt = typename PathEnd<Path...>::Type;

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::is_const_v<T>;
template <class... Path>
concept NumberPath = Number<MemberAt<Path...>>;

template <class Owner, class Fallback> using OwnerOr = std::conditional_t<std::is_void_v<Owner>, Fallback, Owner>;

/// How many bytes into a `T` a path of member pointers ends.
template <class T, class... Path> std::uint32_t offsetOf(Path... path) {
    union Unbuilt {
        Unbuilt() : nothing{} {}
        ~Unbuilt() {} // NOLINT(modernize-use-equals-default): `T` may have a destructor
        char nothing;
        T object;
    } probe;
    const void* field = std::addressof((probe.object.*....*path));
    return static_cast<std::uint32_t>(static_cast<const char*>(field) - &probe.nothing);
}

template <class Value> Value& fieldAt(void* owner, std::uint32_t offset) {
    return *static_cast<Value*>(static_cast<void*>(static_cast<char*>(owner) + offset));
}

/// Integers round, halves away from zero, and clamp to their type. NaN gives them 0.
template <Number To> constexpr To toNumber(double value) {
    using Limits = std::numeric_limits<To>;
    if constexpr (std::is_floating_point_v<To>) {
        return static_cast<To>(value);
    } else if constexpr (std::is_same_v<To, bool>) {
        return value >= 0.5;
    } else {
        if (value >= static_cast<double>((Limits::max)())) return (Limits::max)();
        if (!(value > static_cast<double>(Limits::lowest()))) return value == value ? Limits::lowest() : To{};
        const auto whole = static_cast<To>(value);
        const double rest = value - static_cast<double>(whole);
        return rest >= 0.5 ? static_cast<To>(whole + 1) : rest <= -0.5 ? static_cast<To>(whole - 1) : whole;
    }
}

/// Floats are written in batches of up to 64, one in each lane. A `LaneSet` has a bit for each.
inline constexpr std::size_t laneCount = 64;
template <class T> using Lanes = std::array<T, laneCount>;
using LaneSet = std::uint64_t;

struct FloatWrites {
    const Lanes<EntityBits>& entities;
    const Lanes<std::uint32_t>& offsets;
    const Lanes<float>& values;
};

template <class = void> class BasicPropertyList;
using PropertyList = BasicPropertyList<>;

/// The components of one type in one registry.
class ComponentAccess {
public:
    /// Gives the access to the same type in another table.
    using Finder = const ComponentAccess& (*)(PropertyList&);

    ComponentAccess(TypeId id, std::string_view spelling, Finder seek) : type{id}, name{spelling}, finder{seek} {}
    ComponentAccess(const ComponentAccess&) = delete;
    ComponentAccess& operator=(const ComponentAccess&) = delete;
    virtual ~ComponentAccess() = default;

    /// Null if the entity is gone or has no such component.
    virtual void* find(EntityBits entity) const = 0;

    /// Writes these lanes, from the lowest up. Returns those whose component is missing.
    virtual LaneSet write(const FloatWrites& writes, LaneSet lanes) const = 0;

    /// Writes every lane at one offset, with no look-ups, if the entities lie side by side in the pool in this order.
    virtual bool writeNeighbours(const Lanes<EntityBits>& entities, std::uint32_t offset,
                                 const Lanes<float>& values) const = 0;

    const TypeId type;
    const std::string_view name;
    const Finder finder;
};

/// A field at `offset` in a component, unless it has a getter and a setter.
struct PropertyBinding {
    const ComponentAccess* component = nullptr;
    std::uint32_t offset = 0;
    std::function<float(void*)> getter{};
    std::function<void(void*, float)> setter{};

    float get(void* owner) const { return getter ? getter(owner) : fieldAt<float>(owner, offset); }

    void set(void* owner, float value) const {
        if (setter) return setter(owner, value);
        fieldAt<float>(owner, offset) = value;
    }
};

/// The part of a property table that does not depend on the registry's type.
template <class> class BasicPropertyList {
public:
    BasicPropertyList() = default;
    BasicPropertyList(const BasicPropertyList&) = delete;
    BasicPropertyList& operator=(const BasicPropertyList&) = delete;
    ~BasicPropertyList() = default;

    std::size_t size() const { return bindings_.size(); }
    const std::vector<std::string>& names() const { return names_; }

    /// The reference lasts as long as the list.
    const PropertyBinding& binding(std::uint32_t index) const { return *bindings_[index]; }

    /// Rises with each binding.
    std::uint32_t revision() const { return revision_; }

    std::optional<std::uint32_t> indexOf(Name name) const {
        const auto entry = indices_.find(name);
        return entry == indices_.end() ? std::nullopt : std::optional{entry->second};
    }

    /// Null if no binding or tween has named the type.
    const ComponentAccess* component(TypeId type) const {
        for (const std::unique_ptr<ComponentAccess>& known : components_) {
            if (known->type == type) return known.get();
        }
        return nullptr;
    }

protected:
    const ComponentAccess& addComponent(std::unique_ptr<ComponentAccess> added) {
        return *components_.emplace_back(std::move(added));
    }

    void put(Name name, std::string_view text, PropertyBinding&& bound) {
        const auto [entry, added] = indices_.try_emplace(name, static_cast<std::uint32_t>(size()));
        if (added) {
            names_.emplace_back(text);
            bindings_.push_back(std::make_unique<PropertyBinding>());
        }
        *bindings_[entry->second] = std::move(bound);
        ++revision_;
    }

private:
    std::vector<std::unique_ptr<ComponentAccess>> components_;
    std::vector<std::unique_ptr<PropertyBinding>> bindings_;
    std::vector<std::string> names_;
    std::unordered_map<Name, std::uint32_t> indices_;
    std::uint32_t revision_ = 0;
};

struct PropertyBackdoor;

} // namespace detail
} // namespace kineo
