#pragma once

#include <kineo/ecs/adapter.hpp>
#include <kineo/scene/components.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <tuple>
#include <vector>

namespace kineo::detail {

/// The sprites of a registry, from back to front.
class DrawList {
public:
    struct Parts {
        const Sprite* sprite = nullptr;
        const Transform* transform = nullptr;

        bool operator==(const Parts&) const = default;
    };

    /// Lists each entity that has a `Transform`, once for each of `Layers` that it has.
    template <class... Layers, class AnyRegistry> void gather(AnyRegistry& registry) {
        ++gathers_;
        Progress progress;
        std::uint32_t layer = 0;
        (add<Layers>(registry, layer++, progress), ...);
        if (!progress.changed && progress.count == items_.size()) return;
        items_.resize(progress.count);
        arrange();
    }

    /// Valid while the registry is as it was gathered.
    std::span<const Parts> ordered() const { return ordered_; }

    /// How many gathers had to sort.
    std::size_t sorts() const { return sorts_; }

private:
    struct Item {
        int zIndex = 0;
        float z = 0;
        std::uint64_t arrival = 0;
        std::uint32_t entity = 0, layer = 0;
        Parts parts;

        bool operator==(const Item&) const = default;

        /// No two are equal, and a place in a pool has no part in it: pools reorder when a component is removed.
        bool operator<(const Item& other) const {
            return std::tie(zIndex, z, arrival, entity, layer) <
                   std::tie(other.zIndex, other.z, other.arrival, other.entity, other.layer);
        }
    };

    /// The gather that first met an entity. It puts a new entity in front, though its index may be an old one.
    struct Arrival {
        std::uint64_t gather = 0;
        std::uint32_t version = 0;
    };

    struct Progress {
        std::size_t count = 0;
        bool changed = false;
    };

    /// Checks the pool against the last gather's items, in one pass that writes only where they differ.
    template <class Layer, class AnyRegistry> void add(AnyRegistry& registry, std::uint32_t layer, Progress& progress) {
        const PoolRef<AnyRegistry, Layer> sprites{registry};
        const PoolRef<AnyRegistry, Transform> transforms{registry};
        for (std::size_t place = 0; place < sprites.size(); ++place) {
            const EntityOf<AnyRegistry> entity = sprites.entityAt(place);
            const Transform* transform = transforms.find(entity);
            if (transform == nullptr) continue;
            const Sprite& sprite = sprites.at(place);
            const std::uint32_t index = Adapter<AnyRegistry>::index(entity);
            const float z = std::isnan(transform->position.z) ? 0 : transform->position.z;
            const std::uint64_t arrival = arrivalOf(index, Adapter<AnyRegistry>::version(entity));
            const Item item{sprite.zIndex, z, arrival, index, layer, {&sprite, transform}};
            if (progress.count == items_.size()) items_.emplace_back();
            if (Item& known = items_[progress.count++]; known != item) {
                known = item;
                progress.changed = true;
            }
        }
    }

    void arrange() {
        if (order_.size() != items_.size()) {
            order_.resize(items_.size());
            std::iota(order_.begin(), order_.end(), 0U);
        }
        const auto behind = [this](std::uint32_t a, std::uint32_t b) { return items_[a] < items_[b]; };
        if (!std::is_sorted(order_.begin(), order_.end(), behind)) {
            std::sort(order_.begin(), order_.end(), behind);
            ++sorts_;
        }
        ordered_.clear();
        for (const std::uint32_t item : order_) ordered_.push_back(items_[item].parts);
    }

    std::uint64_t arrivalOf(std::uint32_t index, std::uint32_t version) {
        if (index >= arrivals_.size()) arrivals_.resize(std::size_t{index} + 1);
        Arrival& arrival = arrivals_[index];
        if (arrival.gather == 0 || arrival.version != version) arrival = {gathers_, version};
        return arrival.gather;
    }

    std::vector<Item> items_;          ///< In the order of the pools.
    std::vector<std::uint32_t> order_; ///< Places in `items_`, kept from one gather to the next.
    std::vector<Parts> ordered_;
    std::vector<Arrival> arrivals_; ///< By entity index.
    std::uint64_t gathers_ = 0;
    std::size_t sorts_ = 0;
};

} // namespace kineo::detail
