// The property table: the named numbers that tweens and timelines read and write.
#pragma once

#include <kineo/scene/detail/binding.hpp>
#include <kineo/scene/detail/member_path.hpp>
#include <kineo/scene/property_access.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kineo {
namespace detail {

/// A float at `offset` in a component, or else a number that is reached through a getter and a setter.
struct PropertyBinding {
    AnyPool* component = nullptr;
    std::uint32_t offset = 0;
    std::uint32_t bytes = 0; ///< The size of the member at `offset`. It is 0 behind the game's own calls.
    std::function<float(void*)> getter{};
    std::function<void(void*, float)> setter{};
    Name name{};

    /// The binding of a number of any type.
    template <Number Field> static PropertyBinding of(AnyPool& pool, std::uint32_t at) {
        if constexpr (std::same_as<Field, float>) {
            return {&pool, at, sizeof(Field)};
        } else {
            return {&pool, at, sizeof(Field),
                    [at](void* owner) { return static_cast<float>(fieldAt<Field>(owner, at)); },
                    [at](void* owner, float value) {
                        fieldAt<Field>(owner, at) = toNumber<Field>(static_cast<double>(value));
                    }};
        }
    }
};

} // namespace detail

/// A property's place in its table. It survives `bind`, but depends on the order of binding: keep it out of checksums.
using PropertyIndex = std::uint32_t;

/// The calls of `BasicPropertyTable` that do not depend on the registry.
template <class Engine> class PropertyCalls : protected detail::System {
public:
    /// None if nothing is bound to the name.
    std::optional<PropertyIndex> find(Name name) const;

    /// Every property's name, by index.
    const std::vector<std::string>& names() const;

    /// None if the entity is gone or lacks the component.
    std::optional<float> get(PropertyIndex index, AnyEntity entity) const;

    /// Sets the base value, so a shake stays on top of it. False if the entity is gone or lacks the component.
    bool set(PropertyIndex index, AnyEntity entity, float value) const;

protected:
    explicit PropertyCalls(const detail::Binding& binding) : detail::System{binding} {}

    bool add(std::string_view name, detail::PropertyBinding binding);

private:
    Engine& engine() const { return engineAs<Engine>(); }
};

/// The properties of one registry, from `Systems::properties()`. It starts with the `TweenTarget`s, "Sprite.pivot.x",
/// "Sprite.pivot.y", "Sprite.zIndex" and "Flash.amount". Bindings are set-up, not state: a restore leaves them alone.
template <SupportedRegistry AnyRegistry> class BasicPropertyTable : public PropertyCalls<detail::PropertyList> {
public:
    explicit BasicPropertyTable(AnyRegistry& registry) : PropertyCalls{detail::bindTo(registry)}, registry_{registry} {}

    /// Adds a property, or points a known one elsewhere: `bind(TweenTarget::PositionX, &Body::at, &Vec2::x)`. The path
    /// ends at any number; integers round and clamp. For an inherited member, name the component: `bind<Derived>(...)`.
    template <class Owner = void, class Base, class Member, class... Path>
    requires detail::NumberPath<Member Base::*, Path...>
    bool bind(detail::PropertyLabel name, Member Base::*member, Path... path) {
        using T = detail::OwnerOr<Owner, Base>;
        using Field = detail::MemberAt<Member Base::*, Path...>;
        return add(name.text, detail::PropertyBinding::of<Field>(pool<T>(), detail::offsetOf<T>(member, path...)));
    }

    /// The same through calls: `bind<Dial>("Dial.angle", &Dial::getAngle, &Dial::setAngle)`. They run in the middle of
    /// an update, so they must touch nothing but the component.
    template <class T, std::invocable<T&> Getter, std::invocable<T&, float> Setter>
    bool bind(detail::PropertyLabel name, Getter getter, Setter setter) {
        return add(
            name.text,
            {.component = &pool<T>(),
             .getter = [getter](void* at) { return static_cast<float>(std::invoke(getter, *static_cast<T*>(at))); },
             .setter = [setter](void* at, float value) { std::invoke(setter, *static_cast<T*>(at), value); }});
    }

private:
    template <class T> detail::AnyPool& pool() const {
        return detail::Adapter<AnyRegistry>::template pool<T>(registry_);
    }

    AnyRegistry& registry_;
};

using PropertyTable = BasicPropertyTable<Registry>;

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/scene/detail/property_list.hpp>
#endif
