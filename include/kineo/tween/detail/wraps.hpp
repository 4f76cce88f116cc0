// Finds the tweens that jump back to their start in an update, for a game that interpolates between ticks.
#pragma once

#include <kineo/scene/detail/loop_seams.hpp>
#include <kineo/tween/detail/components.hpp>

#include <cmath>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

template <class Lazy> struct Wraps {
    BasicContext<Lazy>& context;
    Nodes<Lazy>& nodes;
    ComponentTweens<Lazy>& components;
    LoopSeams<Lazy>* seams = nullptr;
    std::vector<std::pair<TweenId, Count>> loops{}; ///< Each with the pass that the update found it in.

    void beforeUpdate() {
        loops.clear();
        seams = LoopSeams<Lazy>::ifNeeded(context);
        if (!seams) return;
        nodes.forEach([&](const Node& node) {
            if (node.loop == Restart) loops.emplace_back(node.id(), placeOf(node).pass);
        });
    }

    void afterUpdate() {
        if (!seams) return;
        for (const auto& [id, pass] : loops) {
            Node* loop = nodes.find(id);
            if (loop && placeOf(*loop).pass != pass)
                loop->forEach([&](Node& node) { note(node, node.single() && &node == loop); });
        }
        for (const ComponentType& type : components.types) {
            for (std::size_t place = 0; place < type.pool->size(); ++place) noteComponent(type, place);
        }
        seams->cut();
    }

private:
    void noteComponent(const ComponentType& type, std::size_t place) {
        const Entity entity = type.pool->entityAt(place);
        const auto [request, duration, options, enabled, elapsed] = type.open(entity, type.pool->at(place));
        if (options.loop != Restart || !enabled || elapsed <= 0) return;
        const Route& route = components.routes.of(request.property);
        if (!route.type) return;
        Node node;
        node.fill(request, route, duration, options);
        const Place now = node.moved(node.place, elapsed);
        if (now.pass != 0 && now.elapsed < toLocal(fineTime(Clock::of(node, context.spans).share.span), node.rate))
            note(node, true);
    }

    /// Notes where a tween goes in `onePass`, or else in all of them. The step of a sequence that starts from `current`
    /// reads that anew in each lap, and so does not jump.
    void note(Node& node, bool onePass) {
        if (!node.writes() || node.mustRead() || (node.reads() && !onePass && !node.stays)) return;
        const Route& route = *node.route;
        Parts first{NAN}, last{}; // what is not made of floats always counts as a jump
        if (route.floats) {
            context.guard([&] {
                first = components.painter.valueAt(node, beforeStart).parts;
                last = components.painter.valueAt(node, onePass ? Place{0, node.length} : node.end()).parts;
            });
        }
        for (unsigned at = 0; at < route.count; ++at) {
            const Route::Part& part = route.parts[at];
            seams->note(node.entity, part.pool, part.offset, part.bytes, part.binding, first[at], last[at]);
        }
    }
};

} // namespace kineo::detail::tweening
