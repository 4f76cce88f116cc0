// The rules. A fight knows nothing of windows or networks: inputs go in, one tick at a time.
#pragma once

#include "components.hpp"
#include "moves.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

namespace catfight {

/// All that changes from tick to tick is in the registry, so a snapshot is the whole fight. Speeds are short binary
/// fractions, which makes each product exact and the fight the same on every machine.
class Fight {
public:
    static constexpr int readyTicks = 50, overTicks = 170, hitStopTicks = 6, bufferTicks = 10;
    static constexpr int swipeDamage = 15, toyDamage = 10;

    Registry registry;
    Systems anim{registry};
    const std::array<Entity, 2> cats{registry.create(), registry.create()};
    const Entity camera = registry.create();
    const Entity stage = registry.create(); ///< Holds the `Round`.
    std::vector<Cue> cues;                  ///< Those of the last step.

    explicit Fight(const Art& art) {
        for (const SpriteAnimClip& clip : art.clips) anim.sprites.registerClip(clip);
        for (const std::size_t side : sides) {
            anim.animators.registerController(catNames[side], catController(catNames[side]));
            registry.emplace<Transform>(cats[side]);
            registry.emplace<Sprite>(cats[side]);
            registry.emplace<Animator>(cats[side], Animator{.controller = catNames[side]});
            registry.emplace<Cat>(cats[side]);
            anim.sprites.onEvent(cats[side], [this, side](const SpriteAnimEvent& event) { act(side, event.name); });
        }
        registry.emplace<Transform>(camera, Transform{.position = centre});
        registry.emplace<Camera>(camera, Camera{.orthoSize = stageHeight / 2});
        registry.emplace<Round>(stage);
        beginRound();
    }

    void step(const Inputs& inputs) {
        cues.clear();
        for (const std::size_t side : sides) control(side, round().phase == Phase::Fight ? inputs[side] : Input{});
        keepApart();
        moveToys();
        anim.update(ticks(1));
        resolveHits();
        referee();
    }

    void save(Snapshot& snapshot) { anim.save<Cat, Toy, Round>(snapshot); }
    std::uint64_t checksum() { return anim.checksum<Cat, Toy, Round>(); }

    Cat& cat(std::size_t side) { return registry.get<Cat>(cats[side]); }
    Vec3& position(std::size_t side) { return registry.get<Transform>(cats[side]).position; }
    std::string state(std::size_t side) { return anim.animators.currentState(cats[side]); }
    Round& round() { return registry.get<Round>(stage); }

    /// 1 for right, -1 for left.
    int facing(std::size_t side) { return registry.get<Sprite>(cats[side]).flipX ? -1 : 1; }

    static constexpr std::array<std::size_t, 2> sides{0, 1};

private:
    static constexpr float walkSpeed = 1.5f, jumpSpeed = 5.75f, gravity = 0.3125f, wall = 24, catWidth = 24;
    static constexpr Vec3 centre{stageWidth / 2, stageHeight / 2};

    struct Hit {
        std::size_t victim = 0;
        int damage = 0;
        float push = 0;
        Vec2 at{};
    };

    void control(std::size_t side, const Input& input) {
        // A press waits a few ticks for a state that can use it.
        const Input before = std::exchange(cat(side).held, input);
        if (input.jump && !before.jump) anim.animators.setTrigger(cats[side], "jump", ticks(bufferTicks));
        if (input.swipe && !before.swipe) anim.animators.setTrigger(cats[side], "swipe", ticks(bufferTicks));
        if (input.toss && !before.toss) anim.animators.setTrigger(cats[side], "throw", ticks(bufferTicks));

        if (cat(side).hitStop > 0) {
            --cat(side).hitStop;
            return;
        }
        const std::string now = state(side);
        const float ahead = position(1 - side).x - position(side).x;
        if (now == "stand" && ahead != 0) registry.get<Sprite>(cats[side]).flipX = ahead < 0;
        const bool steers = now == "stand" || (position(side).y < groundY && now != "hurt" && now != "ko");
        move(side, steers ? input.walk : 0);
        anim.animators.setFloat(cats[side], "pace", static_cast<float>(input.walk * facing(side)));
        anim.animators.setBool(cats[side], "grounded", position(side).y == groundY);
    }

