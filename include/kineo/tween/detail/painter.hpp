// Works out the value of one single tween at any place, and writes it. It is the pure twin of the loops in runner.hpp.
#pragma once

#include <kineo/tween/detail/lanes.hpp>
#include <kineo/tween/detail/offsets.hpp>
#include <kineo/tween/detail/tree.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::detail::tweening {

/// Just before the first pass. A tween shows its start there, even if it has no length.
inline constexpr Place beforeStart{0, -1};

/// A value that waits for its callback.
struct DueValue {
    std::int64_t order; ///< Its tween's serial number or, for what a reel passes on its way, a number below zero.
    Index tween, extra;
    AnyValue value;
};

/// What the loops of a tween and of its compositions make of it, in the passes that they are in.
struct Lineage {
    Parts shift{};      ///< What the `Incremental` ones have added, as in `Increment::step`.
    unsigned leads = 0; ///< The parts in which it starts where the last pass ended.
    bool mirrored = false;
};

/// The height of a curve. A function of the game's that throws gives 0.
template <class Lazy> float heightOn(const Easing& easing, float time, BasicContext<Lazy>& context) {
    std::array<float, 1> height{time};
    if (const std::optional<CubicBezier> bezier = EasingParts::bezier(easing)) {
        bendHeights<1>({*bezier}, height);
    } else if (!context.guard([&] { height[0] = easing(time); })) {
        return 0;
    }
    return height[0];
}

/// On the way back of a ping-pong, the entity turns round.
KINEO_DETAIL_INLINE Parts poseOnPath(const Extra& extra, float height, bool swapped, const Parts& shift) {
    const PathShape::Pose pose = extra.path->poseAt(swapped ? 1 - height : height, extra.facing.face);
    return {pose.point.x + shift[0], pose.point.y + shift[1],
            extra.facing.face ? pose.angle + extra.facing.angle + (swapped ? 180.f : 0.f) : 0};
}

