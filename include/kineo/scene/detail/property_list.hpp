// The part of a property table that does not depend on the registry's type.
#pragma once

#include <kineo/core/name.hpp>
#include <kineo/ecs/detail/reporter.hpp>
#include <kineo/scene/detail/component_access.hpp>
#include <kineo/scene/detail/wrapped_values.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::detail {

/// A float at `offset` in a component, or else a number that is reached through a getter and a setter.
struct PropertyBinding {
    const ComponentAccess* component = nullptr;
    std::uint32_t offset = 0;
    std::uint32_t bytes = 0; ///< The size of the member at `offset`. It is 0 behind the game's own calls.
    std::function<float(void*)> getter{};
    std::function<void(void*, float)> setter{};
    Name name{};
};

/// Keeps offsets, such as shakes, on top of the base values of properties.
class OffsetKeeper {
public:
    virtual ~OffsetKeeper() = default;

    /// Takes an entity's offsets off, which leaves its base values. False if it had none on.
    virtual bool remove(EntityBits entity) = 0;
    virtual void putBack() = 0;
};

/// In all these calls, `owner` is the entity's component, as `binding.component->find` gives it.
template <class> class BasicPropertyList {
public:
    explicit BasicPropertyList(Reporter& reporter) : reporter_{reporter} {}
    BasicPropertyList(const BasicPropertyList&) = delete;
    BasicPropertyList& operator=(const BasicPropertyList&) = delete;
    ~BasicPropertyList() = default;

    std::size_t size() const { return bindings_.size(); }
    const std::vector<std::string>& names() const { return names_; }

    /// The reference lasts as long as the list, and follows a later `bind` of the same name.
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

    /// Sets a property's base value. Its offsets stay on top.
    KINEO_DETAIL_INLINE void write(const PropertyBinding& bound, EntityBits entity, void* owner, float value) const {
        if (offsets || bound.setter) [[unlikely]]
            return writeUnderOffsets(bound, entity, owner, value);
        fieldAt<float>(owner, bound.offset) = value;
    }

    /// Writes a property with no regard to offsets.
    void store(const PropertyBinding& bound, EntityBits entity, void* owner, float value) const {
        if (!bound.setter) return void(fieldAt<float>(owner, bound.offset) = value);
        if (bound.bytes != 0) return bound.setter(owner, value);
        const Call call{reporter_};
        reporter_.guard([&] {
            bound.setter(owner, value);
            wraps_->remember(entity, {bound.name, value, bound.getter(owner)});
        });
    }

    /// A property as it was last written, even if it is stored wrapped. It is `unknown` if its getter throws.
    float read(const PropertyBinding& bound, EntityBits entity, void* owner, float unknown) const {
        if (bound.bytes != 0) return stored(bound, owner);
        reporter_.guard([&] { unknown = wraps_->recall(entity, bound.name, bound.getter(owner)); });
        return unknown;
    }

    /// A property as its component has it.
    static float stored(const PropertyBinding& bound, void* owner) {
        return bound.getter ? bound.getter(owner) : fieldAt<float>(owner, bound.offset);
    }

    OffsetKeeper* offsets = nullptr; ///< Set only while there are offsets.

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
        bound.name = name;
        *bindings_[entry->second] = std::move(bound);
        ++revision_;
    }

    /// Call it before binding the game's own getter and setter.
    template <class AnyRegistry> void rememberWraps(Context<AnyRegistry>& context) {
        if (!wraps_) wraps_ = std::make_unique<PooledWrapMemory<AnyRegistry>>(context);
    }

private:
    KINEO_DETAIL_NOINLINE void writeUnderOffsets(const PropertyBinding& bound, EntityBits entity, void* owner,
                                                 float value) const {
        const Call call{reporter_};
        OffsetKeeper* const keeper = offsets && offsets->remove(entity) ? offsets : nullptr;
        store(bound, entity, owner, value);
        if (keeper) keeper->putBack();
    }

    Reporter& reporter_;
    std::vector<std::unique_ptr<ComponentAccess>> components_;
    std::vector<std::unique_ptr<PropertyBinding>> bindings_;
    std::vector<std::string> names_;
    std::unordered_map<Name, std::uint32_t> indices_;
    std::unique_ptr<WrapMemory> wraps_;
    std::uint32_t revision_ = 0;
};

} // namespace kineo::detail
