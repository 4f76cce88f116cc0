#pragma once

#include <kineo/ecs/detail/scan.hpp>
#include <kineo/render/detail/art_place.hpp>
#include <kineo/render/detail/draw_order.hpp>
#include <kineo/render/detail/float_math.hpp>
#include <kineo/render/view.hpp>
#include <kineo/scene/detail/look.hpp>
#include <kineo/scene/quad.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

namespace kineo::detail {

/// What a skeleton with no `Sprite` is drawn with.
inline constexpr Sprite defaultSprite{};
inline constexpr Transform defaultTransform{};

/// Puts one frame of a registry into a `DrawOrder`. It marks as not shown what is hidden, or surely off screen.
template <class = void> class Gatherer {

public:
    /// `context` is null if the registry has no systems. `looks` is scratch space.
    Gatherer(World& world, Context* context, const DrawView& view, DrawOrder& order, AncestorPass<Look>& looks)
        : world_{world}, rule_{world, context, view.alpha}, order_{order}, looks_{looks} {
        if (!view.cull) return;
        seenInWorld_ = Bounds::seenIn(view.area, view.camera);
        seenOnScreen_ = Bounds::seenIn(view.area, view.screen);
    }

    /// Each entity that has a `Transform` counts once for its `Sprite` and each of `layers`. `meshes` may be null.
    std::span<const DrawItem> gather(std::span<const TargetType> layers, const MeshSource* meshes) {
        looks_.run(world_, rule_);
        std::size_t count = rule_.hierarchy.sprites.size() + (meshes ? meshes->meshOwners().size() : 0);
        for (const TargetType& each : layers) count += each.pool->size();
        order_.begin(count);
        std::uint32_t layer = 0;
        addSprites(rule_.hierarchy.sprites.any(), layer++,
                   [](void* first, std::size_t place) { return static_cast<Sprite*>(first) + place; });
        for (const TargetType& each : layers) {
            addSprites(*each.pool, layer++, [&](void* first, std::size_t place) {
                return each.spriteOf(static_cast<char*>(first) + place * each.pool->stride);
            });
        }
        if (meshes) addMeshes(meshes->meshOwners(), layer);
        return order_.finish();
    }

private:
    /// Added to a `zIndex`, it puts an item in front of the whole world.
    static constexpr std::int64_t screenSpaceLift = std::int64_t{1} << 48;

    void addSprites(const AnyPool& sprites, std::uint32_t layer, auto spriteAt) {
        const Components<Transform> transforms = rule_.hierarchy.transforms;
        const bool anyStyled =
            !rule_.hierarchy.plain() ||
            parents_.size() + rule_.flashes.size() + rule_.screenSpaces.size() + blendings_.size() != 0;
        for (std::size_t first = 0, count = sprites.size(); first < count;) {
            const auto block = sprites.block(first);
            for (std::size_t place = 0; place < block.size; ++place, ++first) {
                const Entity entity = block.entities[place];
                const Transform* transform = transforms.findNear(entity, first);
                if (!transform) continue;
                const Sprite& sprite = *spriteAt(block.values, place);
                prefetchStreamBytes(&sprite, sizeof(Sprite));
                prefetchStream(transform);
                if (anyStyled && needsStyle(entity, *transform)) {
                    addStyled(entity, layer, {&sprite, transform});
                } else {
                    const bool shown = sprite.visible && (seenInWorld_.holds(transform->position.xy()) ||
                                                          mayReachView(sprite, *transform));
                    order_.add(keyOf(entity, layer, sprite.zIndex, transform->position.z), {&sprite, transform}, shown);
                }
            }
        }
    }

    void addMeshes(const AnyPool& owners, std::uint32_t layer) {
        for (std::uint32_t place = 0; place < owners.size(); ++place) {
            const Sprite* sprite = rule_.hierarchy.spriteOf(owners.entityAt(place));
            addStyled(owners.entityAt(place), layer,
                      {.sprite = sprite ? sprite : &defaultSprite, .transform = &defaultTransform, .meshes = place});
        }
    }

    bool needsStyle(Entity entity, const Transform& transform) const {
        return parents_.find(entity) || rule_.flashes.find(entity) || rule_.screenSpaces.find(entity) ||
               blendings_.find(entity) || rule_.hierarchy.displaced(entity, transform);
    }

    KINEO_DETAIL_NOINLINE void addStyled(Entity entity, std::uint32_t layer, DrawItem item) {
        const std::size_t child = parents_.placeOf(entity);
        const Look look = child < parents_.size() ? looks_[child] : rule_.root(entity, RootCause::NoParent);
        const Bounds& seen = look.screenSpace ? seenOnScreen_ : seenInWorld_;
        const Affine& world = look.place.matrix;
        const bool shown =
            item.sprite->visible && !look.place.hidden &&
            (item.meshes != DrawItem::none || seen.holds(world.position()) || mayReach(seen, *item.sprite, world));
        if (shown) {
            const Blending* blending = blendings_.find(entity);
            item.style = static_cast<std::uint32_t>(order_.styles.size());
            order_.styles.push_back(
                {world, look.color, look.flash, blending ? blending->mode : BlendMode::Alpha, look.screenSpace});
        }
        const std::int64_t zIndex = look.zIndex + item.sprite->zIndex + (look.screenSpace ? screenSpaceLift : 0);
        order_.add(keyOf(entity, layer, zIndex, look.place.z), item, shown);
    }

    /// The same as `mayReach`, without a sine: no rotation takes a corner further than the sum of its two distances.
    KINEO_DETAIL_INLINE bool mayReachView(const Sprite& sprite, const Transform& transform) const {
        if (sizeIsUnknown(sprite)) return true;
        Vec2 reach = times(reachOf(sprite), {std::fabs(transform.scale.x), std::fabs(transform.scale.y)});
        if (transform.rotation != 0) reach = {reach.x + reach.y, reach.x + reach.y};
        const Vec2 position = transform.position.xy();
        return seenInWorld_.touches({position - reach, position + reach});
    }

    /// False if the sprite surely lies outside `seen`.
    static bool mayReach(const Bounds& seen, const Sprite& sprite, const Affine& world) {
        if (sizeIsUnknown(sprite)) return true;
        const Affine widest{std::fabs(world.a), std::fabs(world.b), std::fabs(world.c), std::fabs(world.d)};
        const Vec2 reach = mapVector(widest, reachOf(sprite));
        return seen.touches({world.position() - reach, world.position() + reach});
    }

    /// The size of a whole texture is not known until its triangles are written.
    static bool sizeIsUnknown(const Sprite& sprite) { return sprite.rect.empty() && !sprite.texture.empty(); }

    /// How far the art goes from its pivot, on each of its own axes.
    KINEO_DETAIL_INLINE static Vec2 reachOf(const Sprite& sprite) {
        const Vec2 art = artSize(sprite);
        const ArtPlace place{sprite, art};
        const Vec2 half = times(place.texel, art) * 0.5f, middle = place.start + half;
        return {std::fabs(middle.x) + std::fabs(half.x), std::fabs(middle.y) + std::fabs(half.y)};
    }

    KINEO_DETAIL_INLINE static DrawKey keyOf(Entity entity, std::uint32_t layer, std::int64_t zIndex, float z) {
        return {zIndex, std::isnan(z) ? 0 : z, layer, indexOf(entity), generationOf(entity)};
    }

    World& world_;
    const LookRule<> rule_;
    const Components<Parent> parents_ = rule_.hierarchy.parents;
    const Components<Blending> blendings_ = world_.pool<Blending>();
    DrawOrder& order_;
    AncestorPass<Look>& looks_;
    Bounds seenInWorld_, seenOnScreen_;
};

} // namespace kineo::detail
