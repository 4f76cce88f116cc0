// The property table: the named numbers that tweens and timelines read and write.
#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/components.hpp>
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

/// A property's place in its table. It survives `bind`, but depends on the order of binding: keep it out of checksums.
using PropertyIndex = std::uint32_t;

/// The properties of one registry, from `Systems::properties()`. It starts with the `TweenTarget`s, "Sprite.pivot.x",
/// "Sprite.pivot.y" and "Sprite.zIndex". Bindings are set-up, not state: a restore leaves them alone.
template <SupportedRegistry AnyRegistry> class BasicPropertyTable : detail::PropertyList {
    using Entity = EntityOf<AnyRegistry>;

public:
    explicit BasicPropertyTable(detail::Context<AnyRegistry>& context) : context_{context} {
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
    }

    /// Adds a property, or points a known one elsewhere: `bind(TweenTarget::PositionX, &Body::at, &Vec2::x)`. The path
    /// ends at any number; integers round and clamp. For an inherited member, name the component: `bind<Derived>(...)`.
    template <class Owner = void, class Base, class Member, class... Path>
    requires detail::NumberPath<Member Base::*, Path...>
    bool bind(detail::PropertyLabel name, Member Base::*member, Path... path) {
        using T = detail::OwnerOr<Owner, Base>;
        using Field = detail::MemberAt<Member Base::*, Path...>;
        const std::uint32_t offset = detail::offsetOf<T>(member, path...);
        if constexpr (std::same_as<Field, float>) {
            return add(name.text, {.component = &access<T>(), .offset = offset});
        } else {
            return bind<T>(
                name, [offset](T& owner) { return static_cast<float>(detail::fieldAt<Field>(&owner, offset)); },
                [offset](T& owner, float value) {
                    detail::fieldAt<Field>(&owner, offset) = detail::toNumber<Field>(static_cast<double>(value));
                });
        }
    }

    /// The same through calls: `bind<Dial>("Dial.angle", &Dial::getAngle, &Dial::setAngle)`. They run in the middle of
    /// a pass, so they must touch nothing but the component.
    template <class T, std::invocable<T&> Getter, std::invocable<T&, float> Setter>
    bool bind(detail::PropertyLabel name, Getter getter, Setter setter) {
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
        return owner ? std::optional{binding(index).get(owner)} : std::nullopt;
    }

    /// False if the entity is gone or lacks the component.
    bool set(PropertyIndex index, Entity entity, float value) const {
        void* owner = ownerOf(index, entity);
        if (owner) binding(index).set(owner, value);
        return owner != nullptr;
    }

private:
    friend struct detail::PropertyBackdoor;

    template <class T> class Access final : public detail::ComponentAccess {
    public:
        explicit Access(AnyRegistry& registry)
            : ComponentAccess{detail::typeId<T>(), detail::typeName<T>(), &accessIn<T>}, pool_{registry} {}

        void* find(detail::EntityBits entity) const override { return pool_.find(static_cast<Entity>(entity)); }

        detail::LaneSet write(const detail::FloatWrites& batch, detail::LaneSet lanes) const override {
            const detail::FloatWrites writes = batch;
            detail::LaneSet missed = 0;
            for (const detail::PoolRef<AnyRegistry, T> pool = pool_; lanes != 0; lanes &= lanes - 1) {
                const auto lane = static_cast<unsigned>(std::countr_zero(lanes));
                if (T* owner = pool.find(static_cast<Entity>(writes.entities[lane]))) [[likely]] {
                    detail::fieldAt<float>(owner, writes.offsets[lane]) = writes.values[lane];
                } else {
                    missed |= detail::LaneSet{1} << lane;
                }
            }
            return missed;
        }

        bool writeNeighbours(const detail::Lanes<detail::EntityBits>& entities, std::uint32_t offset,
                             const detail::Lanes<float>& values) const override {
            const std::size_t first = placeOfLeader(static_cast<Entity>(entities.front()));
            const std::size_t last = first + detail::laneCount - 1;
            if (last >= pool_.size() || pool_.entityAt(last) != static_cast<Entity>(entities.back())) return false;
            detail::EntityBits strangers = 0;
            for (std::size_t lane = 0; lane < detail::laneCount; ++lane) {
                strangers |= static_cast<detail::EntityBits>(pool_.entityAt(first + lane)) ^ entities[lane];
            }
            if (strangers != 0) return false;
            nextPlace_ = last + 1;
            detail::prefetchStreamBytes(&pool_.entityAt(first), detail::laneCount * sizeof(Entity));
            KINEO_DETAIL_UNROLL
            for (std::size_t lane = 0; lane < detail::laneCount; ++lane) {
                float& field = detail::fieldAt<float>(&pool_.at(first + lane), offset);
                field = values[lane];
                detail::prefetchStream(&field);
            }
            return true;
        }

    private:
        /// The pool's size if it is absent. Runs mostly follow one another, and a look-up would miss the cache.
        std::size_t placeOfLeader(Entity leader) const {
            if (nextPlace_ < pool_.size() && pool_.entityAt(nextPlace_) == leader) return nextPlace_;
            return pool_.find(leader) ? pool_.placeOf(leader) : pool_.size();
        }

        detail::PoolRef<AnyRegistry, T> pool_;
        mutable std::size_t nextPlace_ = 0; ///< Only a guess: just past the last run that was written.
    };

    template <class T> const detail::ComponentAccess& access() {
        if (const detail::ComponentAccess* known = component(detail::typeId<T>())) return *known;
        return addComponent(std::make_unique<Access<T>>(context_.registry));
    }

    template <class T> static const detail::ComponentAccess& accessIn(detail::PropertyList& list) {
        return static_cast<BasicPropertyTable&>(list).template access<T>();
    }

    /// A size that is unset reads as the frame's own. A size of nothing is stored as -0, since +0 means unset.
    void bindSize(TweenTarget target, float Vec2::*axis) {
        bind<Sprite>(
            target,
            [axis](const Sprite& sprite) {
                if (std::bit_cast<std::uint32_t>(sprite.size.*axis) != 0) return sprite.size.*axis;
                const Vec2 art{static_cast<float>(sprite.rect.width), static_cast<float>(sprite.rect.height)};
                return sprite.sourceSize.*axis != 0 ? sprite.sourceSize.*axis : art.*axis;
            },
            [axis](Sprite& sprite, float size) { sprite.size.*axis = size == 0 ? -0.f : size; });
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
        return index < size() ? binding(index).component->find(static_cast<detail::EntityBits>(entity)) : nullptr;
    }

    detail::Context<AnyRegistry>& context_;
};

using PropertyTable = BasicPropertyTable<Registry>;

namespace detail {

/// What tweens need of a table beyond its public calls.
struct PropertyBackdoor {
    template <class Table> static PropertyList& list(Table& table) { return table; }
    /// The complaint for a name that `find` does not know, which points to the likely typo.
    template <class Table> static std::string unknown(const Table& table, Name name) {
        return table.context_.names->unknown("property", name, table.names());
    }
    template <class T, class Table> static const ComponentAccess& access(Table& table) {
        return table.template access<T>();
    }
};

} // namespace detail
} // namespace kineo
