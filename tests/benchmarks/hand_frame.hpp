// Clips and drawing as a game would write them by hand, with floats and nothing that it does not need.
#pragma once

#include <kineo/kineo.hpp>
#include <kineo/render.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace kineo::bench::hand {

struct Frame {
    IntRect rect;
    Vec2 pivot, hand; ///< In pixels; the hand is relative to the pivot.
    float seconds = 0, move = 0, handAngle = 0;
    FloatRect hit{}, hurt{};
};

struct Clip {
    int texture = 0;
    bool loop = true;
    std::vector<Frame> frames;
};

inline Clip clipOf(const SpriteAnimClip& clip, int texture) {
    Clip made{texture, clip.loop, {}};
    for (const SpriteAnimFrame& frame : clip.frames) {
        const Vec2 share = frame.pivot.value_or(Vec2{0.5f, 0.5f});
        const Vec2 pivot{share.x * static_cast<float>(frame.rect.width),
                         share.y * static_cast<float>(frame.rect.height)};
        Frame plain{frame.rect, pivot, {}, static_cast<float>(frame.duration.seconds()), frame.move.x};
        for (const FramePoint& point : frame.points) plain.hand = point.position - pivot, plain.handAngle = point.angle;
        for (const FrameBox& box : frame.boxes)
            (box.name == "hit" ? plain.hit : plain.hurt) = {box.rect.left - pivot.x, box.rect.top - pivot.y,
                                                            box.rect.width, box.rect.height};
        made.frames.push_back(plain);
    }
    return made;
}

struct Player {
    const Clip* clip = nullptr;
    std::size_t index = 0;
    float time = 0;
    bool finished = false;

    const Frame& frame() const { return clip->frames[index]; }

    void play(const Clip& next) {
        if (clip != &next) *this = {&next};
    }

    void advance(float dt) {
        for (time += dt; !finished && time >= frame().seconds;) {
            time -= frame().seconds;
            finished = !clip->loop && index + 1 == clip->frames.size();
            if (!finished) index = (index + 1) % clip->frames.size();
        }
    }
};

/// Culls, sorts and batches quads. Those of one depth keep the order in which they were added.
class Painter {
public:
    explicit Painter(Vec2 view) : view_{view} {}

    bool sees(Vec2 at) const { return at.x > -32 && at.y > -32 && at.x < view_.x + 32 && at.y < view_.y + 32; }

    void add(float depth, int texture, const Frame& frame, Vec2 at, bool flipX, float degrees = 0) {
        items_.push_back({depth, texture, &frame, at, flipX ? -1.f : 1.f, degrees});
    }

    /// Returns the number of vertices.
    std::size_t paint() {
        std::stable_sort(items_.begin(), items_.end(), [](const Item& a, const Item& b) { return a.depth < b.depth; });
        vertices_.resize(items_.size() * 4), indices_.resize(items_.size() * 6), batches_.clear();
        std::uint32_t first = 0, *index = indices_.data();
        for (const Item& item : items_) {
            if (batches_.empty() || batches_.back().first != item.texture) batches_.emplace_back(item.texture, first);
            writeQuad(item, &vertices_[first]);
            for (const std::uint32_t corner : {0u, 1u, 2u, 2u, 1u, 3u}) *index++ = first + corner;
            first += 4;
        }
        items_.clear();
        return first;
    }

private:
    struct Item {
        float depth;
        int texture;
        const Frame* frame;
        Vec2 at;
        float facing, degrees;
    };

    static void writeQuad(const Item& item, DrawVertex* vertex) {
        const float turn = item.degrees * 0.01745329f, cos = turn == 0 ? 1 : std::cos(turn),
                    sin = turn == 0 ? 0 : std::sin(turn);
        const IntRect& rect = item.frame->rect;
        for (const int y : {0, rect.height}) {
            for (const int x : {0, rect.width}) {
                const Vec2 local = Vec2{static_cast<float>(x), static_cast<float>(y)} - item.frame->pivot;
                *vertex++ = {item.at +
                                 Vec2{(local.x * cos - local.y * sin) * item.facing, local.x * sin + local.y * cos},
                             {255, 255, 255, 255},
                             Vec2{static_cast<float>(rect.left + x), static_cast<float>(rect.top + y)} / 1024};
            }
        }
    }

    Vec2 view_;
    std::vector<Item> items_;
    std::vector<DrawVertex> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<std::pair<int, std::uint32_t>> batches_;
};

} // namespace kineo::bench::hand
