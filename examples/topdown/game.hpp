// The rules of the top-down game, with no window: find the elite among the monsters, and beat it.
#pragma once

#include "cast.hpp"

#include <kineo/render.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <random>

namespace topdown {

inline constexpr Time tickLength = Time::frames(1, 60);
inline constexpr Vec2 worldSize{896, 576}, viewSize{384, 216};
inline constexpr Vec2 feet{0.5f, 0.875f}; ///< The pivot of all that walks.
inline constexpr int monsterCount = 500, fullHealth = 12;

/// Both sheets use the same names for their clips.
inline constexpr std::array levels{"wood", "tundra"};

struct Monster {
    int health = 0;
    float pace = 1; ///< Scales both its movement and its walk.
};

/// A number that the window draws, through `CustomDraw`.
struct Damage {
    int points = 0;
};

struct Input {
    Vec2 heading{};
    bool swing = false, changeArmour = false;
};

inline float lengthOf(Vec2 vector) {
    return std::hypot(vector.x, vector.y);
}

inline Vec2 unit(Vec2 vector) {
    return vector / std::max(lengthOf(vector), 0.001f);
}

class Game {
public:
    /// The watcher loads the art, into its textures if it has any. Both must outlive the game.
    Game(Systems& systems, io::Watcher& watcher) : anim_{systems}, watcher_{watcher} {}

    Result<void> start() {
        anim_.animators.registerController("hero", heroController());
        anim_.animators.registerController("monster", monsterController());
        const Result<void> loaded = watcher_.watch(artFolder_ + "hero.png", {.grid = heroGrid()});
        return loaded ? enterLevel() : loaded;
    }

    /// It fails if the next level's art does not load.
    Result<void> tick(const Input& input) {
        anim_.scene.beginTick();
        moveHero(input);
        moveMonsters();
        anim_.update(tickLength);
        if (!ending_ || ending_->state() != TweenState::Completed) return {};

        watcher_.unwatch(sheet());
        if (health > 0) ++level;
        return enterLevel();
    }

    Vec2 placeOf(Entity entity) const { return registry_.get<Transform>(entity).position.xy(); }

    Entity hero{}, armour{}, elite{};
    int health = 0, beaten = 0;
    std::size_t level = 0;

private:
    std::string sheet() const { return artFolder_ + levels[level % levels.size()] + ".json"; }

    int roll(int count) { return static_cast<int>(dice_() % static_cast<unsigned>(count)); }
    float share() { return static_cast<float>(roll(1000)) / 1000; }

    /// Somewhere that the hero is not.
    Vec2 freePlace(float clearance) {
        for (;;) {
            const Vec2 at{share() * worldSize.x, share() * worldSize.y};
            if (lengthOf(at - placeOf(hero)) > clearance) return at;
        }
    }

    template <class... More> Entity make(Vec2 at, const Sprite& sprite, const More&... more) {
        const Entity entity = registry_.create();
        registry_.emplace<Transform>(entity).position = at.withZ();
        registry_.emplace<Sprite>(entity, sprite);
        (registry_.emplace<More>(entity, more), ...);
        return entity;
    }

    Result<void> enterLevel() {
        registry_.clear();
        anim_.tweens.cancelAll();
        if (Result<void> loaded = watcher_.watch(sheet()); !loaded) return loaded;
        health = fullHealth;
        ending_.reset();
        buildHero();
        buildLand();
        for (int made = 1; made < monsterCount; ++made) makeMonster(roll(3), freePlace(60));

        elite = makeMonster(2, worldSize / 2 + Vec2{level % 2 == 0 ? 230.f : -230.f, -90});
        registry_.get<Monster>(elite).health = 150;
        registry_.get<Transform>(elite).scale = {2, 2};
        registry_.emplace<Material>(elite, Material{"outline"});

        curtain_ = make({}, {.zIndex = 1, .pivot = {0, 0}, .size = viewSize, .color = {0, 0, 0, 1}}, ScreenSpace{});
        anim_.tweens.to(curtain_, TweenTarget::ColorA, 1, 0, 400ms);
        return {};
    }

