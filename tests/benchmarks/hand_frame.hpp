// Clips and drawing as a game would write them by hand, with floats.
#pragma once

#include <kineo/kineo.hpp>
#include <kineo/render.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace kineo::bench::hand {

inline constexpr Vec2 view{1920, 1080};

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

inline void writeCorners(DrawVertex* vertex, IntRect rect, Vec2 pivot, Vec2 at, Vec2 scale, float degrees, Rgba color) {
    const float turn = degrees * 0.01745329f, cos = turn == 0 ? 1 : std::cos(turn),
                sin = turn == 0 ? 0 : std::sin(turn);
    for (const int y : {0, rect.height}) {
        for (const int x : {0, rect.width}) {
            const Vec2 local{(static_cast<float>(x) - pivot.x) * scale.x, (static_cast<float>(y) - pivot.y) * scale.y};
            *vertex++ = {at + Vec2{local.x * cos - local.y * sin, local.x * sin + local.y * cos}, color,
                         Vec2{static_cast<float>(rect.left + x), static_cast<float>(rect.top + y)} / 1024};
        }
    }
}

inline bool inView(Vec2 at) {
    return at.x > -32 && at.y > -32 && at.x < view.x + 32 && at.y < view.y + 32;
}

/// A quad of a loop that is tailored to one game: it has no colour and no scale.
struct PlainQuad {
    float depth;
    int texture;
    const Frame* frame;
    Vec2 at;
    bool flipX = false;
    float degrees = 0;

    std::uint64_t batch() const { return static_cast<std::uint64_t>(texture); }
    void write(DrawVertex* vertex) const {
        writeCorners(vertex, frame->rect, frame->pivot, at, {flipX ? -1.f : 1.f, 1}, degrees, {});
    }
};

/// A quad of a general loop, which obeys a `Sprite` and a `Transform`.
struct SpriteQuad {
    std::pair<float, int> depth;
    const Sprite* sprite;
    Transform place;

    std::uint64_t batch() const { return sprite->texture.hash(); }

    void write(DrawVertex* vertex) const {
        const auto byte = [](float part) { return static_cast<std::uint8_t>(std::clamp(part, 0.f, 1.f) * 255); };
        const Color& color = sprite->color;
        const Vec2 pivot{sprite->pivot.x * sprite->sourceSize.x, sprite->pivot.y * sprite->sourceSize.y};
        const Vec2 scale{sprite->flipX ? -place.scale.x : place.scale.x,
                         sprite->flipY ? -place.scale.y : place.scale.y};
        writeCorners(vertex, sprite->rect, pivot - sprite->offset, place.position.xy(), scale, place.rotation,
                     {byte(color.r), byte(color.g), byte(color.b), byte(color.a)});
    }
};

/// Sorts and batches quads. Those of one depth keep the order in which they were added.
template <class Quad> class Painter {
public:
    void add(const Quad& quad) { quads_.push_back(quad); }

    /// Returns the number of vertices.
    std::size_t paint() {
        std::stable_sort(quads_.begin(), quads_.end(), [](const Quad& a, const Quad& b) { return a.depth < b.depth; });
        vertices_.resize(quads_.size() * 4), indices_.resize(quads_.size() * 6), batches_.clear();
        std::uint32_t first = 0, *index = indices_.data();
        for (const Quad& quad : quads_) {
            if (batches_.empty() || batches_.back().first != quad.batch()) batches_.emplace_back(quad.batch(), first);
            quad.write(&vertices_[first]);
            for (const std::uint32_t corner : {0u, 1u, 2u, 2u, 1u, 3u}) *index++ = first + corner;
            first += 4;
        }
        quads_.clear();
        return first;
    }

private:
    std::vector<Quad> quads_;
    std::vector<DrawVertex> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> batches_;
};

} // namespace kineo::bench::hand
