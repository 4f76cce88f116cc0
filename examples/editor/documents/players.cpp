#include "editor/documents/players.hpp"

#include "editor/documents/preview_scene.hpp"
#include "editor/documents/problems.hpp"

namespace kineo::editor {
namespace {

/// Whether the controller that plays has it, with the same type.
bool knows(const PreviewScene& scene, const AnimatorParam& parameter) {
    const Controller* controller = scene.anim.animators.getController(previewName);
    const int index = controller ? indexOfName(controller->parameters, parameter.name) : -1;
    return index >= 0 && at(controller->parameters, index).type == parameter.type;
}

/// Looks in the machine at `path`, and in those inside it, for a transition that the library has taken.
std::optional<PreviewStatus::Taken> locate(const Controller& controller, const MachinePath& path,
                                           const TakenTransition& taken) {
    const auto machine = machineAt(controller, path);
    for (int source = anyState; machine && source < count(machine->states); ++source) {
        const std::vector<AnimatorTransition>& transitions = machine->transitionsFrom(source);
        for (int index = 0; index < count(transitions); ++index) {
            if (&at(transitions, index) == taken.transition)
                return PreviewStatus::Taken{taken.from, taken.to, describe(*taken.transition), path / source, index};
        }
        if (auto inside = locate(controller, path / source, taken)) return inside;
    }
    return std::nullopt;
}

std::optional<PreviewStatus::Stop> stopOf(const Controller& controller, const std::string& state,
                                          std::optional<std::size_t> index) {
    const MachinePath path = indexPath(controller, state);
    if (!index || path.empty()) return std::nullopt;
    const auto& motion = at(machineAt(controller, {path.begin(), path.end() - 1})->states, path.back()).motion;
    const int stop = static_cast<int>(*index);
    if (const auto* blend = std::get_if<AnimatorBlend1D>(&motion); blend && has(blend->thresholds, stop))
        return PreviewStatus::Stop{stop, at(blend->thresholds, stop).clip};
    if (const auto* blend = std::get_if<AnimatorDirectionalBlend>(&motion); blend && has(blend->directions, stop))
        return PreviewStatus::Stop{stop, at(blend->directions, stop).clip};
    if (const auto* random = std::get_if<AnimatorRandom>(&motion); random && has(random->choices, stop))
        return PreviewStatus::Stop{stop, at(random->choices, stop).clip};
    return std::nullopt;
}

} // namespace

void PreviewScene::loadClip(SpriteAnimClip clip) {
    if (clip.frames.empty()) clip.frames.push_back({.texture = "no picture", .duration = standInLength});
    const SpriteAnimClip* known = anim.sprites.getClip(clip.name);
    if (known == nullptr || *known != clip) anim.sprites.registerClip(clip);
}

std::optional<float> PreviewScene::clipProgress() {
    const SpriteAnimClip* clip = anim.sprites.getClip(playhead().clip);
    if (clip == nullptr) return std::nullopt;
    return static_cast<float>(playhead().currentFrame + 1) / static_cast<float>(clip->frames.size());
}

Player::Player() : scene_{std::make_unique<PreviewScene>()} {}

Player::~Player() = default;

std::vector<std::string> Player::update(Time dt) {
    scene().spine.advance(dt);
    scene().anim.update(dt);
    for (const auto& fired : scene().anim.sprites.events()) scene().flashes.push_back(fired.event->name);
    for (const auto& fired : scene().skeletons.events()) scene().flashes.push_back(fired.event->name);
    if (const SpriteAnimFrame* shown = shownFrame(); shown && scene().playhead().playing) {
        const auto share = static_cast<float>(dt.seconds() / shown->duration.seconds());
        scene().travel.x += shown->move.x * share;
        scene().travel.y += shown->move.y * share;
    }
    return std::exchange(scene().flashes, {});
}

const Sprite& Player::sprite() const {
    return scene().registry.get<Sprite>(scene().entity);
}

int Player::frame() const {
    return scene().playhead().currentFrame;
}

std::string Player::clipName() const {
    const SpriteAnimClip* clip = scene().anim.sprites.getClip(scene().playhead().clip);
    return clip ? clip->name : "";
}

const SpriteAnimFrame* Player::shownFrame() const {
    const SpriteAnimClip* clip = scene().anim.sprites.getClip(scene().playhead().clip);
    return clip && has(clip->frames, frame()) ? &at(clip->frames, frame()) : nullptr;
}

const Transform& Player::transform() const {
    return scene().registry.get<Transform>(scene().entity);
}

Vec2 Player::travel() const {
    return scene().travel;
}

void ClipPlayer::load(SpriteAnimClip clip) {
    clip.name = previewName;
    scene().playhead().clip = previewName;
    scene().anim.sprites.registerClip(clip);
    // A frame with no pivot leaves the sprite's alone, which would keep one that has been undone.
    if (const SpriteAnimFrame* shown = shownFrame())
        scene().registry.get<Sprite>(scene().entity).pivot = shown->pivot.value_or(Sprite{}.pivot);
}

bool ClipPlayer::playing() const {
    return scene().playhead().playing;
}

void ClipPlayer::setPlaying(bool playing) {
    scene().playhead().playing = playing;
}

void ClipPlayer::show(int frame) {
    scene().anim.sprites.gotoFrame(scene().entity, frame, false);
}

void GraphPlayer::loadClip(SpriteAnimClip clip) {
    scene().loadClip(std::move(clip));
}

bool ControllerPlayer::load(const AnimatorControllerDef& controller) {
    const bool first = scene().anim.animators.getController(previewName) == nullptr;
    if (!scene().anim.animators.registerController(previewName, controller)) return false;
    if (first) restart();
    return true;
}

void ControllerPlayer::restart() {
    if (scene().anim.animators.getController(previewName) == nullptr) return;
    scene().respawn();
    scene().registry.emplace<Animator>(scene().entity, Animator{.controller = previewName});
}

std::string ControllerPlayer::state() const {
    return scene().anim.animators.getController(previewName) ? scene().anim.animators.currentState(scene().entity) : "";
}

void ControllerPlayer::setState(const std::string& path) {
    scene().anim.animators.setState(scene().entity, path);
}

void ControllerPlayer::setTrigger(const std::string& name, bool waiting) {
    if (waiting)
        scene().anim.animators.setTrigger(scene().entity, name);
    else
        scene().anim.animators.resetTrigger(scene().entity, name);
}

PreviewStatus ControllerPlayer::status() const {
    const AnimatorSystem& animators = scene().anim.animators;
    const Controller* controller = animators.getController(previewName);
    if (controller == nullptr) return {};
    const std::optional<TakenTransition> taken = animators.lastTransition(scene().entity);
    return {animators.progress(scene().entity), taken ? locate(*controller, {}, *taken) : std::nullopt,
            animators.pendingTriggers(scene().entity),
            stopOf(*controller, state(), animators.blendStop(scene().entity))};
}

float ControllerPlayer::value(const AnimatorParam& parameter) const {
    if (!knows(scene(), parameter) || parameter.type == AnimatorParamType::Trigger) return parameter.defaultValue;
    if (parameter.type == AnimatorParamType::Float)
        return scene().anim.animators.getFloat(scene().entity, parameter.name);
    return scene().anim.animators.getBool(scene().entity, parameter.name) ? 1 : 0;
}

void ControllerPlayer::set(const AnimatorParam& parameter, float value) {
    switch (parameter.type) {
    case AnimatorParamType::Float: return scene().anim.animators.setFloat(scene().entity, parameter.name, value);
    case AnimatorParamType::Bool: return scene().anim.animators.setBool(scene().entity, parameter.name, value != 0);
    case AnimatorParamType::Trigger: return scene().anim.animators.setTrigger(scene().entity, parameter.name);
    }
}

} // namespace kineo::editor