    void buildHero() {
        hero = make(worldSize / 2, {.pivot = feet}, Animator{.controller = "hero"}, SortByY{});
        armour = make({}, {.zIndex = 1, .pivot = feet}, Parent{hero}, ClipFollower{hero}, Costume{armours[worn_]});
        sword_ = make({}, {.pivot = {0.5f, 0.65f}}, SpriteAnimator{.clip = "sword"},
                      Parent{.entity = hero, .point = "hand"});
        healthBar_ = make({8, 8}, {.pivot = {0, 0}, .size = {60, 4}, .color = {0.95f, 0.3f, 0.3f, 1}}, ScreenSpace{});
        camera_ = make(worldSize / 2, {.visible = false}, Camera{.orthoSize = viewSize.y / 2});
    }

    void buildLand() {
        constexpr int tile = 64, columns = static_cast<int>(worldSize.x) / tile,
                      rows = static_cast<int>(worldSize.y) / tile;
        for (int cell = 0; cell < columns * rows; ++cell) {
            const int x = cell % columns * tile + tile / 2, y = cell / columns * tile + tile / 2;
            const Entity ground =
                make({static_cast<float>(x), static_cast<float>(y)}, {.zIndex = -1}, SpriteAnimator{.clip = "ground"});
            anim_.sprites.gotoFrame(ground, roll(3), false);
        }
        for (int tree = 0; tree < 60; ++tree) {
            const SpriteAnimator sway{.clip = roll(4) == 0 ? "tree1" : "tree0", .speed = 0.6f + share()};
            make(freePlace(70), {.pivot = {0.5f, 0.9375f}}, sway, SortByY{});
        }
    }

    Entity makeMonster(int species, Vec2 at) {
        constexpr std::array costumes{"weak", "quick", "tough"};
        const Monster monster{.health = 8 + 6 * species, .pace = (species == 1 ? 1.2f : 0.7f) + share() / 2};
        return make(at, {.pivot = feet, .flipX = roll(2) == 0}, monster, Animator{.controller = "monster"},
                    Costume{costumes[static_cast<std::size_t>(species)]}, SortByY{});
    }

    /// How far something at this speed, in pixels a second, goes in a tick. Hit-stop holds it too.
    float stride(Entity entity, float speed) const {
        return speed * static_cast<float>(anim_.time.elapsed(entity).seconds());
    }

    static Vec3 keepInside(Vec2 at, Vec2 margin) {
        return {std::clamp(at.x, margin.x, worldSize.x - margin.x), std::clamp(at.y, margin.y, worldSize.y - margin.y),
                0};
    }

    void moveHero(const Input& input) {
        const bool moving = input.heading != Vec2{};
        anim_.animators.setBool(hero, "moving", moving);
        if (moving) {
            anim_.animators.setFloat(hero, "x", input.heading.x);
            anim_.animators.setFloat(hero, "y", input.heading.y);
        }
        const Vec2 at = placeOf(hero) + unit(input.heading) * stride(hero, 55);
        registry_.get<Transform>(hero).position = keepInside(at, {8, 20});
        anim_.tweens.spring(camera_, &Transform::position, keepInside(at, viewSize / 2),
                            {.period = 700ms, .damping = 1});

        if (input.changeArmour) registry_.get<Costume>(armour).name = armours[worn_ = (worn_ + 1) % armours.size()];
        sinceSwing_ += tickLength;
        sinceHurt_ += tickLength;
        if (input.swing && sinceSwing_ > 400ms) swing();
    }

