// Works out the value of one single tween at any place, and writes it. It is the pure twin of the loops in runner.hpp.
#pragma once

#include <kineo/tween/detail/lanes.hpp>
#include <kineo/tween/detail/offsets.hpp>
#include <kineo/tween/detail/tree.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace kineo::detail::tweening {

/// Just before the first pass. A tween shows its start there, even if it has no length.
inline constexpr Place beforeStart{0, -1};

/// A value that waits for its callback.
struct DueValue {
    Count order; ///< Its tween's serial number or, for what a reel passes on its way, a number below zero.
    Node* tween;
    AnyValue value;

    bool operator<(const DueValue& other) const { return order < other.order; }
};

/// What the loops of a tween and of its compositions make of it, in the passes that they are in.
struct Lineage {
    Parts shift{};      ///< What the `Incremental` ones have added, as in `Increment::step`.
    unsigned leads = 0; ///< The parts in which it starts where the last pass ended.
    bool follows{};     ///< In one of them, an earlier tween writes its property.
    bool mirrored{};

    /// `pass` is the tween's own.
    Lineage(Node& node, Count pass) {
        if (!node.route->type) return; // a gap, which may once have had a property
        const auto add = [&](Count passes, const Increment& increment) {
            for (unsigned part = 0; part < 4 && node.kind != Shaking; ++part)
                shift[part] = mulAdd(static_cast<float>(passes), increment.step[part], shift[part]);
            if (passes != 0) leads |= increment.leads;
            follows |= increment.measured && !increment.leads;
        };
        if (node.loop == Incremental) add(pass, {node.route->floats ? difference(node.to(), node.from()) : Parts{1}});
        unsigned level = 0;
        for (Node* at = node.parent; at && at->keepsMembers(); at = at->parent) {
            mirrored ^= at->loop == PingPong && at->place.pass % 2 == 1;
            if (at->loop == Incremental && level < 4) add(at->place.pass, node.extra->increments[level++]);
        }
    }

    /// One of the tween's ends, moved on. It may throw what the game's type does.
    KINEO_DETAIL_INLINE AnyValue end(const Node& node, bool second) const {
        const Ends& ends = node.ends;
        if (shift == Parts{}) return ends[second];
        return node.route->floats ? node.type().add(ends[second], {shift})
                                  : node.type().mix(ends[0], ends[1], shift[0] + narrow(second));
    }
};

/// On the way back of a ping-pong, the entity turns round.
KINEO_DETAIL_INLINE Parts poseOnPath(const Node& node, float height, bool swapped, const Parts& shift) {
    const auto [point, angle] = shapeOf(node.extra->path)->poseAt(swapped ? 1 - height : height);
    return {point.x + shift[0], point.y + shift[1], angle + node.extra->facingAngle + (swapped ? 180.f : 0)};
}

