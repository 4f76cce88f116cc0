// From a tween's channel to the memory that it writes. All of it is derived, and made again after a restore or a
// `bind`.
#pragma once

#include <kineo/scene/detail/property_list.hpp>
#include <kineo/scene/property_access.hpp>
#include <kineo/tween/detail/tween_records.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace kineo::detail {

/// The index of a channel, which is added to the list if it is new. None when the indices are used up.
inline std::optional<ChannelIndex> listChannel(std::vector<TweenChannel>& channels, const TweenChannel& channel) {
    std::size_t at = 0;
    while (at < channels.size() && channels[at] != channel) ++at;
    if (at == UINT16_MAX - firstListedChannel) return std::nullopt;
    if (at == channels.size()) channels.push_back(channel);
    return static_cast<ChannelIndex>(firstListedChannel + at);
}

/// A member of a component, or up to three properties of the table.
struct TweenRoute {
    const ComponentAccess* component = nullptr; ///< Of the first part. Null if the route leads nowhere.
    std::uint32_t offset = 0, bytes = 0, parts = 0;
    bool direct = false; ///< Its parts are floats that lie side by side at `offset`, so a batch can write them.
    std::array<const PropertyBinding*, mostParts> bindings{}; ///< By part, for what is no member.

    /// The component of the first part. Null if that of any part is missing.
    void* find(EntityBits entity) const {
        for (std::size_t part = 1; part < mostParts && bindings[part]; ++part) {
            if (!bindings[part]->component->find(entity)) return nullptr;
        }
        return component ? component->find(entity) : nullptr;
    }

    /// Only of a route that is `direct`.
    KINEO_DETAIL_INLINE float& partIn(void* owner, std::uint32_t part) const {
        return fieldAt<float>(owner, offset + part * std::uint32_t{sizeof(float)});
    }

    /// The name of the component for which `find` gave null.
    std::string_view missingName(EntityBits entity) const {
        for (std::size_t part = 1; part < mostParts && bindings[part]; ++part) {
            if (!bindings[part]->component->find(entity)) return bindings[part]->component->name;
        }
        return component ? component->name : "the property is not bound here";
    }

    /// Whether a part of this route and a part of another are the same number, under whatever names.
    bool overlaps(std::size_t part, const TweenRoute& other, std::size_t otherPart) const {
        const Extent mine = extentOf(part), theirs = other.extentOf(otherPart);
        if (mine.bytes == 0 || theirs.bytes == 0) return bindings[part] && bindings[part] == other.bindings[otherPart];
        return mine.component == theirs.component && mine.offset < theirs.offset + theirs.bytes &&
               theirs.offset < mine.offset + mine.bytes;
    }

    /// A bit for each part of this route that `other` writes too. A boxed member counts as one part.
    unsigned sharedParts(const TweenRoute& other) const {
        unsigned shared = 0;
        for (std::size_t part = 0; part < parts || part == 0; ++part) {
            for (std::size_t otherPart = 0; otherPart < other.parts || otherPart == 0; ++otherPart)
                shared |= overlaps(part, other, otherPart) ? 1U << part : 0;
        }
        return shared;
    }

    struct Extent {
        const ComponentAccess* component;
        std::uint32_t offset, bytes; ///< No bytes if it lies behind the game's own calls.
    };

    Extent extentOf(std::size_t part) const {
        if (const PropertyBinding* bound = bindings[part]) return {bound->component, bound->offset, bound->bytes};
        if (parts == 0) return {component, offset, bytes};
        return {component, static_cast<std::uint32_t>(offset + part * sizeof(float)), sizeof(float)};
    }
};

/// A route on one entity.
struct TweenTargetRef {
    const TweenRoute& route;
    EntityBits entity;
    void* owner; ///< Null for a gap or a value, and when the component is gone.

    /// For a member that is not made of floats.
    void* field() const { return &fieldAt<char>(owner, route.offset); }
};

