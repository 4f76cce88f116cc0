// The engine of the property table.
#pragma once

#include <kineo/core/detail/text.hpp>
#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/detail/scene_links.hpp>
#include <kineo/scene/properties.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {

/// Keeps offsets, such as shakes, on top of the base values of properties.
class OffsetKeeper {
public:
    /// Takes an entity's offsets off, which leaves its base values. False if it had none on.
    virtual bool remove(Entity entity) = 0;
    virtual void putBack() = 0;

protected:
    ~OffsetKeeper() = default;
};

/// A setter may store another number than it is given: `sf::Sprite` keeps an angle of -20 as 340. A tween from
/// `current` must go on from -20, so the number that was written is remembered for as long as the stored one stays the
/// same.
struct WrappedValue {
    Name property{}; ///< Empty if the entry is free.
    float written = 0, stored = 0;

    friend void visitFields(const WrappedValue& value, auto& field) {
        field("property", value.property);
        field("written", value.written);
        field("stored", value.stored);
    }
};

/// A component, which an entity gets when one of its properties is first stored wrapped.
struct WrappedValues {
    std::array<WrappedValue, 4> entries{};

    friend void visitFields(const WrappedValues& values, auto& field) { field("entries", values.entries); }
};

/// In all these calls, `owner` is the entity's component, as `binding.component->find` gives it.
template <class> class BasicPropertyList final : public Service {
public:
    explicit BasicPropertyList(Context& context) : transforms{context.pool<Transform>().any()}, context_{context} {
        AnyPool& sprites = context.pool<Sprite>().any();
        const auto addFloats = [&](AnyPool& pool, std::uint32_t offset, std::uint32_t count) {
            for (std::uint32_t part = 0; part < count; ++part)
                add(targetNames[size()], PropertyBinding::of<float>(pool, offset + 4 * part));
        };
        addFloats(transforms, offsetof(Transform, position), transformParts); // the scale and the rotation follow
        addFloats(sprites, offsetof(Sprite, color), 4);
        addSize(sprites, &Vec2::x);
        addSize(sprites, &Vec2::y);
        addFloats(context.pool<Camera>().any(), offsetof(Camera, orthoSize), 1);
        add("Sprite.pivot.x", PropertyBinding::of<float>(sprites, offsetOf<Sprite>(&Sprite::pivot, &Vec2::x)));
        add("Sprite.pivot.y", PropertyBinding::of<float>(sprites, offsetOf<Sprite>(&Sprite::pivot, &Vec2::y)));
        add("Sprite.zIndex", PropertyBinding::of<int>(sprites, offsetof(Sprite, zIndex)));
        add("Flash.amount", PropertyBinding::of<float>(context.pool<Flash>().any(), offsetof(Flash, amount)));
    }

    std::size_t size() const { return bindings_.size(); }
    const Texts& names() const { return names_; }

    /// The reference lasts as long as the list, and follows a later `add` of the same name.
    const PropertyBinding& binding(PropertyIndex index) const { return *bindings_[index]; }

    /// Rises with each binding.
    std::uint32_t revision() const { return revision_; }

    std::optional<PropertyIndex> find(Name name) const {
        const auto entry = indices_.find(name);
        return entry == indices_.end() ? std::nullopt : std::optional{entry->second};
    }

    /// The complaint for a name that `find` does not know, which points to the likely typo.
    std::string unknown(Name name) const { return context_.names->unknown("property", name, names_); }

    bool add(std::string_view text, PropertyBinding bound) {
        if (text.empty()) return context_.report("bind: a property needs a name");
        if (const auto clash = context_.names->addAll({text})) return context_.report("bind: " + *clash);
        const auto [entry, added] = indices_.try_emplace(bound.name = text, static_cast<PropertyIndex>(size()));
        if (added) {
            names_.emplace_back(text);
            bindings_.push_back(std::make_unique<PropertyBinding>());
        }
        if (entry->second < transformParts && bound.component != &transforms)
            context_.share<SceneLinks>().rebound = this;
        *bindings_[entry->second] = std::move(bound);
        ++revision_;
        return true;
    }

    /// Null if the index is no property, or if the entity is gone or lacks the component.
    void* ownerOf(PropertyIndex index, Entity entity) const {
        return index < size() ? binding(index).component->find(entity) : nullptr;
    }

    /// `write`, with the component looked up. False if there is none.
    bool set(PropertyIndex index, Entity entity, float value) const {
        void* owner = ownerOf(index, entity);
        if (owner) write(binding(index), entity, owner, value);
        return owner != nullptr;
    }

    /// Sets a property's base value. Its offsets stay on top.
    KINEO_DETAIL_INLINE void write(const PropertyBinding& bound, Entity entity, void* owner, float value) const {
        if (offsets || bound.setter) [[unlikely]]
            return writeUnderOffsets(bound, entity, owner, value);
        fieldAt<float>(owner, bound.offset) = value;
    }

    /// Writes a property with no regard to offsets.
    void store(const PropertyBinding& bound, Entity entity, void* owner, float value) const {
        if (!bound.setter) return void(fieldAt<float>(owner, bound.offset) = value);
        if (bound.bytes != 0) return bound.setter(owner, value);
        context_.guard([&] {
            bound.setter(owner, value);
            rememberWrap(entity, {bound.name, value, bound.getter(owner)});
        });
    }

    /// A property as it was last written, even if it is stored wrapped. It is `fallback` if its getter throws.
    float read(const PropertyBinding& bound, Entity entity, void* owner, float fallback) const {
        if (bound.bytes != 0) return stored(bound, owner);
        context_.guard([&] { fallback = bound.getter(owner); });
        const WrappedValue* wrap = findWrap(entity, bound.name);
        return wrap && wrap->stored == fallback ? wrap->written : fallback;
    }

    /// A property as its component has it.
    static float stored(const PropertyBinding& bound, void* owner) {
        return bound.getter ? bound.getter(owner) : fieldAt<float>(owner, bound.offset);
    }

    AnyPool& transforms;
    OffsetKeeper* offsets = nullptr; ///< Set only while there are offsets.

private:
    /// A size that is unset reads as the frame's own. A size of nothing is stored as -0, since +0 means unset.
    void addSize(AnyPool& sprites, float Vec2::*axis) {
        const auto get = [axis](void* owner) {
            const Sprite& sprite = *static_cast<const Sprite*>(owner);
            if (std::bit_cast<std::uint32_t>(sprite.size.*axis) != 0) return sprite.size.*axis;
            const Vec2 art = vec2Of(sprite.rect.width, sprite.rect.height);
            return sprite.sourceSize.*axis != 0 ? sprite.sourceSize.*axis : art.*axis;
        };
        const auto put = [axis](void* owner, float length) {
            static_cast<Sprite*>(owner)->size.*axis = length == 0 ? -0.f : length;
        };
        add(targetNames[size()], {&sprites, offsetOf<Sprite>(&Sprite::size, axis), sizeof(float), get, put});
    }

    KINEO_DETAIL_NOINLINE void writeUnderOffsets(const PropertyBinding& bound, Entity entity, void* owner,
                                                 float value) const {
        const Call call{context_};
        OffsetKeeper* const keeper = offsets && offsets->remove(entity) ? offsets : nullptr;
        store(bound, entity, owner, value);
        if (keeper) keeper->putBack();
    }

    WrappedValue* findWrap(Entity entity, Name property) const {
        if (WrappedValues* values = context_.pool<WrappedValues>().find(entity)) {
            for (WrappedValue& entry : values->entries) {
                if (entry.property == property) return &entry;
            }
        }
        return nullptr;
    }

    /// A difference that rounding to a whole number could explain is no wrap.
    void rememberWrap(Entity entity, const WrappedValue& value) const {
        const bool wrapped = value.written - value.stored > 0.5f || value.stored - value.written > 0.5f;
        if (WrappedValue* known = findWrap(entity, value.property)) {
            *known = wrapped ? value : WrappedValue{};
        } else if (wrapped) {
            context_.pool<WrappedValues>().obtain(entity);
            if (WrappedValue* vacant = findWrap(entity, Name{})) *vacant = value;
        }
    }

    Context& context_;
    std::vector<std::unique_ptr<PropertyBinding>> bindings_;
    Texts names_;
    std::unordered_map<Name, PropertyIndex> indices_;
    std::uint32_t revision_ = 0;
};

} // namespace detail

template <class Engine> std::optional<PropertyIndex> PropertyCalls<Engine>::find(Name name) const {
    return engine().find(name);
}

template <class Engine> const std::vector<std::string>& PropertyCalls<Engine>::names() const {
    return engine().names();
}

template <class Engine> std::optional<float> PropertyCalls<Engine>::get(PropertyIndex index, AnyEntity entity) const {
    void* owner = engine().ownerOf(index, entity);
    return owner ? std::optional{Engine::stored(engine().binding(index), owner)} : std::nullopt;
}

template <class Engine> bool PropertyCalls<Engine>::set(PropertyIndex index, AnyEntity entity, float value) const {
    return engine().set(index, entity, value);
}

template <class Engine> bool PropertyCalls<Engine>::add(std::string_view name, detail::PropertyBinding binding) {
    return engine().add(name, std::move(binding));
}

} // namespace kineo