template <class Lazy> class Painter {
public:
    Painter(Context& context, Tree<Lazy>& tree, Routes<Lazy>& routes, Offsets<Lazy>& offsets)
        : context_{context}, tree_{tree}, routes_{routes}, offsets_{offsets} {}

    std::vector<DueValue> dueValues;
    std::size_t deliveredValues = 0; ///< How many of those the engine has taken.

    /// The type of a tween's ends.
    const ValueType& typeOf(const Node& node) const {
        return node.adds() ? *routes_[node.slot].type->offsets : *routes_[node.slot].type;
    }

    float heightAt(Index node, float time) const {
        const Extra& extra = tree_.peek(node);
        if (time == 0 || time == 1) return time;
        if (inTable(tree_[node].curve)) return tableCurve(piecesOf(tree_[node].curve), time);
        if (!extra.curve) return heightOn(extra.easing, time, context_);
        float height = 0;
        context_.guard([&] { height = customCurve(*extra.curve, time); });
        return height;
    }

    /// `pass` is the tween's own.
    Lineage lineageOf(Index index, std::int64_t pass) const {
        const Node& node = tree_[index];
        Lineage lineage;
        const auto add = [&](std::int64_t passes, const Parts& step) {
            for (std::size_t part = 0; part < step.size() && node.kind != Kind::Shake; ++part)
                lineage.shift[part] = mulAdd(static_cast<float>(passes), step[part], lineage.shift[part]);
        };
        if (node.loop == LoopMode::Incremental) {
            const Parts &from = node.from, &to = node.to;
            add(pass, typeOf(node).floats ? Parts{to[0] - from[0], to[1] - from[1], to[2] - from[2], to[3] - from[3]}
                                          : Parts{1});
        }
        std::size_t level = 0;
        for (Index at = node.parent; at != none && keepsMembers(tree_[at]); at = tree_[at].parent) {
            const Node& holder = tree_[at];
            lineage.mirrored ^= holder.loop == LoopMode::PingPong && holder.place.pass % 2 == 1;
            if (holder.loop != LoopMode::Incremental || level == tree_.peek(index).increments.size()) continue;
            const Increment& increment = tree_.peek(index).increments[level++];
            add(holder.place.pass, increment.step);
            if (holder.place.pass != 0) lineage.leads |= increment.leads;
        }
        return lineage;
    }

    static bool keepsMembers(const Node& node) { return node.is(Stays) && node.kind != Kind::Sequence; }

    /// A tween's ends, moved on by a lineage's shift. It may throw what the game's type does.
    Ends endsOf(Index node, const Parts& shift) const {
        const Ends ends = tree_.ends(node);
        if (shift == Parts{}) return ends;
        const ValueType& type = typeOf(tree_[node]);
        if (type.floats) return {type.add(ends[0], {shift}), type.add(ends[1], {shift})};
        return {type.mix(ends[0], ends[1], evenly(shift[0])), type.mix(ends[0], ends[1], evenly(shift[0] + 1))};
    }

    /// Writes what a tween shows at a place. A value for a callback is `passing` if a reel only goes by it.
    void show(Index index, Place place, bool passing = false) {
        const Node& node = tree_[index];
        if (node.slot == noSlot) return;
        const auto paint = [&] { write(index, valueAt(index, place), passing); };
        routes_[node.slot].type->floats ? paint() : void(context_.guard(paint));
    }

    void write(Index index, const AnyValue& value, bool passing = false) {
        const Node& node = tree_[index];
        const Route& route = routes_[node.slot];
        if (!route.writes)
            return queue({passing ? INT64_MIN + passings_++ : node.serial, index, node.extra, value});
        offsets_.remove(node.entity);
        if (!node.adds()) return routes_.write(route, node.entity, value);
        offsets_.obtain(node.entity, node.slot, index).amount = value;
    }

    /// A callback hears only the last of the values that its tween takes in one go.
    KINEO_DETAIL_INLINE void queue(DueValue&& due) {
        Index& at = tree_.extras[due.extra].dueAt;
        if (at >= deliveredValues && at < dueValues.size() && dueValues[at].tween == due.tween)
            return void(dueValues[at] = std::move(due));
        at = static_cast<Index>(dueValues.size());
        dueValues.push_back(std::move(due));
    }

    /// The base value of a tween's property or, if the tween adds, no offset.
    AnyValue read(Index index) {
        const Node& node = tree_[index];
        AnyValue zero;
        if (node.adds()) context_.guard([&] { zero = typeOf(node).toOffset(tree_.ends(index)[0], EndKind::Current); });
        offsets_.remove(node.entity);
        return node.adds() ? zero : routes_.read(routes_[node.slot], node.entity);
    }

    /// Works out the ends that depend on the property.
    void readEnds(Index index) {
        Node& node = tree_[index];
        Ends ends = tree_.ends(index);
        const AnyValue now = read(index);
        context_.guard([&] { resolveEnds(typeOf(node), ends, node.fromKind, node.toKind, now); });
        tree_.setEnds(index, ends);
        node.fromKind = EndKind::Read;
        node.toKind = EndKind::Given;
    }

    /// Writes what a member of a reel found before its turn or its move, moved on by any passes since.
    void putBack(Index index, AnyValue found) {
        const Node& node = tree_[index];
        const Lineage lineage = lineageOf(index, 0);
        if (!typeOf(node).floats && lineage.shift != Parts{}) return show(index, beforeStart);
        for (std::size_t part = 0; typeOf(node).floats && part < found.parts.size(); ++part)
            found.parts[part] = shifted((lineage.leads >> part & 1) != 0 ? node.from[part] : found.parts[part], lineage.shift[part]);
        write(index, found);
    }

    /// As the first pass of an `Incremental` composition ends, finds how far it has moved each float. An offset, a
    /// value and a type that is not made of floats go on by their own travel.
    void measureIncrements(Index composition) {
        leaders_.clear();
        tree_.forEach(composition, [&](Index index) {
            const Node& node = tree_[index];
            if (!node.single() || node.slot == noSlot || node.kind == Kind::Spring) return;
            std::size_t level = 0;
            for (Index at = node.parent; at != composition; at = tree_[at].parent)
                level += tree_[at].loop == LoopMode::Incremental ? 1U : 0U;
            auto& increments = tree_.extra(index).increments;
            if (level < increments.size() && !increments[level].measured) increments[level] = incrementOf(index);
        });
    }

private:
    AnyValue valueAt(Index index, Place place) const {
        const Node& node = tree_[index];
        const Extra& extra = tree_.peek(index);
        const Lineage lineage = lineageOf(index, place.pass);
        const Point point{place, node.length, node.loop, lineage.mirrored};
        if (node.kind == Kind::Path) return {poseOnPath(extra, heightAt(index, point.time), point.swapped, lineage.shift)};
        const Ends ends = endsOf(index, lineage.shift);
        if (node.kind == Kind::Spring) {
            if (point.time == 1 || node.span().timeAt(place) <= 0) return ends[point.time == 1];
            return {extra.spring.valueAt(extra.spring.after(point.along), ends[0].parts, ends[1].parts, {})};
        }
        if (node.kind == Kind::Single)
            return typeOf(node).mix(ends[point.swapped], ends[!point.swapped], evenly(heightAt(index, point.time)));
        const auto fade = [&](float time) { return heightAt(index, time); };
        return typeOf(node).mix(ends[0], ends[1], extra.shake.at(point.time, fade, {}));
    }

    Increment incrementOf(Index index) {
        const Node& node = tree_[index];
        const Route& route = routes_[node.slot];
        const Place end = node.span().moved({}, node.span().whole());
        if (!typeOf(node).floats)
            return {{lineageOf(index, end.pass).shift[0] + (goesBack(node.loop, end.pass) ? 0.f : 1.f)}, 0, true};
        const bool alone = node.adds() || !route.writes;
        const Parts now = alone ? valueAt(index, end).parts : read(index).parts;
        Increment increment{{}, 0, true};
        for (std::size_t part = 0; part < (node.kind == Kind::Path ? 2 : route.count); ++part) {
            const float* start = nullptr;
            for (std::size_t at = 0; !alone && !start && at < leaders_.size(); ++at) {
                const Node& leader = tree_[leaders_[at]];
                const Route& led = routes_[leader.slot];
                const std::size_t same = leader.entity == node.entity ? led.partLike(route.parts[part]) : led.count;
                if (same != led.count && led.type->floats) start = &leader.from[same];
            }
            if (!start && !alone) increment.leads |= static_cast<std::uint8_t>(1U << part);
            increment.step[part] = now[part] - (start ? *start : node.adds() ? 0 : node.from[part]);
        }
        if (increment.leads != 0) leaders_.push_back(index);
        return increment;
    }

    BasicContext<Lazy>& context_;
    Tree<Lazy>& tree_;
    Routes<Lazy>& routes_;
    Offsets<Lazy>& offsets_;
    std::vector<Index> leaders_; ///< The tweens that are the first of their composition to write some float.
    std::int64_t passings_ = 0;
};

} // namespace kineo::detail::tweening