    void swing() {
        sinceSwing_ = {};
        anim_.tweens.to(sword_, TweenTarget::RotationZ, 0, 360, 300ms, {.easing = EasingType::EaseOutCubic});
        for (auto [entity, monster] : registry_.view<Monster>().each()) {
            const Vec2 away = placeOf(entity) - placeOf(hero);
            if (lengthOf(away) > 30) continue;
            const int points = 4 + roll(6);
            showDamage(placeOf(entity), points);
            anim_.tweens.to(entity, &Flash::amount, 1.f, 0.f, 200ms);
            anim_.tweens.to(entity, &Transform::position, Vec3{}, (unit(away) * 14).withZ(), 200ms,
                            {.easing = EasingType::EaseOutCubic, .overlap = Overlap::Add});
            monster.health -= points;
            if (monster.health <= 0) beat(entity, monster);
        }
    }

    void showDamage(Vec2 at, int points) {
        const Entity number = make(at - Vec2{0, 22}, {.zIndex = 2}, Damage{points}, CustomDraw{});
        anim_.tweens.to(number, TweenTarget::PositionY, current, by(-12), 600ms, {.easing = EasingType::EaseOutCubic});
        anim_.tweens.to(number, TweenTarget::ColorA, 1, 0, 200ms, {.delay = 400ms}).thenDestroy();
    }

    /// A common monster comes back somewhere else, so there are always as many.
    void beat(Entity entity, Monster& monster) {
        ++beaten;
        registry_.get<Sprite>(anim_.spawn("puff", placeOf(entity) - Vec2{0, 6})).zIndex = 1;
        if (entity == elite) {
            registry_.get<Sprite>(elite).visible = false;
            return endLevel();
        }
        monster.health = 14;
        anim_.reset(entity);
        registry_.remove<Flash>(entity);
        registry_.get<Transform>(entity).position = freePlace(250).withZ();
        anim_.scene.snap(entity);
    }

    void moveMonsters() {
        for (auto [entity, monster] : registry_.view<Monster>().each()) {
            const Vec2 toHero = placeOf(hero) - placeOf(entity);
            const float distance = lengthOf(toHero);
            const bool chases = distance < 70 && distance > 8;
            anim_.animators.setFloat(entity, "pace", chases ? monster.pace : 0.f);
            if (distance <= 8) hurtHero();
            if (!chases) continue;
            registry_.get<Transform>(entity).position += (unit(toHero) * stride(entity, 20 * monster.pace)).withZ();
            registry_.get<Sprite>(entity).flipX = toHero.x < 0;
        }
    }

    void hurtHero() {
        if (sinceHurt_ < 1s || ending_) return;
        sinceHurt_ = {};
        anim_.tweens.to(hero, &Flash::amount, 1.f, 0.f, 300ms);
        anim_.tweens.shake(camera_, &Transform::position, {3, 3, 0}, 250ms);
        anim_.tweens.to(healthBar_, TweenTarget::ScaleX, current, static_cast<float>(--health) / fullHealth, 200ms);
        if (health == 0) endLevel();
    }

    void endLevel() {
        if (!ending_) ending_ = anim_.tweens.to(curtain_, TweenTarget::ColorA, 0, 1, 500ms, {.delay = 400ms});
    }

    Systems& anim_;
    Registry& registry_ = anim_.registry();
    io::Watcher& watcher_;
    std::string artFolder_ = KINEO_EXAMPLES_DIR "/topdown/art/";
    std::minstd_rand dice_{7}; // Each run has the same land.
    Entity sword_{}, camera_{}, curtain_{}, healthBar_{};
    std::optional<TweenHandle> ending_; ///< The fade, once the level is won or lost.
    Time sinceSwing_{}, sinceHurt_{};
    std::size_t worn_ = 0;
};

/// It makes for the elite with its sword swinging, and tries on each armour.
inline Input botInput(const Game& game, int tick) {
    const Vec2 toElite = game.placeOf(game.elite) - game.placeOf(game.hero);
    return {.heading = lengthOf(toElite) > 24 ? toElite : Vec2{}, .swing = true, .changeArmour = tick % 150 == 149};
}

} // namespace topdown
