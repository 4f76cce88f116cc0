// A setter may store another number than it is given: `sf::Sprite` keeps an angle of -20 as 340. A tween from `current`
// must go on from -20, so the number that was written is remembered for as long as the stored one stays the same.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/ecs/detail/context.hpp>

#include <array>

namespace kineo::detail {

struct WrappedValue {
    Name property{}; ///< Empty if the entry is free.
    float written = 0, stored = 0;
};

/// A component, which an entity gets when one of its properties is first stored wrapped.
struct WrappedValues {
    std::array<WrappedValue, 4> entries{};
};

void visitFields(const WrappedValue& value, auto& field) {
    field("property", value.property);
    field("written", value.written);
    field("stored", value.stored);
}

void visitFields(const WrappedValues& values, auto& field) {
    field("entries", values.entries);
}

class WrapMemory {
public:
    virtual ~WrapMemory() = default;

    /// What was last written, if the property still holds what that write left; otherwise `stored`.
    virtual float recall(EntityBits entity, Name property, float stored) const = 0;
    virtual void remember(EntityBits entity, const WrappedValue& value) = 0;
};

template <class AnyRegistry> class PooledWrapMemory final : public WrapMemory {
    using Entity = EntityOf<AnyRegistry>;

public:
    explicit PooledWrapMemory(Context<AnyRegistry>& context) : pool_{context.registry}, state_{context} {
        state_.template pool<WrappedValues>("WrappedValues");
    }

    float recall(EntityBits entity, Name property, float stored) const override {
        const WrappedValue* entry = find(entity, property);
        return entry && entry->stored == stored ? entry->written : stored;
    }

    /// A difference that rounding to a whole number could explain is no wrap.
    void remember(EntityBits entity, const WrappedValue& value) override {
        const bool wrapped = value.written - value.stored > 0.5f || value.stored - value.written > 0.5f;
        if (WrappedValue* known = find(entity, value.property)) {
            *known = wrapped ? value : WrappedValue{};
        } else if (wrapped) {
            if (!pool_.find(static_cast<Entity>(entity))) pool_.put(static_cast<Entity>(entity), {});
            if (WrappedValue* vacant = find(entity, Name{})) *vacant = value;
        }
    }

private:
    WrappedValue* find(EntityBits entity, Name property) const {
        if (WrappedValues* values = pool_.find(static_cast<Entity>(entity))) {
            for (WrappedValue& entry : values->entries) {
                if (entry.property == property) return &entry;
            }
        }
        return nullptr;
    }

    PoolRef<AnyRegistry, WrappedValues> pool_;
    StateList<AnyRegistry> state_;
};

} // namespace kineo::detail
