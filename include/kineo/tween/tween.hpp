// A tween as a component.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/ecs/detail/type_id.hpp>
#include <kineo/scene/property_access.hpp>
#include <kineo/tween/detail/any_value.hpp>
#include <kineo/tween/detail/timing.hpp>
#include <kineo/tween/options.hpp>
#include <kineo/tween/tween_value.hpp>

#include <concepts>

namespace kineo {
namespace detail {

/// A `Value` somewhere inside a component of type `Owner`.
template <class Owner, class Value> struct MemberPath { unsigned offset = 0; };

/// The time since a `BasicTween` was first stepped. It is negative before that.
struct TweenClock {
    FineTime elapsed = -1;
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
/// name. A `Vec2` may drive the x and y of a `Vec3`.
template <class Value> class TweenProperty {
    using Key = detail::tweening::PropertyKey;
    using Form = detail::tweening::Form;

public:
    constexpr TweenProperty() = default;

    constexpr TweenProperty(TweenTarget target) requires std::same_as<Value, float>
        : key{0, static_cast<unsigned>(target), Form::ByTarget} {}

    template <std::convertible_to<Name> Text>
    requires std::same_as<Value, float>
    constexpr TweenProperty(const Text& name) : key{Name{name}.hash(), 0, Form::ByName} {}

    template <class Owner, detail::DrivenBy<Value> Field>
    TweenProperty(detail::MemberPath<Owner, Field> path) : key{detail::typeId<Owner>(), path.offset, Form::ByMember} {}

    template <class Owner, detail::DrivenBy<Value> Field>
    TweenProperty(Field Owner::*field) : TweenProperty{member(field)} {}

    /// For Kineo's own code.
    Key key{0, 0, Form::ByName};

    friend void visitFields(const TweenProperty& property, auto& field) {
        auto listed = detail::tweening::Property::of<Value>(property.key);
        visitFields(listed, field);
        detail::whenRead(field, property.key,
                         [&](Key& read) { read = listed.form <= Form::ByMember ? listed : TweenProperty{}.key; });
    }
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
    detail::tweening::visitFineTime("elapsed", "elapsedFraction", tween.clock.elapsed, field);
}

} // namespace kineo
