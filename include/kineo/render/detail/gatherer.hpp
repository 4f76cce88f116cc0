#pragma once

#include <kineo/ecs/detail/scan.hpp>
#include <kineo/render/detail/art_place.hpp>
#include <kineo/render/detail/draw_order.hpp>
#include <kineo/render/detail/float_math.hpp>
#include <kineo/render/view.hpp>
#include <kineo/scene/detail/look.hpp>
#include <kineo/scene/detail/meshes.hpp>
#include <kineo/scene/quad.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

namespace kineo::detail {

/// Puts one frame of a registry into a `DrawOrder`. It marks as not shown what is hidden, or surely off screen.
template <class AnyRegistry> class Gatherer {
    using Entity = EntityOf<AnyRegistry>;

public:
    /// `context` is null if the registry has no systems. `looks` is scratch space.
    Gatherer(AnyRegistry& registry, Context<AnyRegistry>* context, const DrawView& view, DrawOrder& order,
             AncestorPass<Look>& looks)
        : registry_{registry}, rule_{registry, context, view.alpha}, order_{order}, looks_{looks} {
        if (!view.cull) return;
        seenInWorld_ = Bounds::seenIn(view.area, view.camera);
        seenOnScreen_ = Bounds::seenIn(view.area, view.screen);
    }

    /// Each entity that has a `Transform` counts once for each of `Layers` that it has. `meshes` may be null.
    template <class... Layers> std::span<const DrawItem> gather(MeshSources<AnyRegistry>* meshes) {
        looks_.run(registry_, rule_);
        order_.begin((PoolRef<AnyRegistry, Layers>{registry_}.size() + ... + (meshes ? list(*meshes) : 0)));
        std::uint32_t layer = 0;
        (addSprites<Layers>(layer++), ...);
        if (meshes != nullptr) addMeshes(*meshes, layer);
        return order_.finish();
    }

private:
    /// Added to a `zIndex`, it puts an item in front of the whole world.
    static constexpr std::int64_t screenSpaceLift = std::int64_t{1} << 48;

    static constexpr Sprite defaultSprite{};
    static constexpr Transform defaultTransform{};

    template <class Layer> void addSprites(std::uint32_t layer) {
        const PoolRef<AnyRegistry, Layer> sprites{registry_};
        const PoolRef<AnyRegistry, Transform> transforms{registry_};
        const bool anyStyled =
            rule_.hierarchy.interpolates() ||
            parents_.size() + rule_.flashes.size() + rule_.screenSpaces.size() + blendings_.size() != 0;
        for (std::size_t place = 0, count = sprites.size(); place < count; ++place) {
            const Entity entity = sprites.entityAt(place);
            const Transform* transform = findNear(transforms, entity, place);
            if (transform == nullptr) continue;
            const Sprite& sprite = sprites.at(place);
            prefetchStreamBytes(&sprite, sizeof(Sprite));
            prefetchStream(transform);
            if (anyStyled && needsStyle(entity, *transform)) {
                addStyled(entity, layer, {&sprite, transform});
            } else {
                const bool shown =
                    sprite.visible && (seenInWorld_.holds({transform->position.x, transform->position.y}) ||
                                       mayReachView(sprite, *transform));
                order_.add(keyOf(entity, layer, sprite.zIndex, transform->position.z), {&sprite, transform}, shown);
            }
        }
    }

    static std::size_t list(MeshSources<AnyRegistry>& meshes) {
        meshes.listed.clear();
        meshes.listedBy.clear();
        for (const MeshSource<AnyRegistry>* source : meshes.all) {
            source->listEntities(meshes.listed);
            while (meshes.listedBy.size() < meshes.listed.size()) meshes.listedBy.push_back(source);
        }
        return meshes.listed.size();
    }

    void addMeshes(const MeshSources<AnyRegistry>& meshes, std::uint32_t layer) {
        for (std::uint32_t place = 0; place < meshes.listed.size(); ++place) {
            const Sprite* sprite = rule_.hierarchy.spriteOf(meshes.listed[place]);
            addStyled(meshes.listed[place], layer,
                      {.sprite = sprite ? sprite : &defaultSprite, .transform = &defaultTransform, .meshes = place});
        }
    }

    bool needsStyle(Entity entity, const Transform& transform) const {
        return parents_.find(entity) || rule_.flashes.find(entity) || rule_.screenSpaces.find(entity) ||
               blendings_.find(entity) || rule_.hierarchy.hasMoved(entity, transform);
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
        const Vec2 position{transform.position.x, transform.position.y};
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
        return {zIndex, std::isnan(z) ? 0 : z, layer, Adapter<AnyRegistry>::index(entity),
                Adapter<AnyRegistry>::version(entity)};
    }

    AnyRegistry& registry_;
    const LookRule<AnyRegistry> rule_;
    const PoolRef<AnyRegistry, BasicParent<Entity>> parents_{registry_};
    const PoolRef<AnyRegistry, Blending> blendings_{registry_};
    DrawOrder& order_;
    AncestorPass<Look>& looks_;
    Bounds seenInWorld_, seenOnScreen_;
};

} // namespace kineo::detail