    void move(std::size_t side, int walk) {
        Vec3& at = position(side);
        const bool wasAirborne = at.y < groundY;
        at.x += static_cast<float>(walk) * walkSpeed + cat(side).slide;
        at.y += cat(side).fall += gravity;
        if (at.y < groundY) return;
        at.y = groundY;
        cat(side).fall = 0;
        if (wasAirborne) bounce(side, {1.25f, 0.8f});
    }

    void keepApart() {
        const float gap = position(1).x - position(0).x;
        if (std::abs(gap) < catWidth && std::abs(position(1).y - position(0).y) < catWidth) {
            const float push = std::copysign(std::min((catWidth - std::abs(gap)) / 2, 2.f), gap);
            position(0).x -= push;
            position(1).x += push;
        }
        for (const std::size_t side : sides) position(side).x = std::clamp(position(side).x, wall, stageWidth - wall);
    }

    /// Squash or stretch, and spring back.
    void bounce(std::size_t side, Vec2 scale) {
        anim.tweens.to(cats[side], &Transform::scale, scale, Vec2{1, 1}, ticks(14),
                       {.easing = EasingType::EaseOutBack});
        if (position(side).y == groundY) cues.push_back({Cue::Kind::Dust, {position(side).x, roofY}});
    }

    /// The frame events of a cat's clips. They fire again when a tick is replayed, as the rules need.
    void act(std::size_t side, const std::string& event) {
        if (event == "windup") {
            cat(side).swipeLanded = false;
        } else if (event == "takeoff") {
            cat(side).fall = -jumpSpeed;
            bounce(side, {0.8f, 1.25f});
        } else if (const std::optional<Vec2> hand = anim.sprites.point(cats[side], "hand");
                   hand && event == "release") {
            const Entity toy = registry.create();
            registry.emplace<Transform>(toy, Transform{.position = {hand->x, hand->y}});
            registry.emplace<Sprite>(toy, Sprite{.zIndex = 1, .flipX = facing(side) < 0});
            registry.emplace<SpriteAnimator>(toy, SpriteAnimator{.clip = std::string{catNames[side]} + "/toy"});
            registry.emplace<Toy>(toy, Toy{side, {static_cast<float>(3 * facing(side)), -1.25f}});
            anim.sprites.restart(toy); // shows its first frame, and has its box, in this tick
        }
    }

    void moveToys() {
        for (auto [entity, toy, transform] : registry.view<Toy, Transform>().each()) {
            Vec3& at = transform.position;
            at.x += toy.velocity.x;
            at.y += toy.velocity.y += 0.125f;
            if (at.y > roofY - 6) toy.velocity.y = -2;
            if (at.x < -wall || at.x > stageWidth + wall) registry.destroy(entity);
        }
    }

    /// The middle of where a "hit" box meets another entity's box.
    std::optional<Vec2> contact(Entity striker, Entity target, Name targetBox) {
        const std::optional<FloatRect> a = anim.sprites.box(striker, "hit"), b = anim.sprites.box(target, targetBox);
        if (!a || !b || !a->overlaps(*b)) return {};
        return Vec2{(std::max(a->left, b->left) + std::min(a->left + a->width, b->left + b->width)) / 2,
                    (std::max(a->top, b->top) + std::min(a->top + a->height, b->top + b->height)) / 2};
    }

    /// Finds every hit before it applies any, so that neither side wins a trade.
    void resolveHits() {
        if (round().phase != Phase::Fight) return;
        std::vector<Hit> hits;
        std::vector<Entity> spent;
        for (const std::size_t side : sides) {
            const std::optional<Vec2> at = contact(cats[side], cats[1 - side], "hurt");
            if (!at || std::exchange(cat(side).swipeLanded, true)) continue;
            hits.push_back({1 - side, swipeDamage, static_cast<float>(4 * facing(side)), *at});
            hitStop(side);
        }
        for (auto [entity, toy] : registry.view<Toy>().each()) {
            if (const std::optional<Vec2> at = contact(entity, cats[1 - toy.thrower], "hurt")) {
                hits.push_back({1 - toy.thrower, toyDamage, toy.velocity.x, *at});
                spent.push_back(entity);
            } else if (const std::optional<Vec2> parried = parry(entity, toy)) {
                cues.push_back({Cue::Kind::Spark, *parried});
                spent.push_back(entity);
            }
        }
        for (const Entity toy : spent) registry.destroy(toy);
        for (const Hit& hit : hits) suffer(hit);
    }

