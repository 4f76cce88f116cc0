// A tween as a component.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/ecs/detail/type_id.hpp>
#include <kineo/scene/property_access.hpp>
#include <kineo/tween/detail/member_ref.hpp>
#include <kineo/tween/detail/timing.hpp>
#include <kineo/tween/options.hpp>
#include <kineo/tween/tween_value.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace kineo {
namespace detail {

struct TweenPropertyParts;

/// A `Value` somewhere inside a component of type `Owner`.
template <class Owner, class Value> struct MemberPath { std::uint32_t offset = 0; };

/// By `TweenTarget`.
inline constexpr std::array<Name, targetNames.size()> targetHashes = [] {
    std::array<Name, targetNames.size()> names;
    for (std::size_t index = 0; index < names.size(); ++index) names[index] = targetNames[index];
    return names;
}();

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
        : name_{nameOf(target)}, place_{static_cast<std::uint32_t>(target)}, form_{Form::Target} {}

    template <std::convertible_to<Name> Text>
    requires std::same_as<Value, float>
    constexpr TweenProperty(const Text& name) : name_{name} {}

    template <class Owner>
    TweenProperty(detail::MemberPath<Owner, Value> path)
        : type_{detail::typeId<Owner>()}, place_{path.offset}, form_{Form::Member} {}

    template <class Owner> TweenProperty(Value Owner::*field) : TweenProperty{member(field)} {}

    /// A member's type and offset differ between compilers, and stay out of the checksum.
    friend void visitFields(const TweenProperty& property, auto& field) {
        bool isMember = property.form_ == Form::Member;
        field("isMember", isMember);
        if (isMember) {
            detail::MemberRef member{property.form_ == Form::Member ? property.type_ : 0, detail::typeId<Value>(),
                                     property.place_};
            detail::visitMember(member, field);
            detail::whenRead(field, property, [&](TweenProperty& read) { read = memberAt(member); });
        } else {
            field("name", property.name_);
        }
    }

private:
    friend struct detail::TweenPropertyParts;
    enum class Form : std::uint8_t { Named, Target, Member };

    static TweenProperty memberAt(const detail::MemberRef& member) {
        TweenProperty property;
        property.type_ = member.owner;
        property.place_ = member.offset;
        property.form_ = Form::Member;
        return property;
    }

    static constexpr Name nameOf(TweenTarget target) {
        const auto index = static_cast<std::size_t>(target);
        return index < detail::targetHashes.size() ? detail::targetHashes[index] : Name{};
    }

    union {
        Name name_{};
        detail::TypeId type_;
    };
    std::uint32_t place_ = 0; ///< The target, or the member's offset.
    Form form_ = Form::Named;
};

namespace detail {

/// Takes a `TweenProperty` apart.
struct TweenPropertyParts {
    template <class Value> static bool isMember(const TweenProperty<Value>& property) {
        return property.form_ == TweenProperty<Value>::Form::Member;
    }
    template <class Value> static bool isTarget(const TweenProperty<Value>& property) {
        return property.form_ == TweenProperty<Value>::Form::Target;
    }

    /// Only of what is no member.
    template <class Value> static Name name(const TweenProperty<Value>& property) { return property.name_; }

    /// Only of a member: the type of its component.
    template <class Value> static TypeId owner(const TweenProperty<Value>& property) { return property.type_; }

    /// The `TweenTarget`, or a member's offset.
    template <class Value> static std::uint32_t place(const TweenProperty<Value>& property) { return property.place_; }
};

} // namespace detail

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
    detail::visitFineTime("elapsed", "elapsedFraction", tween.clock.elapsed, field);
}

} // namespace kineo
