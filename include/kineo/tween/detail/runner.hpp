// Gives a lane to each node whose clock runs, and moves the lanes. Those that are alike lie in one batch, where the
// kernel gives each its progress and a short loop finishes it. A lane that would reach a border is left to the
// scheduler. Lanes are derived, and no result depends on their order.
#pragma once

#include <kineo/tween/detail/agenda.hpp>
#include <kineo/tween/detail/painter.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

struct Batch {
    struct Key {
        const Route* route; ///< Null for a timer, which counts toward the end of a delay or the next edge of a reel.
        Kind kind = Plain;
        bool adds = false;
        bool scalar = false;   ///< The painter finishes it: it goes through a setter, say.
        bool curved = false;   ///< Its curve is not in the table.
        bool loops = false;    ///< It has passes, or is mirrored.
        bool ownClock = false; ///< It follows the time of its own entity.

        bool operator==(const Key&) const = default;
    };

    Key key;
    Index size = 0;
    std::vector<Block> blocks{};
};

/// A route of an entity that a tween needs, though it does not write there in every update.
struct Watch {
    Entity entity;
    const Route* route;

    bool operator==(const Watch&) const = default;
};

inline Block& blockOf(const Node& node) {
    return node.batch->blocks[node.lane / laneCount];
}

/// A lane counts its passes from this one, which is even. That of an `Incremental` loop holds one pass only.
inline Count firstPassOfLane(const Node& node) {
    return node.loop == Incremental ? node.place.pass : node.place.pass & -passesOfLane / 2;
}

inline Place placeOf(const Node& node) {
    if (!node.batch) return node.place;
    const double along = blockOf(node).along[node.lane % laneCount],
                 length = blockOf(node).length[node.lane % laneCount];
    if (!node.batch->key.route)
        return {node.place.pass,
                node.place.elapsed + static_cast<FineTime>(node.is(Backward) ? length - along : along - length)};
    const double passes = static_cast<int>(along / length);
    return node.span.moved({firstPassOfLane(node) + static_cast<int>(passes)},
                           static_cast<FineTime>(along - product(passes, length)));
}

/// Takes a node's lane away, and keeps its time. Do it before any change to the node, and `place` it afterwards.
inline void lift(Node& node) {
    if (!node.batch) return;
    node.place = placeOf(node);
    Block &to = blockOf(node), &last = node.batch->blocks[--node.batch->size / laneCount];
    const Index lane = node.lane % laneCount, from = std::exchange(node.batch, nullptr)->size % laneCount;
    const auto move = [&](auto... fields) { (((to.*fields)[lane] = (last.*fields)[from]), ...); };
    move(&Block::along, &Block::limit, &Block::length, &Block::rate, &Block::style, &Block::entity, &Block::from,
         &Block::to, &Block::node, &Block::ends);
    to.node[lane]->lane = node.lane;
}

