// The rules. Nothing here needs a window.
#pragma once

#include "overlay.hpp"

#include <filesystem>
#include <optional>
#include <utility>

namespace platformer {

inline constexpr Time tickLength = Time::frames(1, 60);

struct Input {
    float run = 0; ///< From -1, left, to 1.
    bool holdsJump = false;
    // These are presses, which count for one tick.
    bool jump = false, attack = false, pause = false, confirm = false;
    int menuStep = 0;
};

/// Builds the level on a stage whose art is loaded, and plays it. All its state is in components and tweens, and it
/// always makes the same entities first, so their ids are right in any snapshot or saved game.
class Game {
public:
    Game(Stage& on, std::filesystem::path saveFile) : stage{on}, saveFile_{std::move(saveFile)} {
        for (int cell = 0; cell < rows * columns; ++cell) stage.buildCell(cell % columns, cell / columns);
        stage.prop("sky", {}, -9, Parent{eye});

        stage.letCapeSwing();
        stage.glow(soul, {0, -3}, {0.1f, 0.7f, 0.7f});
        registry.emplace<Foe>(king, Foe{.health = 8});

        const Sprite bar{.size = {320, 28}, .color = {0.08f, 0.06f, 0.14f}};
        anim.timelines.bind(eye, "top", stage.spawn({}, -1, bar, Transform{{160, 0}, {1, 0}}, ScreenSpace{}));
        anim.timelines.bind(eye, "bottom", stage.spawn({}, -1, bar, Transform{{160, 180}, {1, 0}}, ScreenSpace{}));
        anim.timelines.bind(eye, "taunt", stage.prop("taunt", {992, 66}, 6, Sprite{.visible = false}));
        anim.timelines.bind(eye, "hero", hero);
        anim.timelines.bind(eye, "king", king);

        subscribe();
        anim.save<Hero, Foe, Coin>(start_);
        checkpoint_ = start_;
    }
    Game(const Game&) = delete; // its handlers point to it
    Game& operator=(const Game&) = delete;
    ~Game() = default;

    void tick(const Input& input) {
        anim.scene.beginTick();
        if (input.pause) menu.setOpen(!menu.isOpen()), status.clear();
        if (menu.isOpen()) {
            useMenu(input);
        } else if (state().act == Act::Cutscene) {
            if (input.confirm) anim.timelines.skipToEnd(eye, Cues::Fire); // the gate still falls
        } else {
            steerHero(input);
            steerFoes();
        }
        anim.update(tickLength);
        if (std::exchange(retry_, false)) anim.restore(checkpoint_);
        if (!menu.isOpen()) {
            if (state().health > 0 && state().act != Act::Cutscene) moveHero(input), fight();
            moveCamera();
        }
        hud_.show(state());
    }

    void restart() { anim.restore(checkpoint_ = start_); }

    Hero& state() const { return registry.get<Hero>(hero); }

    Stage& stage;
    Registry& registry = stage.registry;
    Systems& anim = stage.anim;
    const Entity hero =
        stage.spawn({56, floorY}, 3, Hero{}, Animator{.controller = "hero"}, RootMotion{.apply = false}, Flash{});
    const Entity sword = stage.prop("sword", {}, -1, Parent{hero, "hand"});
    const Entity king = stage.spawn({1030, floorY}, 0, Sprite{.flipX = true}, Skeleton{.rig = "king"},
                                    Animator{.controller = "king"}, RootMotion{}, Flash{});
    const Entity soul = stage.prop("soul", {}, 1, Parent{king, "soul"});
    const Entity gate = stage.prop("gate", {gateX, 0}, -3);
    const Entity eye = stage.spawn({160, 102}, 0, Camera{.orthoSize = 90}, TimelinePlayer{.timeline = "awakening"});
    Menu menu{stage};
    std::string status; ///< How the last save or load went.

private:
    void subscribe() {
        anim.sprites.onEvent(hero, [this](const SpriteAnimEvent& event) {
            if (event.name == "step") stage.effect("dust", stage.worldPlace(hero));
            if (event.name != "slash") return;
            state().hasStruck = false;
            registry.emplace<Parent>(stage.effect("slash", {0, 0}), Parent{hero});
        });
        stage.skeletons.onEvent(king, [this](const SkeletonEvent& /*slam*/) { slam(); });
        anim.timelines.onEvent(eye, [this](const TimelineEvent& cue) {
            if (cue.name == "gate")
                anim.tweens.to(gate, TweenTarget::PositionY, current, floorY, 500ms,
                               {.easing = EasingType::EaseOutBounce});
            if (cue.name == "roar") shake(3, 700ms);
        });
        anim.timelines.onFinished([this](Entity /*eye*/) {
            state().act = Act::Duel;
            anim.animators.setState(king, "idle");
        });
        anim.tweens.onNotice([this](Name notice, Entity entity) { // unlike a closure, a notice can be saved
            if (notice == Name{"banked"}) ++state().coins, hud_.bumpPurse();
            if (notice == Name{"banked"} || notice == Name{"gone"}) registry.destroy(entity);
            if (notice == Name{"retry"}) retry_ = true;
        });
    }

