// From a tween's channel to the memory that it writes. All of it is derived, and made again after a restore or a
// `bind`.
#pragma once

#include <kineo/scene/property_access.hpp>
#include <kineo/tween/records.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace kineo::detail {

/// The lanes of a block that wait to be written to one component type: one indirect call serves them all.
struct WriteBatch {
    const ComponentAccess* component = nullptr;
    LaneSet lanes = 0;
};

/// A field of a component, or a property with a getter and a setter.
struct TweenRoute {
    WriteBatch* batch = nullptr;                ///< Set if the fast path may write here.
    const ComponentAccess* component = nullptr; ///< Null if the route leads nowhere.
    const PropertyBinding* accessors = nullptr;
    std::uint32_t offset = 0;

    static TweenRoute to(const PropertyBinding& binding) {
        return {
            .component = binding.component, .accessors = binding.setter ? &binding : nullptr, .offset = binding.offset};
    }

    void* find(EntityBits entity) const { return component ? component->find(entity) : nullptr; }

    template <class Value> Value get(void* owner) const {
        if constexpr (std::same_as<Value, float>) {
            if (accessors) return accessors->getter(owner);
        }
        return fieldAt<Value>(owner, offset);
    }

    template <class Value> void set(void* owner, const Value& value) const {
        if constexpr (std::same_as<Value, float>) {
            if (accessors) return accessors->setter(owner, value);
        }
        fieldAt<Value>(owner, offset) = value;
    }
};

template <class = void> class BasicTweenRoutes {
public:
    BasicTweenRoutes(PropertyList& properties, std::vector<TweenChannel>& channels)
        : properties_{properties}, channels_{channels} {}

    /// Call `refresh` first.
    const TweenRoute& operator[](ChannelIndex channel) const { return routes_[channel]; }

    void invalidate() { revision_ = 0; }

    void refresh() {
        if (revision_ != properties_.revision()) rebuild();
    }

    /// None for a name that the table lacks, or when the indices are used up.
    std::optional<ChannelIndex> indexOf(const TweenChannel& channel) {
        std::size_t at = 0;
        while (at < channels_.size() && channels_[at] != channel) ++at;
        if (at == channels_.size()) {
            if (channel.finder == nullptr && !properties_.indexOf(channel.name)) return std::nullopt;
            if (at == mostChannels) return std::nullopt;
            channels_.push_back(channel);
            invalidate();
        }
        return static_cast<ChannelIndex>(noChannel + 1 + at);
    }

    /// Makes the waiting writes. Returns the lanes that have lost their component.
    LaneSet flush(const FloatWrites& writes) {
        LaneSet missed = 0;
        for (const auto& batch : batches_) {
            if (batch->lanes != 0) missed |= batch->component->write(writes, std::exchange(batch->lanes, 0));
        }
        return missed;
    }

private:
    static constexpr std::size_t mostChannels = UINT16_MAX - noChannel;

    void rebuild() {
        routes_.clear();
        for (std::uint32_t target = 0; target < noChannel; ++target) add(TweenRoute::to(properties_.binding(target)));
        add({});
        for (const TweenChannel& channel : channels_) {
            if (channel.finder) {
                add({.component = &channel.finder(properties_), .offset = channel.offset});
            } else {
                const std::optional<std::uint32_t> index = properties_.indexOf(channel.name);
                add(index ? TweenRoute::to(properties_.binding(*index)) : TweenRoute{});
            }
        }
        revision_ = properties_.revision();
    }

    void add(TweenRoute route) {
        if (route.component && !route.accessors) route.batch = &batchFor(route.component);
        routes_.push_back(route);
    }

    WriteBatch& batchFor(const ComponentAccess* component) {
        for (const auto& batch : batches_) {
            if (batch->component == component) return *batch;
        }
        return *batches_.emplace_back(std::make_unique<WriteBatch>(WriteBatch{component}));
    }

    PropertyList& properties_;
    std::vector<TweenChannel>& channels_;
    std::vector<TweenRoute> routes_;
    std::vector<std::unique_ptr<WriteBatch>> batches_;
    std::uint32_t revision_ = 0;
};
using TweenRoutes = BasicTweenRoutes<>;

} // namespace kineo::detail
