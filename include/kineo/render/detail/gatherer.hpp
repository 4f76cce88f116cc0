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
        DrawNotes notes;
        AncestorPass<DrawLook> looks;
    };

    /// `context` is null if the registry has no systems, and `meshes` if it has no skeletons.
    Gatherer(World& world, Context* context, const MeshSource* meshes, float alpha, QuadMaker<>& maker,
             DrawItems<>& items, Memory& memory)
        : world_{world}, meshes_{meshes}, rule_{world, context,     alpha, meshes ? &meshes->meshOwners() : nullptr,
                                                items, memory.notes},
          maker_{maker}, items_{items}, memory_{memory} {}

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
        Entity lastRoot{};
        memory_.looks.run(world_, rule_,
                          [&](Entity entity, const Parent& link) { return rule_.markLimb(entity, link, lastRoot); });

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
            // Pools that were filled together share their order.
            const Block<Transform> twins = first < transforms.size() ? transforms.block(first) : Block<Transform>{};
            for (std::size_t place = 0; place < block.size; ++place, ++first) {
                const Entity entity = block.entities[place];
                const Sprite& sprite = *spriteAt(block.values, place);
                if (!sprite.visible) continue;
                const int traits = rule_.traitsOf(entity);
                const bool isTwin = place < twins.size && twins.entities[place] == entity;
                const Transform* transform = isTwin ? twins.values + place : transforms.find(entity);
                if (transform && (traits == 0 || (traits < DrawNotes::Styled && alone))) [[likely]] {
                    addPlain(entity, sprite, rule_.hierarchy().atAlpha(entity, *transform, nullptr, first), traits);
                } else if (transform && traits >= DrawNotes::Limb) {
                    addLook(entity, sprite,
                            rule_.enter(entity, rule_.hierarchy().childAtAlpha(entity, *transform, first), root_));
                } else if (transform || rule_.hierarchy().placed(entity)) {
                    addStyled(entity, sprite);
                }
            }
        }
    }

    /// For a root with no style. If no child has opened its group, that would hold nothing else, and stays shut.
    KINEO_DETAIL_INLINE void addPlain(Entity entity, const Sprite& sprite, const Transform& transform, int traits) {
        DrawQuad& quad = items_.quads[quadCount_];
        if (!maker_.make(quad, sprite, transform)) return;
        quad.color = bytes_(sprite.color);
        quad.style = 0;
        const bool byY = (traits & (DrawNotes::ByY | DrawNotes::Open)) == DrawNotes::ByY;
        const float z = byY ? transform.position.y + rule_.noteOf(entity).yOffset : transform.position.z;
        items_.order.add((traits & DrawNotes::Open) != 0 ? rule_.noteOf(entity).group : worldGroup,
                         {depthOf(sprite.zIndex, z), indexOf(entity), quadCount_++});
    }

    KINEO_DETAIL_NOINLINE void addStyled(Entity entity, const Sprite& sprite) {
        addLook(entity, sprite, lookOf(entity));
    }

    KINEO_DETAIL_INLINE void addLook(Entity entity, const Sprite& sprite, const DrawLook& look) {
        const DrawStyle& style = items_.styles[look.style];
        const DrawSpace& space = maker_.space(style.screenSpace);
        DrawQuad& quad = items_.quads[quadCount_];
        if (look.place.hidden || !maker_.make(quad, sprite, look.place.matrix, space, space.seenWith(style.material)))
            return;
        quad.color = bytes_(tinted(sprite.color, look.color));
        quad.style = styleOf(entity, look);
        rank(entity, sprite, look, quadCount_++);
    }

    /// What has no `Sprite` is drawn as with the default one.
    void addFigures(const AnyPool& owners, bool custom) {
        static constexpr Sprite none; // with braces, g++ 16 crashes
        for (std::size_t place = 0, count = owners.size(); place < count; ++place) {
            const Entity entity = owners.entityAt(place);
            const Sprite* own = rule_.hierarchy().spriteOf(entity);
            const Sprite& sprite = own ? *own : none;
            if (!sprite.visible) continue;
            const DrawLook& look = lookOf(entity);
            const bool holds = !custom && (rule_.traitsOf(entity) & DrawNotes::Holds) != 0;
            if (look.place.hidden || (!custom && !holds && !mayBeSeen(look, meshes_->reachOf(entity)))) continue;
            rank(entity, sprite, look, static_cast<std::uint32_t>(items_.figures.size()) | DrawItems<>::figureBit);
            items_.figures.push_back({entity, flipped(look.place.matrix, sprite.flipX, sprite.flipY),
                                      tinted(sprite.color, look.color), styleOf(entity, look),
                                      holds ? rule_.noteOf(entity).held : noGroup, custom});
        }
    }

    /// Valid until the next call.
    KINEO_DETAIL_INLINE const DrawLook& lookOf(Entity entity) {
        if (rule_.traitsOf(entity) >= DrawNotes::Limb)
            return rule_.enter(entity, rule_.hierarchy().local(entity), root_);
        if ((rule_.traitsOf(entity) & DrawNotes::Child) != 0) return memory_.looks[rule_.noteOf(entity).child];
        return root_ = rule_.root(entity, RootCause::NoParent);
    }

    /// That of its look, with its own `Blending`.
    KINEO_DETAIL_INLINE std::uint32_t styleOf(Entity entity, const DrawLook& look) {
        const Blending* blending =
            (rule_.traitsOf(entity) & DrawNotes::Styled) != 0 ? blendings_.find(entity) : nullptr;
        if (!blending) return look.style;
        DrawStyle style = items_.styles[look.style];
        style.blend = blending->mode;
        return items_.placeOf(style);
    }

    KINEO_DETAIL_INLINE void rank(Entity entity, const Sprite& sprite, const DrawLook& look, std::uint32_t item) {
        items_.order.add(look.group, {look.depth(&sprite, look.place.z), indexOf(entity), item});
    }

    /// False if all that lies within `reach` of the entity, in its own space, is out of sight.
    bool mayBeSeen(const DrawLook& look, float reach) const {
        const Affine& place = look.place.matrix;
        const Vec2 extent =
            Vec2{std::fabs(place.a) + std::fabs(place.c), std::fabs(place.b) + std::fabs(place.d)} * reach;
        const DrawStyle& style = items_.styles[look.style];
        const Bounds& seen = maker_.space(style.screenSpace).seenWith(style.material);
        return std::isinf(reach) || seen.touches({place.position() - extent, place.position() + extent});
    }

    World& world_;
    const MeshSource* meshes_;
    const DrawRule<> rule_;
    const Components<Blending> blendings_ = world_.pool<Blending>();
    QuadMaker<>& maker_;
    DrawItems<>& items_;
    Memory& memory_;
    std::uint32_t quadCount_ = 0;
    ColorBytes bytes_;
    DrawLook root_;
};

} // namespace kineo::detail
