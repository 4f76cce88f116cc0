// A tween as a component.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/ecs/detail/type_id.hpp>
#include <kineo/scene/property_access.hpp>
#include <kineo/tween/detail/timing.hpp>
#include <kineo/tween/options.hpp>
#include <kineo/tween/tween_value.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace kineo {
namespace detail {

class PropertyFinder;

/// A `Value` somewhere inside a component of type `Owner`.
template <class Owner, class Value> struct MemberPath { std::uint32_t offset = 0; };

/// The time since a `BasicTween` was first stepped.
struct TweenClock {
    FineTime elapsed = noTime;
};

} // namespace detail

/// A member of a member, to any depth: `member(&Body::velocity, &Vec2::x)`. For an inherited member, name the component
/// too: `member<Derived>(&Base::heat)`.
template <class Owner = void, class Base, class First, class... Path>
detail::MemberPath<detail::OwnerOr<Owner, Base>, detail::MemberAt<First Base::*, Path...>> member(First Base::*first,
                                                                                                  Path... path) {
    return {detail::offsetOf<detail::OwnerOr<Owner, Base>>(first, path...)};
}

/// What a `BasicTween` drives: a member pointer or a `member` path, or, for floats, a `TweenTarget` or a property's
/// name.
template <class Value> class TweenProperty {
public:
    constexpr TweenProperty() = default;

    constexpr TweenProperty(TweenTarget target) requires std::same_as<Value, float>
        : place_{static_cast<std::uint32_t>(target)}, form_{Form::Target} {}

    template <std::convertible_to<Name> Text>
    requires std::same_as<Value, float>
    constexpr TweenProperty(const Text& name) : name_{name} {}

    template <class Owner>
    TweenProperty(detail::MemberPath<Owner, Value> path)
        : type_{detail::typeId<Owner>()}, place_{path.offset}, form_{Form::Member} {}

    template <class Owner> TweenProperty(Value Owner::*field) : TweenProperty{member(field)} {}

    /// A member's type and offset differ between compilers, and stay out of the checksum.
    friend void visitFields(const TweenProperty& property, auto& field) {
        if (property.form_ == Form::Target) field("", property.place_);
        if (property.form_ == Form::Named) field("", property.name_);
    }

private:
    friend class detail::PropertyFinder;
    enum class Form : std::uint8_t { Named, Target, Member };

    union {
        Name name_{};
        detail::TypeId type_;
    };
    std::uint32_t place_ = 0; ///< The target, or the member's offset.
    Form form_ = Form::Named;
};

/// Drives a property of the entity that holds it, and is removed when it ends. Its members may be written at any time.
/// For a `Value` other than float, or a member of the game's own component, call `TweenSystem::declare` once.
template <Tweenable Value> struct BasicTween {
    TweenProperty<Value> target{};
    TweenValue<Value> from{}, to{};
    Time duration{};
    TweenOptions options{};
    bool enabled = true; ///< False freezes it.
    detail::TweenClock clock{};
};

using Tween = BasicTween<float>;

template <class Value> void visitFields(const BasicTween<Value>& tween, auto& field) {
    field("target", tween.target);
    field("from", tween.from);
    field("to", tween.to);
    field("duration", tween.duration);
    field("options", tween.options);
    field("enabled", tween.enabled);
    field("elapsed", tween.clock.elapsed);
}

} // namespace kineo
