#pragma once

#include <kineo/scene/detail/hierarchy.hpp>

#include <cmath>
#include <cstdint>
#include <vector>

namespace kineo::detail {

/// Keeps a loop's jump back to its start from being interpolated. Only the floats that jump are cut, so a loop that
/// ends where it began stays smooth, and so does whatever else moves the entity.
template <class = void> class LoopSeams final : public Service {
public:
    explicit LoopSeams(Context& context) : context_{context}, table_{context.share<PropertyList>()} {}

    /// Null unless the game interpolates.
    static LoopSeams* ifNeeded(Context& context) {
        const AnyPool* starts = context.world.findPool(typeId<TickStart>());
        return starts && starts->size() != 0 ? &context.share<LoopSeams>() : nullptr;
    }

    /// A loop has wrapped, in each lap of which a number goes from `first` to `last`. Several moves of one number are
    /// noted in their order. The number is `bytes` at `offset` in the `pool`, or else lies behind a `binding`.
    void note(Entity entity, const AnyPool* pool, std::uint32_t offset, std::uint32_t bytes,
              const PropertyBinding* binding, float first, float last) {
        if (!context_.pool<TickStart>().find(entity)) return;
        const bool own = !table_.transforms.find(entity);
        for (PropertyIndex part = 0; part < transformParts; ++part) {
            const PropertyBinding& bound = table_.binding(part);
            const std::uint32_t at = own ? bound.offset : 4 * part, size = own ? bound.bytes : 4;
            const bool meets = (at < offset + bytes && offset < at + size) || (own && binding == &bound);
            if (!meets || pool != (own ? bound.component : &table_.transforms)) continue;
            Seam& seam = seams_.obtain(entity);
            if (seam.parts == 0) noted_.push_back(entity);
            if ((seam.parts >> part & 1) == 0) partOf(seam.first, part) = first;
            partOf(seam.last, part) = last;
            seam.parts |= 1U << part;
        }
    }

    /// Call it once the loops have written. The floats that jumped then count as having begun the tick where they are.
    void cut() {
        for (const Entity entity : noted_) {
            TickStart* start = context_.pool<TickStart>().find(entity);
            if (!start) continue;
            Transform now = Hierarchy{context_}.stored(entity);
            Seam& seam = *seams_.find(entity);
            seam.last.rotation = seam.first.rotation + std::remainder(seam.last.rotation - seam.first.rotation, 360.f);
            for (PropertyIndex part = 0; part < transformParts; ++part) {
                if (!(std::fabs(partOf(seam.last, part) - partOf(seam.first, part)) < unseen))
                    partOf(start->transform, part) = partOf(now, part);
            }
        }
        noted_.clear();
        seams_.clear();
    }

private:
    /// A gap that only rounding has left.
    static constexpr float unseen = 1e-3f;

    struct Seam {
        Transform first, last;
        unsigned parts = 0;
    };

    Context& context_;
    const PropertyList& table_;
    EntityMap<Seam> seams_;
    std::vector<Entity> noted_;
};

} // namespace kineo::detail