template <class = void> class BasicTweenRoutes {
public:
    BasicTweenRoutes(PropertyList& list, std::vector<TweenChannel>& channels) : properties{list}, channels_{channels} {}

    PropertyList& properties;

    /// Call `refresh` first.
    const TweenRoute& operator[](ChannelIndex channel) const { return routes_[channel]; }

    /// By channel, for `FloatWrites`.
    const FloatField* fields() const { return fields_.data(); }

    TweenTargetRef locate(ChannelIndex channel, EntityBits entity) const {
        return {routes_[channel], entity, routes_[channel].find(entity)};
    }

    void invalidate() {
        revision_ = 0;
        routes_.clear();
    }

    void refresh() {
        if (revision_ != properties.revision()) rebuild();
    }

    /// Adds the channel if it is new, which moves the routes. None when the indices are used up.
    std::optional<ChannelIndex> indexOf(const TweenChannel& channel) {
        const std::optional<ChannelIndex> index = listChannel(channels_, channel);
        if (index && *index >= routes_.size()) rebuild();
        return index;
    }

    /// None too for a name that the table lacks.
    std::optional<ChannelIndex> indexOf(Name name) {
        const std::optional<std::uint32_t> index = properties.indexOf(name);
        if (!index) return std::nullopt;
        return *index < noChannel ? static_cast<ChannelIndex>(*index) : indexOf(TweenChannel{.name = name});
    }

    /// A part whose getter throws reads as in `unknown`.
    KINEO_DETAIL_INLINE Parts read(const TweenTargetRef& target, Parts unknown = {}) const {
        const TweenRoute& route = target.route;
        for (std::uint32_t part = 0; part < route.parts; ++part) {
            unknown[part] = route.direct ? route.partIn(target.owner, part)
                                         : properties.read(*route.bindings[part], target.entity, ownerOf(target, part),
                                                           unknown[part]);
        }
        return unknown;
    }

    KINEO_DETAIL_INLINE void write(const TweenTargetRef& target, const Parts& value) const {
        const TweenRoute& route = target.route;
        for (std::uint32_t part = 0; part < route.parts; ++part) {
            if (route.direct) {
                route.partIn(target.owner, part) = value[part];
            } else {
                properties.store(*route.bindings[part], target.entity, ownerOf(target, part), value[part]);
            }
        }
    }

private:
    static void* ownerOf(const TweenTargetRef& target, std::uint32_t part) {
        const ComponentAccess* component = target.route.bindings[part]->component;
        return component == target.route.component ? target.owner : component->find(target.entity);
    }

    void rebuild() {
        routes_.clear();
        fields_.clear();
        for (std::uint32_t target = 0; target < noChannel; ++target) addProperty(target);
        add({});
        const auto bound = [&](TweenTarget target) { return &properties.binding(static_cast<std::uint32_t>(target)); };
        const PropertyBinding *x = bound(TweenTarget::PositionX), *y = bound(TweenTarget::PositionY);
        add({.component = x->component, .parts = 2, .bindings = {x, y}});
        add({.component = x->component, .parts = 3, .bindings = {x, y, bound(TweenTarget::RotationZ)}});
        for (const TweenChannel& channel : channels_) {
            if (channel.finder) {
                add({&channel.finder(properties), channel.offset, channel.bytes, channel.parts, channel.parts != 0});
            } else if (const std::optional<std::uint32_t> index = properties.indexOf(channel.name)) {
                addProperty(*index);
            } else {
                add({});
            }
        }
        revision_ = properties.revision();
    }

    void addProperty(std::uint32_t index) {
        const PropertyBinding& bound = properties.binding(index);
        add({bound.component, bound.offset, bound.bytes, 1, !bound.setter, {&bound}});
    }

    void add(const TweenRoute& route) {
        routes_.push_back(route);
        fields_.push_back({route.offset, route.parts});
    }

    std::vector<TweenChannel>& channels_;
    std::vector<TweenRoute> routes_;
    std::vector<FloatField> fields_;
    std::uint32_t revision_ = 0;
};
using TweenRoutes = BasicTweenRoutes<>;

/// The lanes of a block, sorted by the component that they write to, so that one indirect call serves each type.
class LaneBatches {
public:
    /// `channels` must be valid in `lanes`.
    LaneBatches(const TweenRoutes& routes, const Lanes<EntityBits>& entities, const Lanes<ChannelIndex>& channels,
                LaneSet lanes)
        : entities_{entities}, channels_{channels}, fields_{routes.fields()} {
        ChannelIndex differences = 0;
        for (const ChannelIndex channel : channels) differences |= static_cast<ChannelIndex>(channel ^ channels[0]);
        oneChannel_ = differences == 0;
        while (lanes != 0) {
            const ChannelIndex channel = channels[lowestLane(lanes)];
            const LaneSet same = oneChannel_ ? lanes : lanes & lanesWhere<ChannelIndex>(channels, UINT16_MAX, channel);
            lanes &= ~same;
            if (routes[channel].direct) {
                add(routes[channel], same);
            } else {
                (channel != noChannel ? indirect : unrouted) |= same;
            }
        }
    }

    LaneSet indirect = 0;    ///< The lanes that have a property which no batch can write.
    LaneSet unrouted = 0;    ///< Those that have none.
    std::uint32_t parts = 1; ///< The most that any of the others has.

    /// Those of `lanes` that have lost their component.
    LaneSet missing(LaneSet lanes) const {
        LaneSet missed = 0;
        for (std::size_t index = 0; index < count_; ++index) {
            const Batch& batch = batches_[index];
            if ((batch.lanes & lanes) != 0) missed |= batch.component->missing(entities_, batch.lanes & lanes);
        }
        return missed;
    }

    /// Writes those of `lanes` that are in a batch. Returns the ones that have lost their component.
    LaneSet write(const LaneValues& values, LaneSet lanes) const {
        LaneSet missed = 0;
        for (std::size_t index = 0; index < count_; ++index) {
            const ComponentAccess& component = *batches_[index].component;
            const LaneSet due = batches_[index].lanes & lanes;
            if (due == allLanes && oneChannel_ && component.writeNeighbours(entities_, fields_[channels_[0]], values))
                break;
            if (due != 0) missed |= component.write({entities_, channels_, fields_, values}, due);
        }
        return missed;
    }

private:
    struct Batch {
        const ComponentAccess* component;
        LaneSet lanes;
    };

    void add(const TweenRoute& route, LaneSet lanes) {
        std::size_t index = 0;
        while (index < count_ && batches_[index].component != route.component) ++index;
        if (index == count_) batches_[count_++] = {route.component, 0};
        batches_[index].lanes |= lanes;
        if (route.parts > parts) parts = route.parts;
    }

    const Lanes<EntityBits>& entities_;
    const Lanes<ChannelIndex>& channels_;
    const FloatField* fields_;
    Lanes<Batch> batches_;
    std::size_t count_ = 0;
    bool oneChannel_ = false;
};

} // namespace kineo::detail
