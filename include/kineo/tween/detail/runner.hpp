// Gives a lane to each node whose clock runs, and moves the lanes. Those that are alike lie in one batch, where the
// kernel gives each its progress and a short loop finishes it. A lane that would reach a border is left to the
// scheduler. Lanes are derived, and no result depends on their order.
#pragma once

#include <kineo/tween/detail/entity_lists.hpp>
#include <kineo/tween/detail/painter.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace kineo::detail::tweening {

/// What finishes a lane.
enum class Work : std::uint8_t {
    Wait,   ///< Nothing. It counts toward the end of a delay, or the next edge of a reel.
    Gap,    ///< Nothing.
    Scalar, ///< The painter: it goes through a setter, say.
    Write,
    Add,
    Value,
    Shake,
    Spring,
    Path,
};

enum class CurveForm : std::uint8_t { Table, Bezier, Other };

struct Batch {
    struct Key {
        Slot slot;
        Work work;
        CurveForm curve;
        bool ownClock; ///< Each lane follows the time of its own entity.

        bool operator==(const Key&) const = default;
    };

    Key key;
    std::size_t size = 0;
    std::vector<Block> blocks{};
};

/// The loop that finishes a batch of floats, or of any other small type. False if the type has thrown.
template <class Lazy>
bool mixLanes(const ValueType& type, const Block& block, const Progress& progress, std::size_t count, Lanes<Parts>& values,
              BasicContext<Lazy>& context) {
    if (!type.floats)
        return context.guard([&] {
            type.mixMany(block.ends.data(), progress.swapped.data(), progress.height.data(), values.data(), count);
        });
    const Unfused math;
    for (std::size_t lane = 0; lane < count; ++lane) {
        const std::uint32_t swapped = progress.swapped[lane];
        values[lane] = mixParts(block.ends[lane][swapped], block.ends[lane][swapped ^ 1], evenly(progress.height[lane]), math);
    }
    return true;
}

/// Writes values along a route that is `direct`, and returns the lanes that have lost their component.
inline LaneSet writeLanes(const Route& route, const Block& block, const Lanes<Parts>& values, LaneSet lanes) {
    const AnyPool& pool = *route.parts[0].pool;
    LaneSet lost = 0;
    const auto each = [&](auto put) {
        forEachLane(lanes, [&](std::size_t lane) {
            void* const owner = pool.find(block.entity[lane]);
            owner ? put(owner, values[lane]) : void(lost |= 1U << lane);
        });
    };
    const auto floats = [&, offset = route.parts[0].offset]<std::size_t Count>(std::array<float, Count>) {
        each([=](void* owner, const Parts& value) { std::memcpy(&fieldAt<char>(owner, offset), &value, 4 * Count); });
    };
    switch (route.packed ? route.count * route.parts[0].bytes : 0) {
    case 4: floats(std::array<float, 1>{}); break;
    case 8: floats(std::array<float, 2>{}); break;
    case 16: floats(std::array<float, 4>{}); break;
    default: each([&](void* owner, const Parts& value) { route.put(owner, value); });
    }
    return lost;
}

/// What a clock counts in an update, for a lane. One too long to multiply exactly stops every lane that moves.
inline double unitsOf(Time span) {
    return span.units() < 1 << 29 ? static_cast<double>(span.units()) : 1e24;
}