    void useMenu(const Input& input) {
        if (input.menuStep != 0) menu.choose(menu.choice + input.menuStep);
        if (!input.confirm) return;
        if (menu.choice == Menu::Save) {
            const Result<io::SavedState> saved = io::saveState<Hero, Foe, Coin>(anim, saveFile_);
            status = !saved ? saved.error().message : saved->warnings.empty() ? "Saved" : saved->warnings[0];
            return;
        }
        if (menu.choice == Menu::Load) {
            const Result<io::RestoredState> loaded = io::loadState<Hero, Foe, Coin>(anim, saveFile_);
            status = loaded ? "" : loaded.error().message;
            if (!loaded) return;
        }
        if (menu.choice == Menu::Restart) restart();
        menu.setOpen(false);
        if (menu.choice == Menu::Load && state().health > 0) anim.save<Hero, Foe, Coin>(checkpoint_);
    }

    bool heroIsBusy() const {
        const std::string name = anim.animators.currentState(hero);
        return name == "lunge" || name == "hurt" || state().health == 0;
    }

    void steerHero(const Input& input) {
        if (input.attack && state().health > 0) anim.animators.setTrigger(hero, "attack", 150ms);
        if (input.jump) state().sinceJumpKey = 0s;
        if (input.run != 0 && !heroIsBusy()) stage.facesLeft(hero) = input.run < 0;
    }

    /// The hero's own share of the tick is the `dt`, so hit-stop holds the physics too.
    void moveHero(const Input& input) {
        Hero& me = state();
        const Time elapsed = anim.time.elapsed(hero);
        if (elapsed == 0s) return;
        const auto dt = static_cast<float>(elapsed.seconds());
        me.sinceGround += elapsed, me.sinceJumpKey += elapsed, me.sinceHurt += elapsed;

        me.velocity.x += std::clamp((heroIsBusy() ? 0 : input.run * 105) - me.velocity.x, -1100 * dt, 1100 * dt);
        me.velocity.y = std::min(me.velocity.y + (input.holdsJump && me.velocity.y < 0 ? 720.f : 1150.f) * dt, 380.f);
        if (me.sinceJumpKey < 120ms && me.sinceGround < 100ms && !heroIsBusy()) { // both a little early and late count
            me.velocity.y = -275, me.sinceJumpKey = me.sinceGround = 1s;
            squash(-0.25f);
        }
        Vec3& feet = stage.place(hero);
        const bool stands =
            slide(feet, {me.velocity.x * dt + registry.get<RootMotion>(hero).delta.x, me.velocity.y * dt});
        feet.x = std::clamp(feet.x, me.act == Act::Journey ? 8 : gateX + 12, levelWidth - 8);
        if (stands && me.velocity.y > 150) squash(me.velocity.y / 900);
        if (stands) me.velocity.y = 0, me.sinceGround = 0s;
        anim.animators.setFloat(hero, "speed", std::fabs(me.velocity.x));
        anim.animators.setFloat(hero, "fall", me.velocity.y);
        anim.animators.setBool(hero, "grounded", stands);

        if (stage.place(hero).y > 230) hurtHero(me.health, 0);
        if (stands && me.act == Act::Journey && stage.place(hero).x > gateX + 16) {
            me = {.act = Act::Cutscene, .coins = me.coins}; // at rest, and with all his hearts
            stage.facesLeft(hero) = false;
            anim.timelines.play(eye);
            anim.save<Hero, Foe, Coin>(checkpoint_);
        }
    }

    void squash(float amount) {
        anim.tweens.punch(hero, &Transform::scale, {amount, -amount}, 260ms, {.swings = 2});
        stage.effect("dust", stage.worldPlace(hero));
    }

    void steerFoes() {
        for (const Entity entity : registry.view<Foe, RootMotion>()) { // slimes hop by root motion, and turn at an edge
            if (entity == king) continue;
            const Vec2 ahead = stage.place(entity).xy() + Vec2{stage.facesLeft(entity) ? -9.f : 9.f, 0};
            if (!isSolid(cellAt(ahead)) || isSolid(cellAt({ahead.x, ahead.y - 1})) || ahead.x > gateX - 40)
                stage.facesLeft(entity) = !stage.facesLeft(entity);
        }
        const float gap = stage.place(hero).x - stage.place(king).x;
        anim.animators.setBool(king, "near", std::fabs(gap) < 64);
        if (anim.animators.currentState(king) == "idle") stage.facesLeft(king) = gap < 0;
    }

    /// The king's hammer sends a wave each way along the floor.
    void slam() {
        const Vec2 impact{stage.skeletons.bone(king, "hammer_head")->x, floorY};
        stage.effect("spark", impact);
        shake(5, 350ms);
        for (const float distance : {-130.f, 130.f}) {
            const Entity wave = stage.prop("wave", impact, 4, Sprite{.flipX = distance < 0}, Foe{});
            anim.tweens.to(wave, TweenTarget::PositionX, current, by(distance), 1s).notify("gone");
            anim.tweens.to(wave, TweenTarget::ScaleY, 1, 0, 1s, {.easing = EasingType::EaseInExpo});
        }
    }

