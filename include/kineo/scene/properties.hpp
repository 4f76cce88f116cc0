// The property table: the named numbers that tweens and timelines read and write.
#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/appearance.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/scene/detail/property_list.hpp>
#include <kineo/scene/property_access.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {
struct PropertyTableAccess;
}

/// A property's place in its table. It survives `bind`, but depends on the order of binding: keep it out of checksums.
using PropertyIndex = std::uint32_t;

/// The properties of one registry, from `Systems::properties()`. It starts with the `TweenTarget`s, "Sprite.pivot.x",
/// "Sprite.pivot.y", "Sprite.zIndex" and "Flash.amount". Bindings are set-up, not state: a restore leaves them alone.
template <SupportedRegistry AnyRegistry> class BasicPropertyTable : detail::PropertyList {
    using Entity = EntityOf<AnyRegistry>;

public:
    explicit BasicPropertyTable(detail::Context<AnyRegistry>& context)
        : detail::PropertyList{context}, context_{context} {
        bind(TweenTarget::PositionX, &Transform::position, &Vec3::x);
        bind(TweenTarget::PositionY, &Transform::position, &Vec3::y);
        bind(TweenTarget::PositionZ, &Transform::position, &Vec3::z);
        bind(TweenTarget::ScaleX, &Transform::scale, &Vec2::x);
        bind(TweenTarget::ScaleY, &Transform::scale, &Vec2::y);
        bind(TweenTarget::RotationZ, &Transform::rotation);
        bind(TweenTarget::ColorR, &Sprite::color, &Color::r);
        bind(TweenTarget::ColorG, &Sprite::color, &Color::g);
        bind(TweenTarget::ColorB, &Sprite::color, &Color::b);
        bind(TweenTarget::ColorA, &Sprite::color, &Color::a);
        bindSize(TweenTarget::SizeX, &Vec2::x);
        bindSize(TweenTarget::SizeY, &Vec2::y);
        bind(TweenTarget::CameraOrthoSize, &Camera::orthoSize);
        bind("Sprite.pivot.x", &Sprite::pivot, &Vec2::x);
        bind("Sprite.pivot.y", &Sprite::pivot, &Vec2::y);
        bind("Sprite.zIndex", &Sprite::zIndex);
        bind("Flash.amount", &Flash::amount);
    }

    /// Adds a property, or points a known one elsewhere: `bind(TweenTarget::PositionX, &Body::at, &Vec2::x)`. The path
    /// ends at any number; integers round and clamp. For an inherited member, name the component: `bind<Derived>(...)`.
    template <class Owner = void, class Base, class Member, class... Path>
    requires detail::NumberPath<Member Base::*, Path...>
    bool bind(detail::PropertyLabel name, Member Base::*member, Path... path) {
        using T = detail::OwnerOr<Owner, Base>;
        using Field = detail::MemberAt<Member Base::*, Path...>;
        const std::uint32_t offset = detail::offsetOf<T>(member, path...);
        detail::PropertyBinding bound{.component = &access<T>(), .offset = offset, .bytes = sizeof(Field)};
        if constexpr (!std::same_as<Field, float>) {
            bound.getter = [offset](void* owner) { return static_cast<float>(detail::fieldAt<Field>(owner, offset)); };
            bound.setter = [offset](void* owner, float value) {
                detail::fieldAt<Field>(owner, offset) = detail::toNumber<Field>(static_cast<double>(value));
            };
        }
        return add(name.text, std::move(bound));
    }

    /// The same through calls: `bind<Dial>("Dial.angle", &Dial::getAngle, &Dial::setAngle)`. They run in the middle of
    /// an update, so they must touch nothing but the component.
    template <class T, std::invocable<T&> Getter, std::invocable<T&, float> Setter>
    bool bind(detail::PropertyLabel name, Getter getter, Setter setter) {
        rememberWraps(context_);
        return add(
            name.text,
            {.component = &access<T>(),
             .getter = [getter](void* at) { return static_cast<float>(std::invoke(getter, *static_cast<T*>(at))); },
             .setter = [setter](void* at, float value) { std::invoke(setter, *static_cast<T*>(at), value); }});
    }

    /// None if nothing is bound to the name.
    std::optional<PropertyIndex> find(Name name) const { return indexOf(name); }

    /// Every property's name, by index.
    using detail::PropertyList::names;

    /// None if the entity is gone or lacks the component.
    std::optional<float> get(PropertyIndex index, Entity entity) const {
        void* owner = ownerOf(index, entity);
        return owner ? std::optional{stored(binding(index), owner)} : std::nullopt;
    }

    /// Sets the base value, so a shake stays on top of it. False if the entity is gone or lacks the component.
    bool set(PropertyIndex index, Entity entity, float value) const {
        void* owner = ownerOf(index, entity);
        if (owner) write(binding(index), detail::bitsOf(entity), owner, value);
        return owner != nullptr;
    }

private:
    friend struct detail::PropertyTableAccess;

    template <class T> const detail::ComponentAccess& access() {
        context_.checkRegistry();
        if (const detail::ComponentAccess* known = component(detail::typeId<T>())) return *known;
        return addComponent(detail::makeUniqueAs<detail::ComponentAccess, detail::PoolAccess<AnyRegistry, T>>(
            context_.registry, &accessIn<T>));
    }

    template <class T> static const detail::ComponentAccess& accessIn(detail::PropertyList& list) {
        return static_cast<BasicPropertyTable&>(list).template access<T>();
    }

    /// A size that is unset reads as the frame's own. A size of nothing is stored as -0, since +0 means unset.
    void bindSize(TweenTarget target, float Vec2::*axis) {
        const auto get = [axis](void* owner) {
            const Sprite& sprite = *static_cast<const Sprite*>(owner);
            if (std::bit_cast<std::uint32_t>(sprite.size.*axis) != 0) return sprite.size.*axis;
            const Vec2 art{static_cast<float>(sprite.rect.width), static_cast<float>(sprite.rect.height)};
            return sprite.sourceSize.*axis != 0 ? sprite.sourceSize.*axis : art.*axis;
        };
        const auto set = [axis](void* owner, float size) {
            static_cast<Sprite*>(owner)->size.*axis = size == 0 ? -0.f : size;
        };
        add(detail::PropertyLabel{target}.text,
            {&access<Sprite>(), detail::offsetOf<Sprite>(&Sprite::size, axis), sizeof(float), get, set});
    }

    bool add(std::string_view name, detail::PropertyBinding bound) {
        if (name.empty()) return context_.report("bind: a property needs a name");
        if (const std::optional<std::string> clash = context_.names->clash(name)) {
            return context_.report("bind: " + *clash);
        }
        put(context_.names->add(name), name, std::move(bound));
        return true;
    }

    void* ownerOf(PropertyIndex index, Entity entity) const {
        context_.checkRegistry();
        return index < size() ? binding(index).component->find(detail::bitsOf(entity)) : nullptr;
    }

    detail::Context<AnyRegistry>& context_;
};

using PropertyTable = BasicPropertyTable<Registry>;

namespace detail {

/// What tweens and timelines need of a table beyond its public calls.
struct PropertyTableAccess {
    template <class Table> static PropertyList& list(Table& table) { return table; }
    /// The complaint for a name that `find` does not know, which points to the likely typo.
    template <class Table> static std::string unknown(const Table& table, Name name) {
        return table.context_.names->unknown("property", name, table.names());
    }
    /// The `ComponentAccess::Finder` of a `T`.
    template <class Table, class T> static constexpr ComponentAccess::Finder finder = &Table::template accessIn<T>;
    template <class T, class Table> static const ComponentAccess& access(Table& table) {
        return table.template access<T>();
    }
};

} // namespace detail
} // namespace kineo
