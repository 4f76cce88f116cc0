#include "editor/documents/arrow_routes.hpp"

#include "editor/documents/lists.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <map>

namespace kineo::editor {
namespace {

constexpr int routeSegments = 24;

Vec2 centreOf(const FloatRect& rect) {
    return {rect.left + rect.width / 2, rect.top + rect.height / 2};
}

FloatRect padded(const FloatRect& rect, float by) {
    return {rect.left - by, rect.top - by, rect.width + 2 * by, rect.height + 2 * by};
}

bool covers(const FloatRect& rect, Vec2 place) {
    return place.x >= rect.left && place.x < rect.left + rect.width && place.y >= rect.top &&
           place.y < rect.top + rect.height;
}

struct ArrowCurve {
    std::array<Vec2, 4> controls;

    Vec2 operator()(float t) const {
        const float u = 1 - t, a = u * u * u, b = 3 * u * u * t, c = 3 * u * t * t, d = t * t * t;
        const auto& [first, second, third, last] = controls;
        return {first.x * a + second.x * b + third.x * c + last.x * d,
                first.y * a + second.y * b + third.y * c + last.y * d};
    }

    /// Where the curve comes out of an area, on the way from one of its ends to the other.
    float exit(const FloatRect& area, float inside, float outside) const {
        for (int halving = 0; halving < 12; ++halving) {
            const float middle = (inside + outside) / 2;
            (covers(area, (*this)(middle)) ? inside : outside) = middle;
        }
        return outside;
    }
};

/// `lane` counts outwards, to the right of the way; lane 0 is straight.
ArrowCurve curveBetween(Vec2 from, Vec2 to, float lane) {
    const Vec2 span = to - from, right = Vec2{-span.y, span.x} / std::max<float>(std::hypot(span.x, span.y), 1);
    // Labels are wider than they are high, so upright arrows need more room between them.
    const Vec2 bow = right * (lane * (110 * right.x * right.x + 46));
    return {{from, from + span / 3 + bow, from + span * (2.f / 3) + bow, to}};
}

/// A negative `lane` puts it under the node.
ArrowCurve loopAt(Vec2 centre, float lane) {
    const float height = lane < 0 ? -90 + 36 * (lane + 0.5f) : 90 + 36 * lane;
    return {{centre - Vec2{20, 0}, centre - Vec2{90, height}, centre + Vec2{90, -height}, centre + Vec2{20, 0}}};
}

/// Lays one arrow after another, each where it hides least and is least hidden.
class ArrowRouter {
public:
    explicit ArrowRouter(const std::vector<FloatRect>& nodes) : nodes_{nodes} {}

    /// The arrow leaves its `lane` only as far as it must.
    ArrowRoute add(const ArrowRequest& request, float lane) {
        ArrowRoute best;
        float leastCost = std::numeric_limits<float>::infinity();
        for (const float detour : {0.f, 0.5f, -0.5f, 1.f, -1.f, 1.5f, -1.5f, 2.f, -2.f, 3.f, -3.f, 4.f, -4.f}) {
            if (std::abs(detour) >= leastCost) break;
            ArrowRoute route{pointsOf(request, lane + detour)};
            const float lineCost = std::abs(detour) + costOfLine(request, route.points);
            for (const int step : {0, -2, 2, -4, 4, -6, 6}) {
                const float shifted = lineCost + 0.05f * static_cast<float>(std::abs(step));
                if (shifted >= leastCost) break;
                const Vec2 corner = at(route.points, routeSegments / 2 + step) - request.labelSize / 2;
                route.label = {corner.x, corner.y, request.labelSize.x, request.labelSize.y};
                const float cost = shifted + costOfLabel(route);
                if (cost >= leastCost) continue;
                leastCost = cost;
                best = route;
            }
        }
        // No cost is finite where a file gives a state a place beyond all measure.
        return laid_.emplace_back(best.points.empty() ? ArrowRoute{pointsOf(request, lane)} : best);
    }

private:
    std::vector<Vec2> pointsOf(const ArrowRequest& request, float lane) const {
        const FloatRect &from = at(nodes_, request.from), &to = at(nodes_, request.to);
        const ArrowCurve curve = request.from == request.to ? loopAt(centreOf(from), lane)
                                                            : curveBetween(centreOf(from), centreOf(to), lane);
        const float first = curve.exit(padded(from, 2), 0, 0.5f), last = curve.exit(padded(to, 3), 1, 0.5f);
        std::vector<Vec2> points;
        for (int step = 0; step <= routeSegments; ++step)
            points.push_back(curve(first + (last - first) * static_cast<float>(step) / routeSegments));
        return points;
    }

    static bool crosses(const std::vector<Vec2>& points, const FloatRect& area) {
        for (std::size_t index = 1; index < points.size(); ++index) {
            const Vec2 a = points[index - 1], b = points[index];
            if ((a.x >= area.left || b.x >= area.left) && (a.y >= area.top || b.y >= area.top) &&
                (a.x < area.left + area.width || b.x < area.left + area.width) &&
                (a.y < area.top + area.height || b.y < area.top + area.height))
                return true;
        }
        return false;
    }

    float costOfLine(const ArrowRequest& request, const std::vector<Vec2>& points) const {
        float cost = 0;
        for (int node = 0; node < count(nodes_); ++node) {
            if (node != request.from && node != request.to && crosses(points, padded(at(nodes_, node), 6))) cost += 20;
        }
        for (const ArrowRoute& other : laid_) {
            if (crosses(points, other.label)) cost += 0.8f;
        }
        return cost;
    }

    float costOfLabel(const ArrowRoute& route) const {
        const FloatRect &label = route.label, room = padded(label, 2);
        const auto hidesHeadOf = [&](const ArrowRoute& arrow) {
            return covers(padded(label, 12), arrow.points.back());
        };
        float cost = hidesHeadOf(route) ? 2 : 0;
        for (const FloatRect& node : nodes_) {
            if (room.overlaps(node)) cost += 10;
        }
        for (const ArrowRoute& other : laid_) {
            if (room.overlaps(other.label))
                cost += 10;
            else if (hidesHeadOf(other))
                cost += 2;
            else if (crosses(other.points, label))
                cost += 0.8f;
        }
        return cost;
    }

    const std::vector<FloatRect>& nodes_;
    std::vector<ArrowRoute> laid_;
};

} // namespace

std::vector<ArrowRoute> routeArrows(const std::vector<FloatRect>& nodes, const std::vector<ArrowRequest>& requests) {
    std::map<std::pair<int, int>, int> laid;
    for (const ArrowRequest& request : requests) laid[{request.from, request.to}] = 0;
    ArrowRouter router{nodes};
    std::vector<ArrowRoute> routes;
    for (const ArrowRequest& request : requests) {
        const bool twoWay = request.from != request.to && laid.contains({request.to, request.from});
        const int earlier = laid[{request.from, request.to}]++;
        routes.push_back(router.add(request, static_cast<float>(earlier) + (twoWay ? 0.5f : 0)));
    }
    return routes;
}

} // namespace kineo::editor