    void fight() {
        const auto touch = [&](Entity attacker, Entity target) {
            const std::optional<FloatRect> hit = stage.box(attacker, "hit"), hurt = stage.box(target, "hurt");
            return hit && hurt && hit->overlaps(*hurt);
        };
        for (const Entity entity : registry.view<Foe>()) {
            if (!state().hasStruck && touch(hero, entity)) {
                strike(entity);
            } else if (state().sinceHurt > 1200ms && touch(entity, hero)) {
                hurtHero(1, stage.place(entity).x - stage.place(hero).x);
            }
        }
        const Vec2 feet = stage.worldPlace(hero);
        for (const Entity coin : registry.view<Coin>()) {
            const Vec2 at = stage.worldPlace(coin);
            if (std::fabs(at.x - feet.x) > 12 || std::fabs(at.y - feet.y + 12) > 18) continue;
            registry.destroy(coin);
            bankCoins(at, 1);
        }
    }

    void strike(Entity entity) {
        state().hasStruck = true;
        const int health = --registry.get<Foe>(entity).health;
        const Entity body = entity == king ? soul : entity;
        impact(entity, body, health == 0 && entity == king ? 400ms : 90ms);
        if (entity == king) state().velocity.x = stage.facesLeft(hero) ? 250 : -250; // the hero bounces off
        if (health > 0) return;
        registry.remove<Foe>(entity);
        bankCoins(stage.worldPlace(body), entity == king ? 12 : 2);
        if (entity != king) {
            anim.tweens.to(entity, &Transform::scale, current, Vec2{2, 0}, 120ms).notify("gone");
            return;
        }
        state().act = Act::Victory;
        registry.destroy(soul);
        anim.animators.setState(king, "beaten");
        const Entity banner = stage.prop("victory", {160, -20}, 0, ScreenSpace{});
        anim.tweens.to(banner, TweenTarget::PositionY, -20, 56, 900ms,
                       {.easing = EasingType::EaseOutBounce, .delay = 1s});
    }

    /// `from` is the side that the blow came from. The hurt clip's root motion throws the hero back.
    void hurtHero(int damage, float from) {
        Hero& me = state();
        me.health -= damage, me.sinceHurt = 0s, me.velocity = {0, -170};
        stage.facesLeft(hero) = from < 0;
        anim.animators.setTrigger(hero, "hit");
        impact(hero, hero, 120ms);
        if (me.health > 0) {
            anim.tweens.to(hero, TweenTarget::ColorA, 1, 0.3f, 100ms, {.loop = LoopMode::PingPong, .loopCount = 12});
        } else {
            anim.tweens.to(hero, TweenTarget::ColorA, 1, 0, 600ms, {.overlap = Overlap::Replace}).notify("retry");
        }
    }

    /// The victim stays white for the hit-stop, since the tween waits with it.
    void impact(Entity victim, Entity body, Time stop) {
        anim.time.freeze(hero, stop);
        anim.time.freeze(victim, stop);
        anim.tweens.to(victim, &Flash::amount, 1.f, 0.f, 180ms);
        stage.effect("spark", anim.scene.world(body)({0, -8}));
        shake(3, 220ms);
    }

    void shake(float pixels, Time duration) {
        anim.tweens.shake(eye, &Transform::position, {pixels, pixels, 0}, duration);
    }

    /// Coins leave the world for the screen, and swing up into the purse.
    void bankCoins(Vec2 inWorld, int count) {
        const Vec2 from = viewOf(registry, {320, 180}).camera(inWorld);
        for (int index = 0; index < count; ++index) {
            const auto spread = static_cast<float>(index * 47 % 120 - 50);
            const Path path = Path::bezier(from, {from.x + spread, from.y - 70}, {220 + spread, 70}, Hud::purse);
            const TweenOptions options{.easing = EasingType::EaseInOutSine, .delay = Time::frames(index, 20)};
            anim.tweens.along(stage.prop("coin", from, 1, ScreenSpace{}), path, 650ms, options).notify("banked");
        }
    }

    /// The spring and any shake add up on the camera's one position.
    void moveCamera() {
        const float lookAhead = stage.place(hero).x + (stage.facesLeft(hero) ? -28.f : 28.f);
        const float x = std::clamp(state().act == Act::Journey ? lookAhead : levelWidth, 160.f, levelWidth - 160);
        anim.tweens.spring(eye, TweenTarget::PositionX, x, {.period = 900ms});
        for (const auto& [layer, follows] : backdrop_) stage.place(layer).x = (stage.place(eye).x - 160) * follows - 8;
    }

    /// Each layer with the share of the camera's move that it follows.
    const std::array<std::pair<Entity, float>, 3> backdrop_{{{stage.prop("peaks", {-8, 178}, -8), 0.86f},
                                                             {stage.prop("hills", {-8, 186}, -7), 0.67f},
                                                             {stage.prop("woods", {-8, 200}, -6), 0.38f}}};
    const Hud hud_{stage};
    std::filesystem::path saveFile_;
    Snapshot start_, checkpoint_;
    bool retry_ = false; ///< A handler may not restore, so it asks for it.
};

} // namespace platformer
