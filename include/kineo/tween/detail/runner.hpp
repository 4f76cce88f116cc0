// Gives a lane to each node whose clock runs, and moves the lanes. Those that are alike lie in one batch, where the
// kernel gives each its progress and a short loop finishes it. A lane that would reach a border is left to the
// scheduler. Lanes are derived, and no result depends on their order.
#pragma once

#include <kineo/tween/detail/agenda.hpp>
#include <kineo/tween/detail/painter.hpp>

#include <algorithm>
#include <cstddef>
#include <forward_list>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

/// What the lanes of a batch have in common.
struct BatchKey {
    const Route* route{}; ///< Null for a timer, which counts toward the end of a delay or the next edge of a reel.
    Kind kind = Plain;
    bool adds{};
    bool scalar{};   ///< The painter finishes it: it goes through a setter, say.
    bool curved{};   ///< Its curve is not in the table.
    bool loops{};    ///< It has passes, or is mirrored.
    bool ownClock{}; ///< It follows the time of its own entity.

    bool operator==(const BatchKey&) const = default;
};

struct Batch : BatchKey {
    Index size = 0;
    std::vector<Block> blocks{};
};

/// A route of an entity that a tween needs, though it does not write there in every update.
struct Watch {
    Entity entity;
    const Route* route;

    bool operator==(const Watch&) const = default;
};

struct Lane {
    Block& block;
    Index lane;
};

KINEO_DETAIL_INLINE Lane laneOf(const Node& node) {
    return {node.batch->blocks[node.lane / laneCount], node.lane % laneCount};
}

/// A lane counts its passes from this one, which is even. That of an `Incremental` loop holds one pass only.
inline Count firstPassOfLane(const Node& node) {
    return node.loop == Incremental ? node.place.pass : node.place.pass & -passesOfLane / 2;
}

inline Place placeOf(const Node& node) {
    if (!node.batch) return node.place;
    const auto [block, lane] = laneOf(node);
    const double along = block.along[lane], length = block.length[lane];
    if (!node.batch->route)
        return {node.place.pass, node.place.elapsed + static_cast<FineTime>(along - length) * (node.backward ? -1 : 1)};
    if (node.passes == 1) return {0, static_cast<FineTime>(along)};
    const auto passes = static_cast<int>(along / length);
    return node.moved({firstPassOfLane(node) + passes}, static_cast<FineTime>(along - product(passes, length)));
}

KINEO_DETAIL_NOINLINE inline void dropLane(Node& node) {
    node.place = placeOf(node);
    const Lane to = laneOf(node);
    Block& last = node.batch->blocks[--node.batch->size / laneCount];
    const Index from = std::exchange(node.batch, nullptr)->size % laneCount;
    const auto move = [&](auto... fields) { (((to.block.*fields)[to.lane] = (last.*fields)[from]), ...); };
    move(&Block::along, &Block::limit, &Block::length, &Block::rate, &Block::style, &Block::entity, &Block::turns,
         &Block::node);
    for (const auto rows : {&Block::from, &Block::to, &Block::shape})
        setColumn(to.block.*rows, to.lane, column(last.*rows, from));
    last.node[from]->lane = node.lane;
}

/// Takes a node's lane away, and keeps its time. Do it before any change to the node, and `place` it afterwards.
KINEO_DETAIL_INLINE void lift(Node& node) {
    if (node.batch) dropLane(node);
}

template <class> struct Scheduler;