    /// A swipe bats a toy out of the air, and so does the rival's toy.
    std::optional<Vec2> parry(Entity entity, const Toy& toy) {
        for (auto [other, otherToy] : registry.view<Toy>().each()) {
            if (otherToy.thrower == toy.thrower) continue;
            if (const std::optional<Vec2> at = contact(entity, other, "hit")) return at;
        }
        return contact(entity, cats[1 - toy.thrower], "hit");
    }

    void hitStop(std::size_t side) {
        cat(side).hitStop = hitStopTicks;
        anim.sprites.freeze(cats[side], ticks(hitStopTicks));
    }

    void suffer(const Hit& hit) {
        const Entity victim = cats[hit.victim];
        Cat& hurt = cat(hit.victim);
        hurt.health = std::max(hurt.health - hit.damage, 0);
        hurt.fall = hurt.health == 0 ? -4.5f : std::min(hurt.fall, 0.f) / 2;
        cues.push_back({Cue::Kind::Spark, hit.at});
        anim.animators.setState(victim, "hurt");
        anim.animators.setBool(victim, "beaten", hurt.health == 0);
        hitStop(hit.victim);

        TweenSystem& tweens = anim.tweens;
        tweens.cancelAll(victim);
        tweens.to(victim, &Cat::slide, hit.push, 0.f, ticks(hurt.health == 0 ? 40 : 20),
                  {.easing = EasingType::EaseOutQuad, .delay = ticks(hitStopTicks)});
        tweens.to(victim, &Sprite::color, Color{1, 0.5f, 0.55f}, Color{}, ticks(18),
                  {.easing = EasingType::EaseInQuad});
        bounce(hit.victim, {0.75f, 1.2f});
        showHealth(hit.victim, ticks(8));
        shakeCamera(hurt.health == 0 ? 7 : 3);
    }

    void showHealth(std::size_t side, Time duration) {
        const auto health = static_cast<float>(cat(side).health);
        anim.tweens.to(cats[side], &Cat::bar, current, health, duration, {.easing = EasingType::EaseOutCubic});
        anim.tweens.to(cats[side], &Cat::barTrail, current, health, ticks(20), {.delay = ticks(24)});
    }

    void shakeCamera(float pixels) {
        anim.tweens.cancelAll(camera);
        registry.get<Transform>(camera).position = centre;
        anim.tweens.shake(camera, TweenTarget::PositionX, pixels, ticks(18), {.swings = 7, .seed = 1});
        anim.tweens.shake(camera, TweenTarget::PositionY, pixels / 2, ticks(18), {.swings = 5, .seed = 2});
    }

    void referee() {
        const int clock = ++round().clock;
        if (round().phase == Phase::Ready && clock == readyTicks) enter(Phase::Fight);
        if (round().phase == Phase::Over && clock == overTicks) beginRound();
        if (round().phase != Phase::Fight || (cat(0).health > 0 && cat(1).health > 0)) return;
        for (const std::size_t side : sides) {
            if (cat(side).health == 0) continue;
            ++cat(side).wins;
            anim.animators.setBool(cats[side], "won", true);
        }
        enter(Phase::Over);
    }

    void enter(Phase phase) {
        round() = {.number = round().number, .phase = phase};
        const Time hold = ticks(phase == Phase::Over ? 120 : 24);
        anim.tweens.to(stage, &Round::bannerSize, 0.f, 1.f, ticks(14), {.easing = EasingType::EaseOutBack})
            .then(anim.tweens.to(stage, &Round::bannerSize, 1.f, 0.f, ticks(8),
                                 {.easing = EasingType::EaseInBack, .delay = hold}));
    }

    void beginRound() {
        for (const Entity toy : registry.view<Toy>()) registry.destroy(toy);
        for (const std::size_t side : sides) {
            anim.tweens.cancelAll(cats[side]);
            cat(side) = {.wins = cat(side).wins, .bar = cat(side).bar};
            registry.get<Transform>(cats[side]) = {.position = {side == 0 ? 90 : stageWidth - 90, groundY - 60}};
            registry.get<Sprite>(cats[side]) = {.pivot = {0.5f, 1}, .flipX = side == 1}; // squashes onto its feet
            for (const char* flag : {"beaten", "won", "grounded"}) anim.animators.setBool(cats[side], flag, false);
            anim.animators.setState(cats[side], "fall");
            showHealth(side, ticks(30));
        }
        ++round().number;
        enter(Phase::Ready);
    }
};

} // namespace catfight
