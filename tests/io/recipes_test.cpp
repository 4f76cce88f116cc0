// Each recipe of the manual, on both registries, with a save and a load into a new run after every tick.
#include "files.hpp"
#include "support/world.hpp"

#if __has_include(<entt/entity/registry.hpp>)
#include <kineo/entt.hpp>
#endif

#include <functional>
#include <memory>
#include <set>

namespace kineo::test::recipes {
namespace {

struct Swing {
    bool landed = false;
};
struct Damage {
    int points = 0;
};
struct Menu {
    TweenId slide{};
};

/// What a game has at start-up: its assets and its handlers.
template <class AnyRegistry> struct Run {
    using Id = EntityOf<AnyRegistry>;

    AnyRegistry registry;
    BasicSystems<AnyRegistry> anim{registry};
    const Id hero = actor(), other = actor();
    std::string& heard;

    explicit Run(std::string& log) : heard{log} {
        anim.onError([](const Error& error) { FAIL(error.message); });
        SpriteAnimClip walk = rowClip("walk", 4, 100ms), open = rowClip("open", 4, 100ms);
        walk.events = {{2, "footstep"}};
        for (SpriteAnimFrame& frame : walk.frames) {
            frame.boxes = {{"hit", {0, 0, 32, 32}}, {"hurt", {0, 0, 32, 32}}};
            frame.points = {{"hand", {static_cast<float>(frame.rect.left), 16}}};
        }
        open.loop = false;
        for (const SpriteAnimClip& clip : {walk, open, rowClip("idle", 2, 100ms)}) anim.sprites.registerClip(clip);
        anim.sprites.registerClip(rowClip("robe/walk", 4, 1s));
        anim.animators.registerController(
            "mob",
            {.initialState = "go", .states = {{.name = "go", .motion = AnimatorClip{"walk"}, .randomStart = true}}});
        anim.timelines.registerTimeline(
            "intro", {.duration = 5s,
                      .tracks = {SpriteAnimTrack{.childPath = "Hero", .clip = "open", .startTime = 100ms},
                                 CustomEventTrack{.events = {{4s, "open gate"}}}}});
        anim.sprites.onEventGlobal([this](const SpriteAnimEvent& event, Id) { heard += event.name + ';'; });
        anim.timelines.onEventGlobal([this](const TimelineEvent& event, Id) { heard += event.name + ';'; });
        anim.tweens.onNotice([this](Name notice, Id) {
            if (notice == Name{"menu closed"}) anim.time.setScale(1);
            for (const char* known : {"collected", "next level"}) heard += notice == Name{known} ? known : "";
        });
    }

    Id make(const auto&... components) {
        const Id made = registry.create();
        (put(registry, made, components), ...);
        return made;
    }

    Id actor() { return make(Transform{}, Sprite{}, SpriteAnimator{}); }
    template <class T> T& get(Id entity) { return registry.template get<T>(entity); }
    float x(Id entity) { return anim.scene.world(entity).x; }
    std::uint64_t checksum() const { return anim.template checksum<Swing, Damage, Menu>(); }
};

template <class AnyRegistry> struct Recipe {
    std::string heading;
    std::function<void(Run<AnyRegistry>&, int tick)> play; ///< Comes before each of 60 updates.
    std::function<bool(Run<AnyRegistry>&)> endsWell;
};

/// `made` keeps an id as a game would, in a component that it saves.
template <class AnyRegistry> std::vector<Recipe<AnyRegistry>> allRecipes(EntityOf<AnyRegistry>& made) {
    using Game = Run<AnyRegistry>;
    using Link = BasicParent<EntityOf<AnyRegistry>>;
    const auto gone = [&made](Game& g) { return !g.registry.valid(made); };
    return {
        {"Walk and face",
         [](Game& g, int tick) {
             g.anim.sprites.play(g.hero, tick < 9 ? "idle" : "walk");
             g.template get<Sprite>(g.hero).flipX = tick >= 9;
         },
         [](Game& g) { return g.anim.sprites.time(g.hero) == 50ms; }},
        {"A weapon in the hand",
         [&made](Game& g, int tick) {
             g.anim.sprites.play(g.hero, "walk");
             if (tick == 0) made = g.make(Transform{}, Sprite{.texture = "sword.png"}, Link{g.hero, "hand"});
             if (tick == 14) g.anim.scene.detach(made);
         },
         [&made](Game& g) { return g.x(made) == 48; }},
        {"Footsteps", [](Game& g, int) { g.anim.sprites.play(g.hero, "walk"); },
         [](Game& g) { return g.heard == "footstep;footstep;footstep;"; }},
        {"Squash on landing",
         [](Game& g, int tick) {
             if (tick == 0 || tick == 9)
                 g.anim.tweens.punch(g.hero, &Transform::scale, {0.3f, -0.3f}, 250ms, {.swings = 2});
         },
         [](Game& g) { return g.anim.scene.world(g.hero) == Affine{}; }},
        {"Bobbing and blinking",
         [](Game& g, int tick) {
             if (tick != 24) return;
             g.anim.tweens.to(g.hero, TweenTarget::PositionY, 0, -4, 600ms,
                              {.easing = EasingType::EaseInOutSine, .loop = LoopMode::Yoyo, .overlap = Overlap::Add});
             g.anim.tweens.to(g.hero, TweenTarget::ColorA, 1, 0.2f, 80ms, {.loop = LoopMode::Yoyo, .loopCount = 10});
         },
         [](Game& g) { return g.anim.scene.world(g.hero).y == -4; }},
        {"Hit-stop",
         [](Game& g, int tick) {
             if (tick == 0) put(g.registry, g.hero, Swing{});
             for (const auto fighter : {g.hero, g.other}) g.anim.sprites.play(fighter, "walk");
             const auto hit = g.anim.sprites.box(g.hero, "hit"), hurt = g.anim.sprites.box(g.other, "hurt");
             if (!hit->overlaps(*hurt) || std::exchange(g.template get<Swing>(g.hero).landed, true)) return;
             for (const auto fighter : {g.hero, g.other}) g.anim.time.freeze(fighter, 100ms);
         },
         [](Game& g) { return g.anim.sprites.time(g.other) == 100ms; }},
        {"Hit flash",
         [](Game& g, int tick) {
             if (tick % 6 == 0) g.anim.tweens.to(g.hero, &Flash::amount, 1.f, 0.f, 150ms, {.group = "effects"});
             g.anim.time.freeze(g.hero, 1s);
         },
         [](Game& g) { return g.template get<Flash>(g.hero).amount == Approx(1.f / 3); }},
        {"Knock-back",
         [](Game& g, int tick) {
             if (tick == 0 || tick == 5)
                 g.anim.tweens.to(g.hero, TweenTarget::PositionX, 0, -24, 200ms,
                                  {.easing = EasingType::EaseOutCubic, .overlap = Overlap::Add});
             g.template get<Transform>(g.hero).position.x += 1;
         },
         [](Game& g) { return g.x(g.hero) == Approx(12); }},
        {"A spark that removes itself",
         [&made](Game& g, int tick) {
             if (tick == 36) made = g.anim.spawn("walk", {120, 80});
             if (tick == 59) CHECK(g.x(made) == 120);
         },
         gone},
        {"Armour that changes",
         [&made](Game& g, int tick) {
             g.anim.sprites.play(g.hero, "walk");
             if (tick == 0) made = g.make(Transform{}, Sprite{}, ClipFollower{g.hero}, Costume{"mail"});
             if (tick == 20) g.template get<Costume>(made).name = "robe";
         },
         [&made](Game& g) { return g.template get<Sprite>(made) == g.template get<Sprite>(g.hero); }},
        {"A crowd out of step",
         [](Game& g, int tick) {
             if (tick != 0) return;
             for (const auto mob : {g.hero, g.other}) put(g.registry, mob, Animator{.controller = "mob"});
         },
         [](Game& g) { return g.anim.sprites.time(g.hero) != g.anim.sprites.time(g.other); }},
        {"Prefabs and pools",
         [&made](Game& g, int tick) {
             g.anim.sprites.play(g.hero, "open");
             if (tick == 9) put(g.registry, g.hero, Swing{true}), made = g.anim.template clone<Swing>(g.hero);
             if (tick == 54) g.anim.reset(made);
         },
         [&made](Game& g) { return g.anim.sprites.time(made) == 100ms && g.template get<Swing>(made).landed; }},
        {"A door that opens and closes",
         [](Game& g, int tick) {
             if (tick == 0) put(g.registry, g.other, SpriteAnimator{.clip = "open", .playing = false, .loop = false});
             tick > 9 && tick < 54 ? g.anim.sprites.playForward(g.other) : g.anim.sprites.playBackward(g.other);
         },
         [](Game& g) { return g.anim.sprites.time(g.other) == 300ms; }},
        {"A camera that follows and shakes",
         [&made](Game& g, int tick) {
             if (tick == 0) made = g.make(Transform{}, Camera{.orthoSize = 90});
             const Vec3 target{static_cast<float>(std::min(tick, 10)), 0, 0};
             g.anim.tweens.spring(made, &Transform::position, target, {.period = 600ms, .damping = 1});
             if (tick == 5) g.anim.tweens.shake(made, &Transform::position, {4, 4, 0}, 250ms);
         },
         [&made](Game& g) { return g.x(made) == Approx(10).margin(0.02); }},
        {"A health bar",
         [&made](Game& g, int tick) {
             if (tick == 0)
                 made = g.make(Transform{}, Sprite{.size = {24, 3}}, Link{g.hero, {}, {false, false, false}});
             if (tick == 0 || tick == 9)
                 g.anim.tweens.to(made, TweenTarget::ScaleX, current, tick == 0 ? 0.4f : 0.2f, 300ms,
                                  {.overlap = Overlap::Replace});
         },
         [&made](Game& g) { return g.anim.scene.world(made).a == 0.2f; }},
        {"Damage numbers",
         [&made](Game& g, int tick) {
             if (tick == 35) CHECK((g.template get<Damage>(made).points == 12 && g.anim.scene.world(made).y < -19));
             if (tick != 0) return;
             made = g.make(Damage{12}, Transform{}, Sprite{.zIndex = 10}, CustomDraw{});
             g.anim.tweens.to(made, TweenTarget::PositionY, current, by(-20), 600ms,
                              {.easing = EasingType::EaseOutCubic});
             g.anim.tweens.to(made, TweenTarget::ColorA, 1, 0, 200ms, {.delay = 400ms}).thenDestroy();
         },
         gone},
        {"A coin that flies to the counter",
         [&made](Game& g, int tick) {
             if (tick != 0) return;
             const Path arc = Path::through({{200, 140}, {150, 40}, {12, 12}});
             g.anim.tweens.along(made = g.make(Transform{}), arc, 500ms, {.easing = EasingType::EaseInQuad})
                 .notify("collected")
                 .thenDestroy();
         },
         [gone](Game& g) { return gone(g) && g.heard == "collected"; }},
        {"Fade to black",
         [](Game& g, int tick) {
             if (tick == 0)
                 g.anim.tweens.to(g.make(Transform{}, Sprite{}, ScreenSpace{}), TweenTarget::ColorA, 0, 1, 400ms)
                     .notify("next level");
         },
         [](Game& g) { return g.heard == "next level"; }},
        {"Slow motion",
         [](Game& g, int tick) {
             if (tick == 0) g.anim.tweens.timeScale({}, 0.1f, 1, 2s);
         },
         [](Game& g) { return g.anim.time.scale() == Approx(0.55); }},
        {"A pause menu",
         [&made](Game& g, int tick) {
             auto& tweens = g.anim.tweens;
             if (tick == 0) {
                 std::vector<TweenHandle> slides;
                 for (int button = 0; button < 3; ++button) {
                     made = g.make(Transform{}, ScreenSpace{}, TimeScale{.group = "ui"});
                     slides.push_back(
                         tweens.to(made, TweenTarget::PositionX, -60, 160, 250ms, {.easing = EasingType::EaseOutBack}));
                 }
                 put(g.registry, g.hero,
                     Menu{tweens.stagger(slides, 60ms).keep().pause().notifyRewind("menu closed").id()});
                 tweens.timeScale({}, 0.1f, 1, 2s);
             }
             const TweenHandle menu = tweens.handle(g.template get<Menu>(g.hero).slide);
             if (tick == 3) tweens.timeScale({}, 0, 0, 0s, {.overlap = Overlap::Replace}), menu.playForward();
             if (tick == 30) CHECK((g.anim.time.scale() == 0 && g.x(made) == 160));
             if (tick == 30) menu.playBackward();
         },
         [&made](Game& g) { return g.anim.time.scale() == 1 && g.x(made) == -60; }},
        {"A cutscene that can be skipped",
         [&made](Game& g, int tick) {
             if (tick == 0) made = g.make(TimelinePlayer{.timeline = "intro", .playing = true});
             if (tick == 0) g.anim.timelines.bind(made, "Hero", g.hero);
             if (tick == 12) g.anim.timelines.skipToEnd(made, Cues::Fire);
         },
         [](Game& g) { return g.heard == "open gate;" && g.template get<SpriteAnimator>(g.hero).finished; }},
        {"Starting a level again",
         [](Game& g, int tick) {
             if (tick == 0) g.anim.tweens.to(g.hero, TweenTarget::PositionX, 0, 60, 1s);
             Snapshot start;
             g.anim.template save<Swing, Damage, Menu>(start);
             g.registry.destroy(g.hero);
             g.anim.restore(start);
         },
         [](Game& g) { return g.x(g.hero) == 60; }},
        {"A save game", [](Game& g, int tick) { put(g.registry, g.hero, Damage{tick}); },
         [](Game& g) { return g.template get<Damage>(g.hero).points == 59; }},
    };
}

template <class AnyRegistry> void checkRecipes() {
    EntityOf<AnyRegistry> made{};
    for (const Recipe<AnyRegistry>& recipe : allRecipes<AnyRegistry>(made)) {
        INFO(recipe.heading);
        std::string heard, heardAfterLoads;
        Run<AnyRegistry> straight{heard};
        auto loaded = std::make_unique<Run<AnyRegistry>>(heardAfterLoads);
        for (int tick = 0; tick < 60; ++tick) {
            for (Run<AnyRegistry>* run : {&straight, loaded.get()}) recipe.play(*run, tick);
            const io::SavedState saved = files::loaded(io::serializeState<Swing, Damage, Menu>(loaded->anim));
            loaded = std::make_unique<Run<AnyRegistry>>(heardAfterLoads);
            const io::RestoredState read =
                files::loaded(io::restoreState<Swing, Damage, Menu>(loaded->anim, saved.text));
            for (Run<AnyRegistry>* run : {&straight, loaded.get()}) run->anim.update(ticks(1));
            REQUIRE((saved.warnings.empty() && read.warnings.empty() && loaded->checksum() == straight.checksum()));
        }
        CHECK(recipe.endsWell(straight));
        CHECK(recipe.endsWell(*loaded));
    }
}

TEST_CASE("Every recipe survives a save at any tick") {
    checkRecipes<Registry>();
}

#if __has_include(<entt/entity/registry.hpp>)
TEST_CASE("Every recipe survives a save at any tick on EnTT") {
    checkRecipes<entt::registry>();
}
#endif

TEST_CASE("Every recipe of the manual has a test") {
    Entity made{};
    std::set<std::string> tested, written;
    for (const Recipe<Registry>& recipe : allRecipes<Registry>(made)) tested.insert(recipe.heading);
    std::istringstream page{files::bytesOf(KINEO_TESTS_DIR "/../docs/guides/recipes.md")};
    for (std::string line; std::getline(page, line);) {
        if (line.starts_with("## ")) written.insert(line.substr(3, line.find_last_not_of('\r') - 2));
    }
    CHECK(tested == written);
}

} // namespace
} // namespace kineo::test::recipes