template <class Lazy> struct Runner {
    BasicContext<Lazy>& context;
    Nodes<Lazy>& nodes;
    Painter<Lazy>& painter;
    std::forward_list<Batch> batches{};
    std::vector<Entity> contested{}; ///< Their tweens may write the same float.
    std::vector<Watch> watches{};    ///< It may have more than it needs.
    NodeList opening{};              ///< The next update starts these, if they are still `Opening`.
    NodeList unshown{};              ///< What `run` leaves to the painter.
    /// A 1 at the index of each that it leaves to the scheduler. Those made in one tick so come in their order.
    std::string stopped{};
    bool anyGroup = false; ///< Some node has named a time group.

    /// For a node that is new to the engine. It must be placed next.
    void admit(Node& node) {
        if (node.writes()) nodes.of(node.entity).add(node);
        anyGroup |= !node.group.empty();
    }

    /// Moves a tween to the list of its entity that its phase calls for, and watches it if need be.
    void relist(Node& node) {
        if (!node.writes()) return;
        if (node.idle == node.inTurn()) {
            nodes.of(node.entity).remove(node);
            nodes.of(node.entity).add(node);
        }
        const Watch watch{node.entity, node.route};
        const auto end = watches.end(), recent = end - smaller(std::ssize(watches), 4); // as in a chain
        if (!node.findsOut() && std::find(recent, end, watch) == end) watches.push_back(watch);
    }

    /// Brings all that is derived into line with a live node. A reel gives its members their lanes itself.
    void place(Node& node) {
        lift(node);
        relist(node);
        if (!node.runsByItself() || !node.inTurn() || node.paused) return;
        if (node.phase == Opening) return opening.push_back(&node);
        if (!node.single()) return addTimer(node, 0);
        if (node.phase == Moving) return addLane(node, node.rate, node.backward);
        addTimer(node, node.backward ? node.place.elapsed + node.delay : -node.place.elapsed);
    }

    /// A lane that stops once its clock has counted `distance`.
    void addTimer(Node& node, FineTime distance) {
        const auto [block, lane] = newLane(node, {});
        block.along[lane] = block.length[lane] = normalRate;
        block.limit[lane] = wide(distance + normalRate);
        block.rate[lane] = narrow(node.rate);
    }

    /// The lane of a tween that moves. If it is `still`, it only holds the time, and stops in every update.
    void addLane(Node& node, unsigned rate, bool backward, bool still = false) {
        const Lineage lineage{node, node.place.pass};
        const Route& route = *node.route;
        Parts from = node.from(), to = node.to();
        if (lineage.shift != Parts{})
            context.guard([&] { from = lineage.end(node, false).parts, to = lineage.end(node, true).parts; });
        const bool plain = route.direct && (route.floats ? canMix(from, to) : !node.adds()) &&
                           (node.kind != Shaking || node.easing == Easing{});

        const auto [block, lane] = newLane(node, {&route, node.kind, node.adds(), !plain, !isTabled(node.easing),
                                                  node.loop != None || lineage.mirrored});
        setColumn(block.from, lane,
                  node.kind == Shaking  ? node.extra->shake.pattern()
                  : node.kind == OnPath ? lineage.shift
                                        : from);
        setColumn(block.to, lane, to);
        setColumn(block.shape, lane, pointsOf(node.easing));

        const auto first = firstPassOfLane(node);
        const auto passes = node.loop == Incremental ? 1 : node.passes == 0 ? passesOfLane : node.passes - first;
        const double length = block.length[lane] = wide(larger(node.length, 1));
        block.along[lane] =
            product(wide(node.place.pass - first), length) + wide(smaller(larger(node.place.elapsed, 0), node.length));
        block.limit[lane] = still ? 0 : wide(times(node.length, smaller(passes, passesOfLane)));
        block.rate[lane] = narrow(rate) * (backward ? -1.f : 1);
        block.style[lane] = styleOf(node.easing, node.loop) | unsigned{lineage.mirrored} << 26;
        if (node.kind == Springing) {
            Spring& spring = node.spring();
            spring.goTo(node.place.elapsed);
            setColumn(block.shape, lane, {spring.decay, spring.spread});
            block.turns[lane] = spring.turns;
        }
        if (node.crowded() && hasRival(node) && !std::exchange(nodes.of(node.entity).contested, true))
            contested.push_back(node.entity);
    }

    Lane newLane(Node& node, BatchKey key) {
        key.ownClock = node.single() && node.group.empty() && &node.leader() == &node;
        const auto found = std::find(batches.begin(), batches.end(), key);
        Batch& batch = found != batches.end() ? *found : batches.emplace_front(Batch{key});
        node.batch = &batch;
        node.lane = batch.size++;
        if (node.lane / laneCount == batch.blocks.size()) batch.blocks.emplace_back();
        const auto [block, lane] = laneOf(node);
        block.entity[lane] = node.entity;
        block.node[lane] = &node;
        return {block, lane};
    }

    /// Whether another tween that is under way sets one of the same floats.
    bool hasRival(const Node& node) {
        for (Node* other = nodes.of(node.entity).current; other && !node.adds(); other = other->older) {
            if (other != &node && other->underWay() && !other->adds() && node.route->overlaps(*other->route))
                return true;
        }
        return false;
    }

    KINEO_DETAIL_INLINE void stop(const Node& node) {
        for (unsigned at = 0; at < sizeof node; at += 64) prefetch<true>(&node, at);
        if (stopped.size() <= node.index) stopped.resize(nodes.taken.size());
        stopped[node.index] = 1;
    }

    void run() {
        const TimeSpans& spans = context.spans;
        for (Batch& batch : batches) {
            const bool alike = spans.uniform() && (batch.ownClock || !anyGroup);
            Lanes<double> units;
            units.fill(unitsOf(spans.usual()));
            for (Index first = 0; first < batch.size; first += laneCount) {
                Block& block = batch.blocks[first / laneCount];
                const Index count = block.count = smaller(laneCount, batch.size - first);
                for (unsigned at = 0; at < offsetof(Block, from); at += 64) prefetch(&block, sizeof(Block) + at);
                for (Index lane = 0; !alike && lane < count; ++lane)
                    units[lane] = unitsOf(batch.ownClock ? spans.of(block.entity[lane])
                                                         : Clock::of(*block.node[lane], spans).share.span);
                const LaneSet used = firstLanes(count), stops = runVectorised<advanceLanes>(block, units) & used;
                LaneSet left = batch.route && batch.route->type ? used ^ stops : 0;
                if (left && !batch.scalar) context.guard([&] { left = finish(batch, block, left, count); });
                forEachLane(stops | left, [&](Index lane) {
                    stops >> lane & 1 ? stop(*block.node[lane]) : unshown.push_back(block.node[lane]);
                });
            }
        }
    }

    /// Returns the lanes that it could not write. It may throw what the game's type does.
    LaneSet finish(const Batch& batch, const Block& block, LaneSet lanes, Index count) {
        const auto each = [&](auto visit) { forEachLane(lanes, [&](Index lane) { visit(*block.node[lane], lane); }); };
        for (unsigned at = 0; at < sizeof(Lanes<float>) * batch.route->count; at += 64) {
            prefetch(&block.from, sizeof(Block) + at);
            prefetch(&block.to, sizeof(Block) + at);
        }
        Progress progress;
        batch.loops ? runVectorised<findProgress<true>>(block, progress, batch.curved)
                    : runVectorised<findProgress<false>>(block, progress, batch.curved);

        if (batch.curved) {
            runVectorised<bend<Lanes<float>>>(block.shape, progress.height);
            each([&](Node& node, Index lane) {
                float& height = progress.height[lane];
                if (!isFinite(height)) height = painter.heightAt(node, progress.time[lane]);
            });
        }

        const Route& route = *batch.route;
        const bool queues = batch.adds || !route.writes();
        Rows values;
        if (queues) values = {};
        if (batch.kind == Springing) {
            Lanes<SpringFactors> factors;
            runVectorised<swingLanes>(block, progress, factors);
            each([&](Node& node, Index lane) {
                node.spring().now = factors[lane];
                setColumn(values, lane, node.extra->spring.value(node.from(), node.to()));
            });
        } else if (batch.kind == OnPath) {
            each([&](Node& node, Index lane) {
                setColumn(values, lane,
                          poseOnPath(node, progress.height[lane], progress.swapped[lane], column(block.from, lane)));
            });
        } else if (!route.floats) {
            route.type->mixLanes(block.from, block.to, progress, count, values);
        } else {
            for (unsigned part = 0; part < route.property.parts; ++part)
                batch.kind == Plain ? runVectorised<mixRow>(block, progress, part, values[part])
                                    : runVectorised<shakeRow>(block, progress, part, values[part]);
        }
        if (queues) return queue(block, values, lanes, batch.adds);
        return route.count == 1 && route.parts[0].bytes == sizeof(float)
                   ? write<true>(route, block, values, lanes, count)
                   : write<false>(route, block, values, lanes, count);
    }

    /// Gives the lanes' values to their offsets, or else to their callbacks. Returns the lanes that have no offset yet:
    /// the order of offsets is state, and that of lanes is not.
    KINEO_DETAIL_FLATTEN LaneSet queue(const Block& block, const Rows& values, LaneSet lanes, bool adds) {
        LaneSet left = 0;
        forEachLane(lanes, [&](Index lane) {
            Node& node = *block.node[lane];
            Offset* const offset = adds ? painter.offsets.of(node) : nullptr;
            if (adds && !offset) return void(left |= onlyLane(lane));
            (adds ? offset->amount : painter.queue(node, node.serial)).parts = column(values, lane);
        });
        return left;
    }

    /// Returns the lanes that have lost their component. No write can change the copy of the route, so it stays in
    /// registers.
    template <bool OneWord>
    static LaneSet write(const Route route, // NOLINT(performance-unnecessary-value-param)
                         const Block& block, const Rows& values, LaneSet lanes, Index count) {
        const AnyPool& pool = *route.parts[0].pool;
        if (char* owner = lanes == firstLanes(count) ? pool.findRun(block.entity.data(), count) : nullptr) {
            const auto stride = pool.stride;
            for (Index lane = 0; lane < count; ++lane, owner += stride) {
                prefetchStream(owner);
                route.put<OneWord>(owner, column(values, lane));
            }
            return 0;
        }
        for (Index lane = 0; lane < count; ++lane) {
            if (void* owner = lanes >> lane & 1 ? pool.find(block.entity[lane]) : nullptr) {
                route.put<OneWord>(owner, column(values, lane));
                lanes ^= onlyLane(lane);
            }
        }
        return lanes;
    }
};

} // namespace kineo::detail::tweening
