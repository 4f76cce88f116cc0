// A scene that uses every kind of state, for the tests and the fuzzer of state files. The files in states/ were saved
// from it, so its assets and its script must stay as they are. It needs no Catch2.
#pragma once

#include "../support/components.hpp"

#include <kineo/io.hpp>
#include <kineo/skeleton.hpp>

#include <chrono>
#include <string>
#include <vector>

namespace kineo::test::saved {

using namespace std::chrono_literals;

template <class AnyEntity> struct Duelist {
    float health = 100;
    int score = 0;
    AnyEntity rival{};
    TweenId knockBack{};
};

template <class AnyEntity> void visitFields(const Duelist<AnyEntity>& duelist, auto& field) {
    field("health", duelist.health);
    field("score", duelist.score);
    field("rival", duelist.rival);
    field("knockBack", duelist.knockBack);
}

struct Sword : Sprite {};

inline SpriteAnimClip strip(std::string name, int frames, Time each, const std::string& folder = "art/") {
    SpriteAnimClip clip{.name = std::move(name)};
    for (int cell = 0; cell < frames; ++cell) {
        clip.frames.push_back({.texture = folder + "cat/sheet.png",
                               .rect = {cell * 32, 0, 32, 32},
                               .duration = each,
                               .points = {{"hand", {20, 9}}},
                               .move = {1.5f, 0}});
    }
    clip.events = {{0, "step"}};
    return clip;
}

inline AnimatorControllerDef catController() {
    const AnimatorSubMachine ground{
        "gait", {{.name = "gait", .motion = AnimatorBlend1D{"speed", {{0, "idle"}, {1, "walk with a limp"}}}}}};
    return {{{"speed"},
             {"armed", AnimatorParamType::Bool},
             {"hit", AnimatorParamType::Trigger},
             {"taunt", AnimatorParamType::Trigger}},
            "ground",
            {{.name = "ground", .motion = ground, .transitions = {{"hurt", {{"hit", AnimatorOp::Trigger}}}}},
             {.name = "hurt", .motion = AnimatorClip{"hurt"}, .loop = false, .transitions = {{"ground", {}, true}}}}};
}

/// It has more floats than an `Animator` holds by itself.
inline AnimatorControllerDef birdController() {
    const AnimatorDirectionalBlend turn{"x", "y", {{{1, 0}, "idle"}, {{-1, 0}, "idle", true}, {{0, 1}, "hurt"}}};
    return {{{"x"}, {"y"}, {"lift"}}, "fly", {{.name = "fly", .motion = turn}}};
}

inline TimelineDef entrance(Time duration = 2s) {
    const PropertyChannel rise{.property = "position.y", .keyframes = {{0s, 0}, {2s, 80}}};
    return {duration,
            WrapMode::Loop,
            {PropertyTrack{.component = "Transform", .channels = {rise}},
             SpriteAnimTrack{.childPath = "actor", .clip = "hurt", .startTime = 100ms, .locked = true}}};
}

inline MachineDef sentry(const std::string& alert = "alert") {
    return {"calm",
            {{.name = "calm", .transitions = {{alert, "", "", {{"noise", GuardOp::Gt, 2}}}}},
             {.name = alert,
              .onEnter = {"spriteAnim.play", "walk with a limp"},
              .transitions = {{"calm", "sleep", "spriteAnim.finished"}}}}};
}

inline Rig crane(const std::string& swing = "swing") {
    const RigPicture hook{"hook", RigImage{.texture = "crane.png", .rect = {0, 0, 16, 4}}};
    return {
        .name = "crane",
        .bones = {{"root"}, {"arm", "root", {{10, 0}}, 20}},
        .slots = {{"tool", "arm"}},
        .skins = {{"plain", {{"tool", {hook}}}}},
        .clips = {{"rest", 1s},
                  {.name = swing, .duration = 700ms, .bones = {{.bone = "arm", .rotation = {{0s, 0}, {700ms, 90}}}}}}};
}

template <class AnyRegistry> struct Scene {
    using Entity = EntityOf<AnyRegistry>;
    using Fighter = Duelist<Entity>;

    AnyRegistry registry;
    BasicSystems<AnyRegistry> anim{registry};
    BasicSkeletonSystem<AnyRegistry>& skeletons = addSkeletons(anim);
    std::vector<std::string> errors;
    std::string heard; ///< The events and notices so far.
    Entity cat{}, hat{}, bird{}, director{}, actor{}, guard{}, machine{}, menu{}, plain{};

    explicit Scene(bool withAssets = true) {
        anim.onError([this](const Error& error) { errors.push_back(error.message); });
        anim.template addLayer<Sword>();
        anim.sprites.onEventGlobal([this](const SpriteAnimEvent& event, Entity) { heard += event.name + ' '; });
        anim.tweens.onNotice([this](Name notice, Entity) { heard += notice.text() + ' '; });
        if (withAssets) registerAssets();
    }

    void registerAssets(const std::string& folder = "art/") {
        anim.sprites.registerClip(strip("idle", 5, 70ms, folder));
        anim.sprites.registerClip(strip("walk with a limp", 8, 100ms, folder));
        anim.sprites.registerClip(strip("hurt", 4, 90ms, folder));
        anim.animators.registerController("cat", catController());
        anim.animators.registerController("bird", birdController());
        anim.timelines.registerTimeline("entrance", entrance());
        anim.machines.registerMachine("sentry", sentry());
        skeletons.registerRig(crane());
    }

    template <class... Components> Entity spawn(const Components&... components) {
        const Entity entity = registry.create();
        registry.template emplace<Transform>(entity);
        registry.template emplace<Sprite>(entity);
        (kineo::test::put(registry, entity, components), ...);
        return entity;
    }

    /// Fills the scene, and stops in the middle of everything.
    void play() {
        const Entity early = spawn();
        registry.destroy(early);
        cat = spawn(Animator{.controller = "cat"}, RootMotion{}, Sword{},
                    BasicSpriteAnimator<Sword>{.clip = "idle", .speed = -0.7f});
        hat = spawn(BasicParent<Entity>{cat, "hand", {.rotation = false}}, Flash{.amount = 0.5f},
                    Blending{BlendMode::Add});
        bird = spawn(Animator{.controller = "bird"}, TimeScale{0.3f, "sky"});
        director = spawn(TimelinePlayer{.timeline = "entrance", .playing = true, .speed = 1.1f}, Camera{});
        actor = spawn(Animator{.controller = "cat"});
        guard = spawn(StateMachineAgent{"sentry"}, SpriteAnimator{.clip = "idle"});
        machine = spawn(Skeleton{.rig = "crane", .clip = "rest"}, Tween{TweenTarget::ScaleY, 1, 3, 2s});
        menu = spawn(ScreenSpace{}, Animation{.width = 8, .height = 8, .endFrame = 3});
        plain = spawn(SpriteAnimator{.clip = "walk with a limp"});
        registry.destroy(spawn());
        anim.timelines.bind(director, "actor", actor);
        anim.time.setScale("sky", 0.9f);
        anim.animators.setFloat(cat, "speed", 1.25f);
        anim.animators.setBool(cat, "armed", true);
        anim.animators.setFloat(bird, "x", -1);
        anim.machines.setValue(guard, "noise", 3);
        anim.machines.setValue(guard, "a key that no asset has", "12.5");
        tick(20);

        anim.animators.setTrigger(cat, "hit");
        anim.animators.setTrigger(cat, "taunt", 1s);
        anim.machines.setTrigger(guard, "sleep");
        skeletons.play(machine, "swing", {.fade = 500ms});
        skeletons.overrideBone(machine, "root", {.rotation = 15});
        startTweens(early);
        tick(19);
        anim.sprites.freeze(cat, 50ms);
        anim.time.freeze(bird, 100ms);
    }

    void tick(int count = 1) {
        for (int i = 0; i < count; ++i) anim.update(1.f / 60);
    }

    Result<io::SavedState> save() { return io::serializeState<Fighter>(anim); }
    Result<io::RestoredState> load(std::string_view text) {
        return io::restoreState<Fighter>(anim, text, "in/save.json");
    }
    std::uint64_t checksum() const { return anim.template checksum<Fighter>(); }

private:
    void startTweens(Entity gone) {
        auto& tweens = anim.tweens;
        const TweenHandle fall =
            tweens.to(plain, TweenTarget::PositionX, 0.1f, 100, 1s, {.easing = EasingType::EaseOutBounce})
                .notify("landed");
        fall.then(tweens.to(plain, &Transform::scale, current, Vec2{2, 3}, 500ms));
        registry.template emplace<Fighter>(cat, Fighter{55, 0, guard, fall.id()});
        registry.template emplace<Fighter>(guard, Fighter{70, 0, gone});
        tweens.to(cat, &Fighter::health, current, 10, 2s).bezier(0.2f, 0.1f, 0.3f, 1);
        tweens.to(cat, &Fighter::score, 0, 900, 1500ms);
        tweens.shake(director, &Transform::position, {8, 8, 0}, 900ms);
        tweens.spring(bird, TweenTarget::PositionX, 100, {.period = 800ms, .damping = 0.4f});
        tweens.along(guard, Path::through({{0, 0}, {40, 10}, {60, 70}}), 1200ms);
        tweens.to(hat, TweenTarget::RotationZ, 0, 20, 130ms, {.loop = LoopMode::Yoyo, .overlap = Overlap::Add});
        tweens
            .stagger(
                {tweens.to(menu, TweenTarget::PositionX, 0, 50, 400ms), tweens.to(menu, "Sprite.color.a", 0, 1, 400ms)},
                100ms)
            .keep();
    }
};

} // namespace kineo::test::saved
