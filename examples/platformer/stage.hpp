// The world, the game's own components, and all that is only there to be looked at.
#pragma once

#include "level.hpp"

#include <kineo/io.hpp>
#include <kineo/kineo.hpp>
#include <kineo/render.hpp>
#include <kineo/skeleton.hpp>

#include <chrono>
#include <string>

namespace platformer {

using namespace kineo;
using namespace std::chrono_literals;

enum class Act { Journey, Cutscene, Duel, Victory };

struct Hero {
    Act act = Act::Journey;
    int health = 4, coins = 0;
    Vec2 velocity{};
    Time sinceGround{}, sinceJumpKey = 1s, sinceHurt = 9s;
    bool hasStruck = false; ///< A lunge hits only once.
};

/// Its `hit` box hurts the hero, and its `hurt` box takes the sword.
struct Foe {
    int health = 1;
};

struct Coin {};

void visitFields(const Hero& hero, auto& field) {
    field("act", hero.act), field("health", hero.health), field("coins", hero.coins);
    field("velocity", hero.velocity), field("hasStruck", hero.hasStruck);
    field("sinceGround", hero.sinceGround), field("sinceJumpKey", hero.sinceJumpKey),
        field("sinceHurt", hero.sinceHurt);
}

void visitFields(const Foe& foe, auto& field) {
    field("health", foe.health);
}

void visitFields(const Coin& /*tag*/, auto& /*field*/) {}

struct Stage {
    Registry registry;
    Systems anim{registry};
    SkeletonSystem& skeletons = addSkeletons(anim);

    /// Loads the art, and again whenever it is saved, into the watcher's textures if it has any.
    static Result<void> watchArt(io::Watcher& watcher) {
        for (const std::string file : {"props.json", "slime.esanim", "wave.esanim", "soul.esanim", "hero.esanimator",
                                       "king_ske.json", "king.esanimator", "awakening.estimeline"}) {
            if (Result<void> loaded = watcher.watch(KINEO_EXAMPLES_DIR "/platformer/art/" + file); !loaded)
                return loaded;
        }
        return {};
    }

    /// An entity with a place, a `Sprite` and more components, which may replace that one.
    template <class... More> Entity spawn(Vec2 at, int zIndex, const More&... more) {
        const Entity entity = registry.create();
        registry.emplace<Transform>(entity).position = at.withZ();
        registry.emplace<Sprite>(entity);
        (registry.emplace<More>(entity, more), ...);
        registry.get<Sprite>(entity).zIndex = zIndex;
        return entity;
    }

    /// The same, playing a clip.
    template <class... More> Entity prop(Name clip, Vec2 at, int zIndex, const More&... more) {
        const Entity entity = spawn(at, zIndex, SpriteAnimator{}, more...);
        anim.sprites.play(entity, clip);
        return entity;
    }

    /// A clip that plays once, and is then destroyed.
    Entity effect(Name clip, Vec2 at) {
        const Entity entity = anim.spawn(clip, at.withZ());
        registry.get<Sprite>(entity).zIndex = 5;
        registry.get<SpriteAnimator>(entity).speed = 1.6f;
        return entity;
    }

    /// A soft light that pulses.
    void glow(Entity parent, Vec2 at, Color color) {
        const Entity light = prop("glow", at, 1, Sprite{.color = color}, Parent{parent}, Blending{BlendMode::Add});
        anim.tweens.to(light, TweenTarget::ColorA, 0.6f, 0.9f, 700ms,
                       {.easing = EasingType::EaseInOutSine, .loop = LoopMode::Yoyo});
    }

    std::optional<FloatRect> box(Entity entity, Name name) const {
        return registry.has<Skeleton>(entity) ? skeletons.box(entity, name) : anim.sprites.box(entity, name);
    }

    /// The art's file has no springs. Those that a game adds stay through a hot reload.
    void letCapeSwing() {
        Rig rig = *skeletons.getRig("king");
        rig.springs.clear();
        for (const char* bone : {"cape", "cape2", "cape3"})
            rig.springs.push_back({.bone = bone, .period = 450ms, .damping = 0.4f, .limit = 35});
        skeletons.registerRig(rig);
    }

    Vec3& place(Entity entity) { return registry.get<Transform>(entity).position; }
    Vec2 worldPlace(Entity entity) const { return anim.scene.world(entity).position(); }
    bool& facesLeft(Entity entity) { return registry.get<Sprite>(entity).flipX; }

    void buildCell(int column, int row) {
        const Vec2 foot{(static_cast<float>(column) + 0.5f) * tile, static_cast<float>(row + 1) * tile};
        const char cell = cellAt(column, row);
        if (isSolid(cell)) { // the frame's bits say which sides are open, and pick one of two patterns
            const auto open = [&](int x, int y) { return isSolid(cellAt(column + x, row + y)) ? 0 : 1; };
            const int frame = open(0, -1) + 2 * open(-1, 0) + 4 * open(1, 0) + (column * 7 + row * 3) % 5 % 2 * 8;
            anim.sprites.gotoFrame(prop(cell == '#' ? "earth" : "stone", foot, -2), frame, false);
        }
        if (cell == ',' || cell == '*')
            anim.sprites.gotoFrame(prop(cell == ',' ? "grass" : "flowers", foot, -1, SpriteAnimator{.speed = 0.5f}),
                                   column % 6);
        if (cell == '=') prop("plank", foot, -2);
        if (cell == 'T' || cell == 'P') prop(cell == 'T' ? "tree" : "pillar", foot, -5);
        if (cell == 'l') glow(prop("lantern", foot, -4), {3, -28}, {1, 0.6f, 0.25f});
        if (cell == 'o') prop("coin", {foot.x, foot.y - 8}, 0, Coin{});
        if (cell == 's') prop("slime", foot, 0, Flash{}, RootMotion{}, Foe{});
    }
};

} // namespace platformer
