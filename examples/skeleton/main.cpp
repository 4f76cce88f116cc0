// Three rangers share one rig. An animator mixes idle, walk and run by pace, IK aims the weapon and the head, a second
// layer adds the recoil, tails and scarves swing on springs, and a laser sight is a child of the muzzle's bone.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/io.hpp>
#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>
#include <kineo/skeleton.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <numbers>

using namespace kineo;
using namespace std::chrono_literals;
using example::Key;

namespace {

constexpr float ground = 222, rangerScale = 0.9f;

AnimatorControllerDef rangerController() {
    const AnimatorBlend1D stride{.parameter = "pace", .thresholds = {{0, "idle"}, {1, "walk"}, {2, "run"}}};
    return {.parameters = {{"pace"}, {"hit", AnimatorParamType::Trigger}},
            .initialState = "move",
            .states = {{.name = "move",
                        .motion = stride,
                        .transitions = {{.to = "hurt", .conditions = {{"hit", AnimatorOp::Trigger}}, .fade = 60ms}}},
                       {.name = "hurt",
                        .motion = AnimatorClip{"hurt"},
                        .loop = false,
                        .transitions = {{.to = "move", .hasExitTime = true, .fade = 200ms}}}}};
}

class Range {
public:
    Range() {
        Result<io::RigSet> set = io::loadRigs(example::art("ranger_ske.json"));
        example::check(set);
        for (const std::string link : {"1", "2", "3"}) {
            set->rigs[0].springs.push_back({.bone = "tail" + link, .period = 330ms, .damping = 0.45f, .limit = 50});
            set->rigs[0].springs.push_back(
                {.bone = "scarf" + link, .period = 420ms, .damping = 0.6f, .gravity = {0, 900}, .limit = 70});
        }
        example::check(io::registerAssets(anim_, *set, textures_));
        textures_.find(set->textures[0].name)->setSmooth(true);
        anim_.animators.registerController("ranger", rangerController());
        skeletons_.onEventGlobal([this](const SkeletonEvent& event, Entity ranger) {
            if (event.name == "fire") launchBolt(*skeletons_.bone(ranger, event.bone));
        });
        rangers_ = {spawnRanger(75), spawnRanger(205), spawnRanger(340)};
    }

    void frame(example::Window& window, float dt) {
        automatic_ = automatic_ && !window.anyPressed();
        automatic_ ? perform(dt) : obey(window, dt);
        for (const Entity ranger : rangers_) aim(ranger);
        anim_.update(dt);

        window.fill({0, ground}, {480, 270 - ground}, {58, 52, 92});
        renderer_.draw(registry_, window);
        window.fill({target_.x - 6, target_.y - 0.75f}, {12, 1.5f}, {255, 214, 102});
        window.fill({target_.x - 0.75f, target_.y - 6}, {1.5f, 12}, {255, 214, 102});
        window.caption("Arrows: aim   1/2: slower, faster   X: shoot   Space: hop   W: weapon   H: hurt");
    }

private:
    Entity spawn(const Transform& transform, const Sprite& sprite) {
        const Entity entity = registry_.create();
        registry_.emplace<Transform>(entity, transform);
        registry_.emplace<Sprite>(entity, sprite);
        return entity;
    }

    Entity spawnRanger(float x) {
        const Entity ranger = spawn({{x, ground}, {rangerScale, rangerScale}}, {}); // its sprite gives the flip
        registry_.emplace<Skeleton>(ranger, Skeleton{.rig = "ranger"});
        registry_.emplace<Animator>(ranger, Animator{.controller = "ranger"});
        const Entity sight = spawn({}, {.pivot = {0, 0.5f}, .size = {60, 0.7f}, .color = {1, 0.4f, 0.4f, 0.6f}});
        registry_.emplace<Parent>(sight, Parent{ranger, "muzzle", {.scale = false}});
        return ranger;
    }

    void launchBolt(const Affine& muzzle) {
        const Vec2 from = muzzle.position(), to = muzzle({500, 0});
        const float degrees = std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi_v<float>;
        const Entity bolt =
            spawn({.rotation = degrees}, {.pivot = {0, 0.5f}, .size = {18, 2.5f}, .color = {0.7f, 0.95f, 1, 1}});
        anim_.tweens.to(bolt, &Transform::position, Vec3{from.x, from.y, -1}, Vec3{to.x, to.y, -1}, 600ms)
            .onComplete([this, bolt] { registry_.destroy(bolt); });
    }

    /// IK targets are points of the world, so they are right whichever way the ranger faces.
    void aim(Entity ranger) {
        registry_.get<Sprite>(ranger).flipX = target_.x < registry_.get<Transform>(ranger).position.x;
        skeletons_.setIkTarget(ranger, "aim", target_);
        skeletons_.setIkTarget(ranger, "look", target_, 0.4f);
    }

    void shoot(Entity ranger) { skeletons_.restart(ranger, "shoot", {.layer = 1, .additive = true}); }

    void hop(Entity ranger) {
        if (registry_.get<Transform>(ranger).position.y < ground) return;
        anim_.tweens.to(ranger, TweenTarget::PositionY, ground, ground - 50, 300ms,
                        {.easing = EasingType::EaseOutQuad, .loop = LoopMode::Yoyo, .loopCount = 2});
    }

    /// Until a key is pressed, the rangers keep one pace each, and fire and hop in turn, at a target that rises and
    /// falls.
    void perform(float dt) {
        const auto turnBefore = static_cast<std::size_t>(clock_ * 1.5f);
        clock_ += dt;
        target_ = {455, 130 + 65 * std::sin(clock_ * std::numbers::pi_v<float> / 2)};
        const auto turn = static_cast<std::size_t>(clock_ * 1.5f);
        if (turn != turnBefore) shoot(rangers_[turn % rangers_.size()]), hop(rangers_[(turn + 1) % rangers_.size()]);
        float pace = 0;
        for (const Entity ranger : rangers_) anim_.animators.setFloat(ranger, "pace", pace++);
    }

    void obey(const example::Window& window, float dt) {
        target_.x = std::clamp(target_.x + 240 * dt * window.axis(Key::Left, Key::Right), 0.f, 480.f);
        target_.y = std::clamp(target_.y + 240 * dt * window.axis(Key::Up, Key::Down), 0.f, ground);
        if (window.pressed(Key::W)) holdsFish_ = !holdsFish_;
        for (const Entity ranger : rangers_) {
            const float pace = anim_.animators.getFloat(ranger, "pace") + dt * window.axis(Key::Num1, Key::Num2);
            anim_.animators.setFloat(ranger, "pace", std::clamp(pace, 0.f, 2.f));
            skeletons_.setPicture(ranger, "weapon", holdsFish_ ? "fish" : "blaster");
            if (window.pressed(Key::X)) shoot(ranger);
            if (window.pressed(Key::Space)) hop(ranger);
            if (window.pressed(Key::H)) anim_.animators.setTrigger(ranger, "hit");
        }
    }

    Registry registry_;
    Systems anim_{registry_};
    SkeletonSystem& skeletons_ = addSkeletons(anim_);
    sfml::Textures textures_;
    sfml::Renderer renderer_{textures_};
    std::array<Entity, 3> rangers_{};
    Vec2 target_{455, 130};
    float clock_ = 0;
    bool automatic_ = true, holdsFish_ = false;
};

} // namespace

int main() {
    example::Window window{"Skeletons", 480, 270, 2};
    window.background = {84, 78, 128};
    Range range;
    return window.run([&](float dt) { range.frame(window, dt); }, 203);
}