template <class Lazy> class Runner {
public:
    Runner(Context& context, Tree<Lazy>& tree, Routes<Lazy>& routes, Offsets<Lazy>& offsets, Painter<Lazy>& painter)
        : lists{tree.nodes}, context_{context}, tree_{tree}, routes_{routes}, offsets_{offsets}, painter_{painter} {}

    EntityLists<Lazy> lists;
    std::vector<Index> opening;              ///< The next update starts these, if they are still `Opening`.
    std::vector<Index> stopped, lost, shown; ///< What `run` leaves to do. The last are for the painter.
    bool anyGroup = false;                   ///< Some node has named a time group.

    Clock clockOf(Index node) const {
        const Index leader = tree_.clockOf(node);
        const TimeSpans& spans = context_.spans;
        const Name group = tree_.peek(leader).group;
        return {group.empty() ? spans.shareOf(tree_[leader].entity) : spans.shareOfGroup(group), spans.whole()};
    }

    Place placeOf(Index index) const {
        const Node& node = tree_[index];
        if (node.batch == none) return node.place;
        const Block& block = batches_[node.batch].blocks[node.lane / laneCount];
        const double along = block.along[node.lane % laneCount], length = block.length[node.lane % laneCount];
        if (batches_[node.batch].key.work == Work::Wait) {
            const FineTime waited = static_cast<FineTime>(along) - normalRate;
            return {node.place.pass, node.place.elapsed + (node.is(Backward) ? -waited : waited)};
        }
        const auto passes = static_cast<std::int64_t>(along / length);
        const auto elapsed = static_cast<FineTime>(along - product(static_cast<double>(passes), length));
        return node.span().moved({firstPassOfLane(node) + passes, elapsed}, 0);
    }

    /// Takes a node's lane away, and keeps its time. Do it before any change to the node, and `place` it afterwards.
    void lift(Index index) {
        Node& node = tree_[index];
        if (node.batch == none) return;
        node.place = placeOf(index);
        Batch& batch = batches_[std::exchange(node.batch, none)];
        Block &to = batch.blocks[node.lane / laneCount], &last = batch.blocks[--batch.size / laneCount];
        const std::size_t lane = node.lane % laneCount, from = batch.size % laneCount;
        const auto move = [&](auto... fields) { (((to.*fields)[lane] = (last.*fields)[from]), ...); };
        move(&Block::along, &Block::limit, &Block::length, &Block::rate, &Block::style, &Block::entity, &Block::node,
             &Block::extra, &Block::ends);
        tree_[to.node[lane]].lane = node.lane;
        last.rate[from] = 0;
    }

    /// Moves a tween to the list of its entity that its phase calls for.
    void relist(Index index) {
        const Node& node = tree_[index];
        if (!routes_[node.slot].writes) return;
        if (node.is(InIdleList) == node.inTurn()) {
            lists.remove(index);
            lists.add(index);
        }
        if (!findsOut(node)) lists.watch(node);
    }

    /// Whether a tween finds out by itself, in the next update, that its component has gone.
    static bool findsOut(const Node& node) {
        return !node.is(Paused | Clocked) && (node.phase == Phase::Opening || (node.phase == Phase::Moving && !node.adds()));
    }

    /// For a node that ends.
    void forget(Index index) {
        lift(index);
        if (routes_[tree_[index].slot].writes) lists.remove(index);
    }

    /// Brings all that is derived into line with a live node. A reel gives its members their lanes itself.
    void place(Index index) {
        lift(index);
        relist(index);
        const Node& node = tree_[index];
        if (!runsByItself(index) || !node.inTurn() || node.is(Paused)) return;
        if (node.phase == Phase::Opening) return opening.push_back(index);
        if (!node.single()) return addTimer(index, 0);
        if (node.phase == Phase::Moving) return addLane(index, node.rate, node.is(Backward));
        addTimer(index, node.is(Backward) ? node.place.elapsed + tree_.peek(index).delay : -node.place.elapsed);
    }

    /// Whether it is a single tween outside any reel, or the composition that holds a reel's playhead.
    bool runsByItself(Index index) const {
        const Node& node = tree_[index];
        return node.is(Clocked) ? node.parent == none || !tree_[node.parent].is(Clocked) : node.single();
    }

    /// A lane that stops once its clock has counted `distance`.
    void addTimer(Index index, FineTime distance) {
        const auto [block, lane] = newLane(index, Work::Wait);
        block.along[lane] = block.length[lane] = normalRate;
        block.limit[lane] = static_cast<double>(distance + normalRate);
        block.rate[lane] = static_cast<float>(tree_[index].rate);
    }

    /// The lane of a tween that moves. If it is `still`, it only holds the time, and stops in every update.
    void addLane(Index index, std::uint32_t rate, bool backward, bool still = false) {
        const Node& node = tree_[index];
        const Lineage lineage = node.slot == noSlot ? Lineage{} : painter_.lineageOf(index, node.place.pass);
        std::array<Parts, 2> ends{node.from, node.to};
        if (node.kind == Kind::Path) {
            ends[0] = lineage.shift;
        } else if (lineage.shift != Parts{}) {
            context_.guard([&] {
                const Ends moved = painter_.endsOf(index, lineage.shift);
                ends = {moved[0].parts, moved[1].parts};
            });
        }
        const auto [block, lane] = newLane(index, workOf(node, ends));
        const std::int64_t first = firstPassOfLane(node);
        const std::int64_t passes = node.loop == LoopMode::Incremental ? 1 : node.passes == 0 ? passesOfLane : node.passes - first;
        const double length = block.length[lane] = static_cast<double>(std::max<FineTime>(node.length, 1));
        block.along[lane] = product(static_cast<double>(node.place.pass - first), length) +
                            static_cast<double>(std::clamp<FineTime>(node.place.elapsed, 0, node.length));
        block.limit[lane] = still ? 0 : static_cast<double>(times(node.length, std::min<std::int64_t>(passes, passesOfLane)));
        block.rate[lane] = backward ? -static_cast<float>(rate) : static_cast<float>(rate);
        block.style[lane] = styleOf(node.curve, node.loop, lineage.mirrored);
        block.ends[lane] = ends;
        if (node.kind == Kind::Spring) tree_.extra(index).spring.now = tree_.peek(index).spring.after(node.place.elapsed);
        if (lists.crowded(node) && hasRival(index)) lists.contest(node.entity);
    }

    /// Starts a spring's lane again from the node's ends and length. It must have such a lane.
    KINEO_DETAIL_INLINE void restartSpring(const Node& node) {
        Block& block = batches_[node.batch].blocks[node.lane / laneCount];
        const std::size_t lane = node.lane % laneCount;
        block.along[lane] = 0;
        block.limit[lane] = block.length[lane] = static_cast<double>(node.length);
        block.ends[lane] = {node.from, node.to};
    }

    bool inSpringLane(const Node& node) const { return node.batch != none && batches_[node.batch].key.work == Work::Spring; }

    static bool underWay(const Node& node) { return node.phase == Phase::Moving && !node.is(Paused); }

    /// Whether another tween that is under way sets one of the same floats.
    bool hasRival(Index index) const {
        const Node& node = tree_[index];
        for (Index at = node.adds() ? none : lists.newest(node.entity); at != none; at = tree_[at].older) {
            const Node& other = tree_[at];
            if (at != index && underWay(other) && !other.adds() && routes_[node.slot].overlaps(routes_[other.slot]))
                return true;
        }
        return false;
    }

    /// Forgets every lane and list. Call it before the nodes are replaced.
    void clear() {
        for (Batch& batch : batches_) {
            for (; batch.size != 0; --batch.size) batch.blocks[(batch.size - 1) / laneCount].rate.fill(0);
        }
        lists.clear();
        opening.clear();
    }

    void run() {
        Lanes<double> units;
        for (Batch& batch : batches_) {
            const bool alike = context_.spans.uniform() && (batch.key.ownClock || !anyGroup);
            if (batch.size != 0) units.fill(unitsOf(context_.spans.usual()));
            for (std::size_t first = 0; first < batch.size; first += laneCount) {
                Block& block = batch.blocks[first / laneCount];
                const std::size_t count = std::min<std::size_t>(laneCount, batch.size - first);
                for (std::size_t lane = 0; !alike && lane < count; ++lane)
                    units[lane] = unitsOf(batch.key.ownClock ? context_.spans.of(block.entity[lane])
                                                             : clockOf(block.node[lane]).share.span);
                const LaneSet stops = runVectorised<advanceLanes>(block, units, count);
                note(stopped, block, stops);
                if (const LaneSet lanes = ((1U << count) - 1) & ~stops; lanes != 0 && batch.key.work > Work::Gap)
                    finish(batch.key, block, lanes, count);
            }
        }
    }

private:
    /// A lane counts its passes from this one, which is even. That of an `Incremental` loop holds one pass only.
    static std::int64_t firstPassOfLane(const Node& node) {
        return node.loop == LoopMode::Incremental ? node.place.pass : node.place.pass & -passesOfLane / 2;
    }

    Work workOf(const Node& node, const std::array<Parts, 2>& ends) const {
        const Route& route = routes_[node.slot];
        if (!route.type) return Work::Gap;
        const bool finite = !route.type->floats || isFinite((ends[1][0] - ends[0][0]) + (ends[1][1] - ends[0][1]) +
                                                            (ends[1][2] - ends[0][2]) + (ends[1][3] - ends[0][3]));
        if (!finite || !route.type->small) return Work::Scalar;
        if (!route.writes) return Work::Value;
        if (node.adds()) {
            if (!route.type->floats || node.kind == Kind::Path) return Work::Scalar;
            return node.kind == Kind::Shake ? Work::Shake : Work::Add;
        }
        if (!route.direct) return Work::Scalar;
        return node.kind == Kind::Spring ? Work::Spring : node.kind == Kind::Path ? Work::Path : Work::Write;
    }

    std::pair<Block&, std::size_t> newLane(Index index, Work work) {
        Node& node = tree_[index];
        const Extra& extra = tree_.peek(index);
        const bool own = node.single() && extra.group.empty() &&
                         (node.parent == none || (node.entity != Entity{} && tree_.clockOf(index) == index));
        const CurveForm curve = inTable(node.curve) || work < Work::Write              ? CurveForm::Table
                                : !extra.curve && EasingParts::bezier(extra.easing) ? CurveForm::Bezier
                                                                                    : CurveForm::Other;
        const Batch::Key key{work < Work::Write ? noSlot : node.slot, work, curve, own};
        for (node.batch = 0; node.batch < batches_.size() && batches_[node.batch].key != key;) ++node.batch;
        if (node.batch == batches_.size()) batches_.push_back({key});
        Batch& batch = batches_[node.batch];
        node.lane = static_cast<Index>(batch.size++);
        if (node.lane / laneCount == batch.blocks.size()) batch.blocks.emplace_back();
        Block& block = batch.blocks[node.lane / laneCount];
        const std::size_t lane = node.lane % laneCount;
        block.entity[lane] = node.entity;
        block.node[lane] = index;
        block.extra[lane] = node.extra;
        return {block, lane};
    }

    static void note(std::vector<Index>& list, const Block& block, LaneSet lanes) {
        forEachLane(lanes, [&](std::size_t lane) { list.push_back(block.node[lane]); });
    }

    void finish(const Batch::Key& key, const Block& block, LaneSet lanes, std::size_t count) {
        if (key.work == Work::Scalar) return note(shown, block, lanes);
        const Route& route = routes_[key.slot];
        Progress progress;
        runVectorised<progressOf>(block, progress);
        if (key.curve != CurveForm::Table && key.work != Work::Shake) bend(key.curve, block, lanes, progress);

        Lanes<Parts> values;
        if (key.work == Work::Spring) {
            finishSprings(block, lanes, progress, values);
        } else if (key.work == Work::Shake) {
            finishShakes(block, lanes, progress, values);
        } else if (key.work == Work::Path) {
            forEachLane(lanes, [&](std::size_t lane) {
                values[lane] = poseOnPath(tree_.extras[block.extra[lane]], progress.height[lane],
                                          progress.swapped[lane] != 0, block.ends[lane][0]);
            });
        } else if (!mixLanes(*route.type, block, progress, count, values, context_)) {
            return note(shown, block, lanes);
        }

        if (key.work == Work::Value) {
            forEachLane(lanes, [&](std::size_t lane) {
                painter_.queue({tree_[block.node[lane]].serial, block.node[lane], block.extra[lane], {values[lane]}});
            });
        } else if (key.work == Work::Add || key.work == Work::Shake) {
            forEachLane(lanes, [&](std::size_t lane) {
                offsets_.obtain(block.entity[lane], key.slot, block.node[lane]).amount.parts = values[lane];
            });
        } else {
            note(lost, block, writeLanes(route, block, values, lanes));
        }
    }

    /// The kernel has taken these curves for straight lines.
    void bend(CurveForm form, const Block& block, LaneSet lanes, Progress& progress) const {
        Lanes<CubicBezier> curves;
        forEachLane(lanes, [&](std::size_t lane) {
            if (form == CurveForm::Bezier) curves[lane] = *EasingParts::bezier(tree_.extras[block.extra[lane]].easing);
            if (form == CurveForm::Other) progress.height[lane] = painter_.heightAt(block.node[lane], progress.time[lane]);
        });
        if (form == CurveForm::Bezier) runVectorised<bendHeights<laneCount>>(curves, progress.height);
    }

    void finishShakes(const Block& block, LaneSet lanes, const Progress& progress, Lanes<Parts>& values) const {
        const Unfused math;
        forEachLane(lanes, [&](std::size_t lane) {
            const bool linear = (block.style[lane] & 0xffff) == 0 && tree_[block.node[lane]].curve == EasingType::Linear;
            const auto fade = [&](float time) { return linear ? time : painter_.heightAt(block.node[lane], time); };
            const Weights weights = tree_.extras[block.extra[lane]].shake.at(progress.time[lane], fade, math);
            values[lane] = mixParts(block.ends[lane][0], block.ends[lane][1], weights, math);
        });
    }

    void finishSprings(const Block& block, LaneSet lanes, const Progress& progress, Lanes<Parts>& values) {
        SpringLanes springs{};
        forEachLane(lanes, [&](std::size_t lane) {
            springs.put(lane, tree_.extras[block.extra[lane]].spring.rates, progress.along[lane]);
        });
        runVectorised<swingLanes>(springs);
        const Unfused math;
        forEachLane(lanes, [&](std::size_t lane) {
            Spring& spring = tree_.extras[block.extra[lane]].spring;
            spring.now = springs.factors(lane);
            values[lane] = spring.valueAt(spring.now, block.ends[lane][0], block.ends[lane][1], math);
        });
    }

    BasicContext<Lazy>& context_;
    Tree<Lazy>& tree_;
    Routes<Lazy>& routes_;
    Offsets<Lazy>& offsets_;
    Painter<Lazy>& painter_;
    std::vector<Batch> batches_;
};

} // namespace kineo::detail::tweening
