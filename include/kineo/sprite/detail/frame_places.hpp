#pragma once

#include <kineo/scene/detail/hierarchy.hpp>
#include <kineo/scene/detail/sockets.hpp>
#include <kineo/scene/quad.hpp>
#include <kineo/sprite/detail/flipbook.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace kineo::detail {

/// Takes pixels of the frame that an entity shows into the world.
struct FrameToWorld {
    Sprite sprite;
    Transform transform;
    std::optional<Affine> world; ///< Takes the place of `transform` for an entity with a parent.

    Vec2 operator()(Vec2 point) const {
        return world ? toWorld(sprite, *world, point) : toWorld(sprite, transform, point);
    }
    FloatRect operator()(const FloatRect& box) const {
        return world ? worldBounds(sprite, *world, box) : worldBounds(sprite, transform, box);
    }
};

/// Places the boxes and points of frames, and offers the points as sockets for `Parent`. Get it with `Context::share`.
template <class AnyRegistry, class Target> class FramePlaces final : public SocketSource<AnyRegistry> {
    using Entity = EntityOf<AnyRegistry>;

public:
    explicit FramePlaces(Context<AnyRegistry>& context)
        : SocketSource<AnyRegistry>{context}, flipbook_{context.template share<Flipbook<AnyRegistry, Target>>()} {}

    /// Hold a `Pass`, since a fault among the parents is reported. With no `Transform`, an entity is at the origin.
    FrameToWorld toWorld(Entity entity, const SpriteAnimFrame& frame) const {
        Context<AnyRegistry>& context = flipbook_->context;
        const Transform* transform = context.template pool<Transform>().find(entity);
        FrameToWorld place{spriteShowing(entity, frame), transform ? *transform : Transform{}, std::nullopt};
        if (context.template pool<BasicParent<Entity>>().find(entity))
            place.world = Hierarchy<AnyRegistry>{context}.world(entity);
        return place;
    }

    std::optional<Affine> findSocket(Entity entity, Name name, const Affine& /*toWorld*/) const override {
        BasicSpriteAnimator<Target> animator;
        const CompiledClip* clip = flipbook_->peek(entity, animator);
        const FramePoint* point = clip ? clip->findPoint(animator.currentFrame, name) : nullptr;
        if (point == nullptr) return std::nullopt;
        const SpriteAnimFrame& frame = clip->source.frames[static_cast<std::size_t>(animator.currentFrame)];
        return socketOnFrame(spriteShowing(entity, frame), point->position, point->angle);
    }

    void listSockets(std::vector<std::string>& names) const override {
        flipbook_->clips->each([&](Name /*name*/, const CompiledClip& clip) {
            for (const SpriteAnimFrame& frame : clip.source.frames) {
                for (const FramePoint& point : frame.points) names.push_back(point.name);
            }
        });
    }

private:
    /// The entity's sprite once it shows the frame. A target that is no `Sprite` counts as unflipped.
    Sprite spriteShowing(Entity entity, const SpriteAnimFrame& frame) const {
        const Sprite* own = flipbook_->spriteOf(entity);
        Sprite sprite = own ? *own : Sprite{};
        writeFrame(sprite, {{}, frame.rect, frame.offset, frame.sourceSize, frame.rotated, frame.pivot});
        return sprite;
    }

    std::shared_ptr<Flipbook<AnyRegistry, Target>> flipbook_;
};

} // namespace kineo::detail
