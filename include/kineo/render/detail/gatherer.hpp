#pragma once

#include <kineo/render/detail/draw_items.hpp>
#include <kineo/render/detail/draw_rule.hpp>
#include <kineo/render/view.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

namespace kineo::detail {

/// Finds what one frame of a registry shows. It reads the components in the order of their pools, and makes each
/// sprite's quad then, so that the sort moves little and the writer reads one cache line for a sprite.
template <class = void> class Gatherer {
public:
    /// Scratch space that lasts from frame to frame.
    struct Memory {
        EntityMap<DrawNote> notes;
        AncestorPass<DrawLook> looks;
    };

    /// `context` is null if the registry has no systems, and `meshes` if it has no skeletons.
    Gatherer(World& world, Context* context, const MeshSource* meshes, float alpha, QuadMaker<>& maker,
             DrawItems<>& items, Memory& memory)
        : world_{world}, meshes_{meshes}, rule_{world,       context,
                                                alpha,       meshes ? &meshes->meshOwners() : nullptr,
                                                items.order, memory.notes},
          maker_{maker}, items_{items}, memory_{memory}, betweenTicks_{!(alpha >= 1)} {}

    /// Of what one entity shows, its `Sprite` comes first, then `layers`, its meshes, and what the game draws.
    void gather(std::span<const TargetType> layers) {
        const AnyPool& sprites = rule_.hierarchy().sprites.any();
        const AnyPool& customs = world_.pool<CustomDraw>().any();
        std::size_t most = sprites.size();
        for (const TargetType& layer : layers) most += layer.pool->size();
        if (items_.quads.size() < most) items_.quads.resize(most + most / 2);
        items_.order.begin(most + customs.size() + (meshes_ ? meshes_->meshOwners().size() : 0));
        items_.styles.assign(1, {});
        items_.figures.clear();
        memory_.looks.run(world_, rule_);

        addSprites(sprites, layers.empty(),
                   [](void* first, std::size_t place) { return static_cast<Sprite*>(first) + place; });
        for (const TargetType& layer : layers) {
            addSprites(*layer.pool, false, [&](void* first, std::size_t place) {
                return layer.spriteOf(static_cast<char*>(first) + place * layer.pool->stride);
            });
        }
        if (meshes_) addFigures(meshes_->meshOwners(), false);
        addFigures(customs, true);
        items_.order.close(world_.entities.births);
    }

private:
    /// `alone` says that no entity has another sprite.
    void addSprites(const AnyPool& sprites, bool alone, auto spriteAt) {
        const Components<Transform> transforms = rule_.hierarchy().transforms;
        for (std::size_t first = 0, count = sprites.size(); first < count;) {
            const Block<void> block = sprites.block(first);
            for (std::size_t place = 0; place < block.size; ++place, ++first) {
                const Entity entity = block.entities[place];
                const Sprite& sprite = *spriteAt(block.values, place);
                if (!sprite.visible) continue;
                const Transform* transform = transforms.findNear(entity, first);
                const DrawNote* note = memory_.notes.find(entity);
                // With nothing else in it, a group is not worth opening.
                const bool onlyByY = note && alone && note->traits == DrawNote::ByY && note->group == noGroup;
                if (transform && (!note || onlyByY)) [[likely]] {
                    addPlain(entity, sprite, betweenTicks_ ? rule_.hierarchy().local(entity) : *transform, note);
                } else if (transform || rule_.hierarchy().placed(entity)) {
                    addStyled(entity, sprite, note);
                }
            }
        }
    }

    /// `byY` may be null.
    KINEO_DETAIL_INLINE void addPlain(Entity entity, const Sprite& sprite, const Transform& transform,
                                      const DrawNote* byY) {
        if (transform.rotation != 0 && !maker_.mayReachView(sprite, transform)) return;
        DrawQuad& quad = items_.quads[quadCount_];
        if (!maker_.make(quad, sprite, affineOf(transform), maker_.world, maker_.world.seen)) return;
        quad.color = bytes_(sprite.color);
        quad.style = 0;
        const float z = byY ? transform.position.y + byY->yOffset : transform.position.z;
        items_.order.add(worldGroup, {depthOf(sprite.zIndex, z), indexOf(entity), quadCount_++});
    }

    KINEO_DETAIL_NOINLINE void addStyled(Entity entity, const Sprite& sprite, const DrawNote* note) {
        withLook(entity, note, [&](const DrawLook& look) {
            DrawSpace& space = look.screenSpace ? maker_.screen : maker_.world;
            DrawQuad& quad = items_.quads[quadCount_];
            if (!maker_.make(quad, sprite, look.place.matrix, space, space.seenWith(look.material))) return;
            quad.color = bytes_(tinted(sprite.color, look.color));
            const DrawStyle style = styleOf(entity, look, note);
            if (style != DrawStyle{} && style != items_.styles.back()) items_.styles.push_back(style);
            quad.style = style == DrawStyle{} ? 0 : static_cast<std::uint32_t>(items_.styles.size() - 1);
            rank(entity, sprite, look, quadCount_++);
        });
    }

    /// What has no `Sprite` is drawn as with the default one.
    void addFigures(const AnyPool& owners, bool custom) {
        static constexpr Sprite none{};
        for (std::size_t place = 0, count = owners.size(); place < count; ++place) {
            const Entity entity = owners.entityAt(place);
            const Sprite* own = rule_.hierarchy().spriteOf(entity);
            const Sprite& sprite = own ? *own : none;
            if (!sprite.visible) continue;
            const DrawNote* note = memory_.notes.find(entity);
            withLook(entity, note, [&](const DrawLook& look) {
                const GroupId held = note && !custom ? note->held : noGroup;
                if (!custom && held == noGroup && !mayBeSeen(look, meshes_->reachOf(entity))) return;
                rank(entity, sprite, look, static_cast<std::uint32_t>(items_.figures.size()) | DrawItems<>::figureBit);
                items_.figures.push_back({entity, flipped(look.place.matrix, sprite.flipX, sprite.flipY),
                                          tinted(sprite.color, look.color), styleOf(entity, look, note), held, custom});
            });
        }
    }

    /// Calls `use(look)`, unless an ancestor hides the entity.
    KINEO_DETAIL_INLINE void withLook(Entity entity, const DrawNote* note, auto use) {
        const bool isChild = note && (note->traits & DrawNote::Child) != 0;
        const DrawLook& look = isChild ? memory_.looks[note->child] : root_ = rule_.root(entity, RootCause::NoParent);
        if (!look.place.hidden) use(look);
    }

    KINEO_DETAIL_INLINE DrawStyle styleOf(Entity entity, const DrawLook& look, const DrawNote* note) const {
        const Blending* blending = note && (note->traits & DrawNote::Styled) != 0 ? blendings_.find(entity) : nullptr;
        return {look.material, look.flash.a == 0 ? DrawStyle{}.flash : bytesOf(look.flash),
                blending ? blending->mode : BlendMode::Alpha, look.screenSpace};
    }

    KINEO_DETAIL_INLINE void rank(Entity entity, const Sprite& sprite, const DrawLook& look, std::uint32_t item) {
        items_.order.add(look.group, {look.depth(&sprite, look.place.z), indexOf(entity), item});
    }

    /// False if all that lies within `reach` of the entity, in its own space, is out of sight.
    bool mayBeSeen(const DrawLook& look, float reach) const {
        const Affine& place = look.place.matrix;
        const Vec2 extent =
            Vec2{std::fabs(place.a) + std::fabs(place.c), std::fabs(place.b) + std::fabs(place.d)} * reach;
        const Bounds& seen = (look.screenSpace ? maker_.screen : maker_.world).seenWith(look.material);
        return std::isinf(reach) || seen.touches({place.position() - extent, place.position() + extent});
    }

    World& world_;
    const MeshSource* meshes_;
    const DrawRule<> rule_;
    const Components<Blending> blendings_ = world_.pool<Blending>();
    QuadMaker<>& maker_;
    DrawItems<>& items_;
    Memory& memory_;
    bool betweenTicks_;
    std::uint32_t quadCount_ = 0;
    ColorBytes bytes_;
    DrawLook root_;
};

} // namespace kineo::detail
