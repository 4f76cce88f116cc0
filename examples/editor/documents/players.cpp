#include "editor/documents/players.hpp"

#include "editor/documents/lists.hpp"

#include <kineo/animator/animator_system.hpp>
#include <kineo/sprite/sprite_animation_system.hpp>

namespace kineo::editor {

constexpr Time standInLength{1.0};
constexpr const char* previewName = "preview";

/// The editor has no Spine runtime, but a transition that waits for the end of an animation should still be seen.
class SpineStandIn final : public BasicSpineDriver<Entity> {
public:
    Result<void> play(Entity, std::string_view, bool loop, float) override {
        elapsed_ = {};
        loop_ = loop;
        return {};
    }

    void stop(Entity) override {}

    bool completed(Entity) override {
        const bool over = elapsed_ >= standInLength;
        if (over && loop_) elapsed_ = {};
        return over;
    }

    void advance(Time dt) { elapsed_ += dt; }

private:
    Time elapsed_;
    bool loop_ = false;
};

struct PreviewScene {
    Registry registry;
    SpineStandIn spine;
    SpriteAnimationSystem sprites{registry};
    AnimatorSystem animators{registry};
    Entity entity;

    PreviewScene() {
        spawn();
        animators.setSpineDriver(&spine);
        // The views show what is wrong with a document, in its place.
        sprites.onError([](const Error&) {});
    }

    void spawn() {
        entity = registry.create();
        registry.emplace<Sprite>(entity);
        registry.emplace<SpriteAnimator>(entity);
    }

    SpriteAnimator& playhead() { return registry.get<SpriteAnimator>(entity); }

    /// Whether the controller that plays has it, with the same type.
    bool knows(const AnimatorParam& parameter) const {
        const AnimatorControllerDef* controller = animators.getController(previewName);
        const int index = controller ? indexOfName(controller->parameters, parameter.name) : -1;
        return index >= 0 && at(controller->parameters, index).type == parameter.type;
    }
};

Player::Player() : scene_{std::make_unique<PreviewScene>()} {}

Player::~Player() = default;

std::vector<std::string> Player::update(Time dt) {
    scene().spine.advance(dt);
    scene().sprites(dt);
    scene().animators(dt);
    std::vector<std::string> names;
    for (const auto& fired : scene().sprites.events()) names.push_back(fired.event->name);
    return names;
}

const Sprite& Player::sprite() const {
    return scene().registry.get<Sprite>(scene().entity);
}

int Player::frame() const {
    return scene().playhead().currentFrame;
}

void ClipPlayer::load(SpriteAnimClip clip) {
    clip.name = previewName;
    scene().playhead().clip = previewName;
    // A clip with no pivot leaves the sprite's alone, which would keep one that has been undone.
    scene().registry.get<Sprite>(scene().entity).pivot = Sprite{}.pivot;
    scene().sprites.registerClip(clip);
}

bool ClipPlayer::playing() const {
    return scene().playhead().playing;
}

void ClipPlayer::setPlaying(bool playing) {
    scene().playhead().playing = playing;
}

void ClipPlayer::show(int frame) {
    scene().sprites.gotoFrame(scene().entity, frame, false);
}

void ControllerPlayer::loadClip(SpriteAnimClip clip) {
    if (clip.frames.empty()) clip.frames.push_back({.texture = "no picture", .duration = standInLength});
    scene().sprites.registerClip(clip);
}

bool ControllerPlayer::load(const AnimatorControllerDef& controller) {
    const bool first = scene().animators.getController(previewName) == nullptr;
    if (!scene().animators.registerController(previewName, controller)) return false;
    if (first) restart();
    return true;
}

void ControllerPlayer::restart() {
    if (scene().animators.getController(previewName) == nullptr) return;
    scene().registry.destroy(scene().entity);
    scene().spawn();
    scene().registry.emplace<Animator>(scene().entity, Animator{.controller = previewName});
}

std::string ControllerPlayer::state() const {
    return scene().animators.getController(previewName) ? scene().animators.currentState(scene().entity) : "";
}

void ControllerPlayer::setState(const std::string& path) {
    scene().animators.setState(scene().entity, path);
}

float ControllerPlayer::value(const AnimatorParam& parameter) const {
    if (!scene().knows(parameter) || parameter.type == AnimatorParamType::Trigger) return parameter.defaultValue;
    if (parameter.type == AnimatorParamType::Float) return scene().animators.getFloat(scene().entity, parameter.name);
    return scene().animators.getBool(scene().entity, parameter.name) ? 1 : 0;
}

void ControllerPlayer::set(const AnimatorParam& parameter, float value) {
    switch (parameter.type) {
    case AnimatorParamType::Float: return scene().animators.setFloat(scene().entity, parameter.name, value);
    case AnimatorParamType::Bool: return scene().animators.setBool(scene().entity, parameter.name, value != 0);
    case AnimatorParamType::Trigger: return scene().animators.setTrigger(scene().entity, parameter.name);
    }
}

} // namespace kineo::editor