template <class Lazy> struct Runner {
    BasicContext<Lazy>& context;
    Painter<Lazy>& painter;
    std::vector<std::unique_ptr<Batch>> batches{};
    std::vector<EntityTweens> lists{}; ///< By entity index.
    std::vector<Entity> contested{};   ///< Their tweens may write the same float.
    std::vector<Watch> watches{};      ///< It may have more than it needs.
    NodeList opening{};                ///< The next update starts these, if they are still `Opening`.
    NodeList stopped{}, unshown{};     ///< What `run` leaves to the scheduler and to the painter.
    bool anyGroup = false;             ///< Some node has named a time group.

    KINEO_DETAIL_INLINE EntityTweens& listOf(Entity entity) {
        while (lists.size() <= indexOf(entity)) lists.emplace_back();
        return lists[indexOf(entity)];
    }

    /// For a node that is new to the engine. It must be placed next.
    void admit(Node& node) {
        if (node.writes()) listOf(node.entity).add(node);
        anyGroup = anyGroup || !node.extra->group.empty();
    }

    /// Moves a tween to the list of its entity that its phase calls for, and watches it if need be.
    void relist(Node& node) {
        if (!node.writes()) return;
        if (node.idle == node.inTurn()) {
            listOf(node.entity).remove(node);
            listOf(node.entity).add(node);
        }
        const Watch watch{node.entity, node.route};
        bool seen = node.findsOut();
        for (auto at = watches.size(); !seen && at > 0 && at + 4 > watches.size(); --at)
            seen = watches[at - 1] == watch; // as in a chain
        if (!seen) watches.push_back(watch);
    }

    /// Brings all that is derived into line with a live node. A reel gives its members their lanes itself.
    void place(Node& node) {
        lift(node);
        relist(node);
        if (!node.runsByItself() || !node.inTurn() || node.is(Paused)) return;
        if (node.phase == Opening) return opening.push_back(&node);
        if (!node.single()) return addTimer(node, 0);
        if (node.phase == Moving) return addLane(node, node.rate, node.is(Backward));
        addTimer(node, node.is(Backward) ? node.place.elapsed + node.extra->delay : -node.place.elapsed);
    }

    /// A lane that stops once its clock has counted `distance`.
    void addTimer(Node& node, FineTime distance) {
        const auto [block, lane] = newLane(node, {nullptr});
        block.along[lane] = block.length[lane] = normalRate;
        block.limit[lane] = static_cast<double>(distance + normalRate);
        block.rate[lane] = static_cast<float>(node.rate);
    }

    /// The lane of a tween that moves. If it is `still`, it only holds the time, and stops in every update.
    void addLane(Node& node, unsigned rate, bool backward, bool still = false) {
        const Lineage lineage{node, node.place.pass};
        const Route& route = *node.route;
        SmallEnds ends{node.from(), node.to()};
        if (lineage.shift != Parts{})
            context.guard([&] { ends = {lineage.end(node, false).parts, lineage.end(node, true).parts}; });
        if (node.kind == OnPath) ends[0] = lineage.shift;
        bool plain = !route.type ||
                     (route.direct && (route.type->floats ? allFinite(difference(ends[1], ends[0])) : !node.adds()));
        if (node.kind == Shaking) {
            plain = plain && node.easing == Easing{};
            ends[0] = pack(node.extra->shake).parts;
        }
        const auto [block, lane] = newLane(node, {&route, node.kind, node.adds(), !plain, !isTabled(node.easing),
                                                  node.loop != None || lineage.mirrored});

        const auto first = firstPassOfLane(node);
        const auto passes = node.loop == Incremental ? 1
                            : node.span.passes == 0  ? passesOfLane
                                                     : node.span.passes - first;
        const double length = block.length[lane] = static_cast<double>(greater(node.span.length, 1));
        block.along[lane] = product(static_cast<double>(node.place.pass - first), length) +
                            static_cast<double>(lesser(greater(node.place.elapsed, 0), node.span.length));
        block.limit[lane] = still ? 0 : static_cast<double>(times(node.span.length, lesser(passes, passesOfLane)));
        block.rate[lane] = static_cast<float>(rate) * (backward ? -1.f : 1);
        block.style[lane] = styleOf(node.easing, node.loop, lineage.mirrored);
        block.setEnds(lane, ends);
        if (node.kind == Springing) node.spring().now = node.extra->spring.after(node.place.elapsed);
        if (node.crowded() && hasRival(node) && !std::exchange(listOf(node.entity).contested, true))
            contested.push_back(node.entity);
    }

    std::pair<Block&, Index> newLane(Node& node, Batch::Key key) {
        key.ownClock = node.single() && node.extra->group.empty() &&
                       (!node.parent || (node.entity != Entity{} && &node.leader() == &node));
        auto found = batches.begin();
        while (found != batches.end() && (*found)->key != key) ++found;
        Batch& batch = found != batches.end() ? **found : *batches.emplace_back(new Batch{key});
        node.batch = &batch;
        node.lane = batch.size++;
        if (node.lane / laneCount == batch.blocks.size()) batch.blocks.emplace_back();
        Block& block = blockOf(node);
        const Index lane = node.lane % laneCount;
        block.entity[lane] = node.entity;
        block.node[lane] = &node;
        return {block, lane};
    }

    /// Whether another tween that is under way sets one of the same floats.
    bool hasRival(const Node& node) {
        for (Node* other = listOf(node.entity).current; other && !node.adds(); other = other->older) {
            if (other != &node && other->underWay() && !other->adds() && node.route->overlaps(*other->route))
                return true;
        }
        return false;
    }

    void run() {
        for (const auto& batch : batches) {
            const Batch::Key& key = batch->key;
            const TimeSpans& spans = context.spans;
            const bool alike = spans.uniform() && (key.ownClock || !anyGroup);
            Lanes<double> units;
            units.fill(unitsOf(spans.usual()));
            for (Index first = 0; first < batch->size; first += laneCount) {
                Block& block = batch->blocks[first / laneCount];
                const Index count = std::min<Index>(laneCount, batch->size - first);
                for (std::size_t at = 0; at < offsetof(Block, node); at += 64) prefetch(&block, 2 * sizeof(Block) + at);
                for (Index lane = 0; !alike && lane < count; ++lane)
                    units[lane] = unitsOf(key.ownClock ? spans.of(block.entity[lane])
                                                       : Clock::of(*block.node[lane], spans).share.span);
                const LaneSet used = firstLanes(count), stops = runVectorised<advanceLanes>(block, units) & used;
                note(stopped, block, stops);
                if (stops != used && key.route && key.route->type)
                    note(unshown, block, key.scalar ? used ^ stops : finish(key, block, used ^ stops, count));
            }
        }
    }

    static void note(NodeList& list, const Block& block, LaneSet lanes) {
        forEachLane(lanes, [&](Index lane) { list.push_back(block.node[lane]); });
    }

    /// Returns the lanes that it could not write.
    LaneSet finish(const Batch::Key& key, const Block& block, LaneSet lanes, Index count) {
        Progress progress;
        key.loops ? runVectorised<progressOf<true>>(block, progress)
                  : runVectorised<progressOf<false>>(block, progress);
        if (key.curved) bend(block, lanes, progress);

        const Route& route = *key.route;
        const Unfused math;
        if (key.kind == Plain && !key.adds && route.count == 1 && route.type->floats) {
            Lanes<float> numbers;
            runVectorised<mixFirstFloats>(block, progress, numbers);
            return write(route, block, lanes, count, [&, offset = route.parts[0].offset](void* owner, Index lane) {
                fieldAt<float>(owner, offset) = numbers[lane];
            });
        }
        Lanes<Parts> values;
        const auto each = [&](auto valueOf) {
            forEachLane(lanes, [&](Index lane) { values[lane] = valueOf(*block.node[lane], block.ends[lane], lane); });
        };
        if (key.kind == Springing) {
            SpringMemo memo;
            each([&](Node& node, const SmallEnds& ends, Index lane) {
                Spring& spring = node.spring();
                spring.now = memo.after(spring.rates, progress.along[lane]);
                return spring.valueAt(spring.now, ends[0], ends[1], math);
            });
        } else if (key.kind == Shaking) {
            values = {};
            runVectorised<shakeLanes>(block, progress, route.count, values);
        } else if (key.kind == OnPath) {
            each([&](const Node& node, const SmallEnds& ends, Index lane) {
                return poseOnPath(node, progress.height[lane], progress.swapped[lane] != 0, ends[0]);
            });
        } else if (!mixLanes(*route.type, block, progress, count, values)) {
            return lanes;
        }

        if (route.count == 2 && route.type->floats && !key.adds) {
            return write(route, block, lanes, count,
                         [&, x = route.parts[0].offset, y = route.parts[1].offset](void* owner, Index lane) {
                             fieldAt<float>(owner, x) = values[lane][0], fieldAt<float>(owner, y) = values[lane][1];
                         });
        }
        if (route.writes() && !key.adds)
            return write(route, block, lanes, count, [&](void* owner, Index lane) { route.put(owner, values[lane]); });
        forEachLane(lanes, [&](Index lane) {
            Node& node = *block.node[lane];
            key.adds ? void(painter.offsets.obtain(node.entity, route, node.index).amount.parts = values[lane])
                     : painter.queue({node.serial, &node, {values[lane]}});
        });
        return 0;
    }

    /// The loop for floats, or for any other small type. False if the type has thrown.
    bool mixLanes(const ValueType& type, const Block& block, const Progress& progress, Index count,
                  Lanes<Parts>& values) {
        if (!type.floats)
            return context.guard([&] {
                type.mixMany(block.ends.data(), progress.swapped.data(), progress.height.data(), values.data(), count);
            });
        runVectorised<mixFloatLanes>(block, progress, values);
        return true;
    }

    /// Returns the lanes that have lost their component.
    KINEO_DETAIL_INLINE static LaneSet write(const Route& route, const Block& block, LaneSet lanes, Index count,
                                             auto put) {
        const AnyPool& pool = *route.parts[0].pool;
        if (char* owner = lanes == firstLanes(count) ? pool.findRun(block.entity.data(), count) : nullptr) {
            for (std::size_t lane = 0, stride = pool.stride; lane < count; ++lane, owner += stride) {
                prefetchStream(owner);
                put(owner, static_cast<Index>(lane));
            }
            return 0;
        }
        LaneSet lost = 0;
        forEachLane(lanes, [&](Index lane) {
            void* const owner = pool.find(block.entity[lane]);
            owner ? put(owner, lane) : void(lost |= 1U << lane);
        });
        return lost;
    }

    /// The kernel has taken these curves for straight lines.
    void bend(const Block& block, LaneSet lanes, Progress& progress) const {
        Lanes<CubicBezier> curves;
        LaneSet others = 0;
        forEachLane(lanes, [&](Index lane) {
            const auto bezier = EasingParts::bezier(block.node[lane]->easing);
            bezier ? void(curves[lane] = *bezier) : void(others |= 1U << lane);
        });
        if (others != lanes) runVectorised<bendHeights<laneCount>>(curves, progress.height);
        forEachLane(others, [&](Index lane) {
            progress.height[lane] = painter.heightAt(*block.node[lane], progress.time[lane]);
        });
    }
};

} // namespace kineo::detail::tweening