template <class Lazy> struct Painter {
    BasicContext<Lazy>& context;
    Routes<Lazy>& routes;
    Offsets<Lazy>& offsets;
    std::vector<DueValue> dueValues{};
    Count passings = INT64_MIN;

    /// A function of the game's that throws gives 0.
    float heightAt(const Node& node, float time) const {
        if (!isInside(time) || isTabled(node.easing)) return node.easing(time);
        std::array quick{time};
        bend(std::bit_cast<std::array<decltype(quick), 4>>(pointsOf(node.easing)), quick);
        if (isFinite(quick[0])) return quick[0];
        float height = 0;
        context.guard([&] { height = node.extra->curve ? customCurve(*node.extra->curve, time) : node.easing(time); });
        return height;
    }

    /// Whether a place is the end of a tween or a shake of floats that no loop has moved.
    KINEO_DETAIL_INLINE static bool endsPlainly(const Node& node, Place place) {
        return place.elapsed >= node.length && node.kind <= Shaking && node.loop == None && !node.stays &&
               node.route->floats;
    }

    AnyValue valueAt(Node& node, Place place) const {
        if (endsPlainly(node, place)) return node.ends[node.kind == Plain];
        const Lineage lineage{node, place.pass};
        const Point point{place, node.length, node.loop, lineage.mirrored};
        if (node.kind == OnPath) return {poseOnPath(node, heightAt(node, point.time), point.swapped, lineage.shift)};
        const bool swapped = point.swapped && node.kind == Plain;
        const AnyValue from = lineage.end(node, swapped), to = lineage.end(node, !swapped);
        if (node.kind == Springing) {
            if (point.time == 1) return to;
            if (node.timeAt(place) <= 0) return from;
            Spring spring = node.extra->spring;
            spring.goTo(point.along);
            return {spring.value(from.parts, to.parts)};
        }
        const auto curve = [&](float time) { return heightAt(node, time); };
        const auto mixed = [&](unsigned axis) {
            return node.type().mix(from, to,
                                   node.kind == Plain
                                       ? curve(point.time)
                                       : swingAt(node.extra->shake.pattern(), axis, point.time, curve, {}));
        };
        AnyValue value = mixed(0);
        for (unsigned axis = 1; node.kind == Shaking && axis < node.route->count; ++axis)
            value.parts[axis] = mixed(axis).parts[axis];
        return value;
    }

    /// Writes what a tween shows at a place. A value for a callback is `passing` if a reel only goes by it.
    KINEO_DETAIL_INLINE void show(Node& node, Place place, bool passing = false) {
        const Route& route = *node.route;
        if (!endsPlainly(node, place) || !route.direct || !route.writes() || node.adds())
            return paint(node, place, passing);
        offsets.remove(node.entity);
        if (void* owner = route.ownerOf(node.entity)) route.put(owner, node.to());
    }

    KINEO_DETAIL_NOINLINE void paint(Node& node, Place place, bool passing) {
        if (node.route->type) context.guard([&] { write(node, valueAt(node, place), passing); });
    }

    void write(Node& node, const AnyValue& value, bool passing = false) {
        if (node.property.form == OfTimeScale) return routes.writeScale(*node.route, value.parts[0]);
        if (!node.writes()) return void(queue(node, passing ? ++passings : node.serial) = value);
        offsets.remove(node.entity);
        if (!node.adds()) return routes.write(*node.route, node.entity, value);
        offsets.obtain(node).amount = value;
    }

    /// The place for a tween's value. Its callback hears only the last of those that it takes in one go.
    KINEO_DETAIL_INLINE AnyValue& queue(Node& node, Count order) {
        if (node.slot >= dueValues.size() || dueValues[node.slot].tween != &node) {
            node.slot = static_cast<Index>(dueValues.size());
            dueValues.emplace_back().tween = &node;
        }
        DueValue& due = dueValues[node.slot];
        due.order = order;
        return due.value;
    }

    /// The base value of a tween's property or, if the tween adds, no offset.
    AnyValue read(const Node& node) {
        offsets.remove(node.entity);
        return node.adds() ? node.type().change(node.ends[0], node.ends[0]) : routes.read(*node.route, node.entity);
    }

    void readEnds(Node& node) {
        if (node.mustRead()) context.guard([&] { node.resolveEnds(read(node)); });
    }

    /// Writes what a member of a reel found before its turn or its move, moved on by any passes since.
    void putBack(Node& node, AnyValue found) {
        const Lineage lineage{node, 0};
        if (!node.route->floats && lineage.leads) return show(node, beforeStart);
        for (unsigned part = 0; node.route->floats && part < 4; ++part)
            found.parts[part] =
                shifted((lineage.leads >> part & 1 ? node.ends[0] : found).parts[part], lineage.shift[part]);
        context.guard([&] { write(node, found); });
    }

    /// As the first pass of an `Incremental` composition ends, finds how far it has moved each float from where the
    /// first tween of that float started.
    void measureIncrements(Node& composition) {
        NodeList leaders;
        composition.forEach([&](Node& node) {
            if (!node.route->type || node.kind == Springing) return;
            unsigned level = 0;
            for (Node* at = node.parent; at != &composition; at = at->parent) level += at->loop == Incremental;
            if (level >= 4) return;
            Increment& increment = node.edit().increments[level];
            if (increment.measured) return;
            increment = incrementOf(node, leaders);
            if (increment.leads && !node.adds()) leaders.push_back(&node);
        });
    }

    /// An offset, a value and a type that is not made of floats go on by their own travel.
    Increment incrementOf(Node& node, const NodeList& leaders) {
        const Place end = node.end();

        const bool alone = node.adds() || !node.writes();
        const Route& route = *node.route;
        const Parts reached = (alone ? valueAt(node, end) : read(node)).parts;
        unsigned led = maskOf(alone && route.floats); // the parts that it does not lead
        Parts start = node.adds() ? Parts{} : node.from();
        for (Node* leader : leaders) {
            for (unsigned part = 0; !alone && leader->entity == node.entity && part < route.count; ++part) {
                const unsigned same = leader->route->partLike(route.parts[part]);
                if (same == leader->route->count || led >> part & 1) continue;
                start[part] = leader->from()[same];
                led |= 1U << part;
            }
        }
        return {route.floats ? difference(reached, start)
                             : Parts{Lineage{node, end.pass}.shift[0] + (goesBack(node.loop, end.pass) ? 0 : 1.f)},
                ~led & (node.kind == OnPath ? 3 : (1U << route.count) - 1), true};
    }
};

} // namespace kineo::detail::tweening
