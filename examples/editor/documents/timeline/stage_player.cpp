#include "editor/documents/timeline/stage_player.hpp"

#include "editor/documents/preview_scene.hpp"
#include "editor/documents/timeline/lanes.hpp"

#include <kineo/scene/quad.hpp>

namespace kineo::editor {

struct StagePlayer::Stage : PreviewScene {
    Cast cast;                  ///< Its images go by their full paths, and a rig that won't load is no art.
    std::vector<Entity> actors; ///< In the order of the cast, so the first has the `TimelinePlayer`.
    Time duration;

    TimelinePlayer& player() { return registry.get<TimelinePlayer>(actors.front()); }

    Entity enter(const Actor& actor, Time time) {
        const Art& art = actor.art;
        const Entity made = createActor(art.kind == Art::Kind::Rig ? Name{art.ref} : Name{});
        registry.get<Transform>(made) = actor.place;
        registry.get<Sprite>(made) = {.texture = art.kind == Art::Kind::Image ? Name{art.ref} : Name{},
                                      .flipX = actor.flipX,
                                      .size = art.kind == Art::Kind::Box ? actor.boxSize : Vec2{},
                                      .color = actor.color};
        registry.emplace<Flash>(made);
        if (actor.camera) registry.emplace<Camera>(made, Camera{.orthoSize = actor.orthoSize});
        if (art.kind == Art::Kind::Frames && anim.sprites.getClip(art.ref)) {
            anim.sprites.play(made, art.ref);
            anim.sprites.setTime(made, time);
        } else if (art.kind == Art::Kind::Rig && !art.rigClip.empty()) {
            skeletons.play(made, art.rigClip);
            skeletons.setTime(made, time);
        }
        return made;
    }

    Transform screenSpace() {
        for (const Entity actor : actors) {
            const Camera* camera = registry.tryGet<Camera>(actor);
            if (camera == nullptr || !camera->enabled || !(camera->orthoSize > 0)) continue;
            const float zoom = 2 * camera->orthoSize / cast.view.y;
            Transform space = registry.get<Transform>(actor);
            space.scale = {zoom, zoom};
            space.position = affineOf(space)(cast.view / -2).withZ();
            return space;
        }
        return {};
    }

    /// A hidden rig has a pose too, so that it can be found on the stage.
    Pose ownPoseOf(Entity actor) {
        const Transform place = std::exchange(registry.get<Transform>(actor), {});
        const bool visible = std::exchange(registry.get<Sprite>(actor).visible, true);
        Pose pose = poseOf(actor);
        registry.get<Transform>(actor) = place;
        registry.get<Sprite>(actor).visible = visible;
        return pose;
    }
};

Transform ActorLook::world() const {
    return {affineOf(space)(place.position.xy()).withZ(), place.scale * space.scale.x, place.rotation + space.rotation};
}

StagePlayer::StagePlayer() : stage_{std::make_unique<Stage>()} {
    stage_->cast.actors = {{}};
    stage_->anim.timelines.setSpineDriver(&stage_->spine);
    stage_->anim.timelines.registerTimeline(previewName, {});
    seek({});
}

StagePlayer::~StagePlayer() = default;

void StagePlayer::loadRigs(const Document& document, const Cast& cast, const ArtFiles& art) {
    for (const Actor& actor : cast.actors) {
        const Rig* shown = art.rigOf(document, actor.art);
        if (shown == nullptr) continue;
        for (const Rig& nested : art.fileOf(document, actor.art)->rigs->set().rigs)
            stage_->skeletons.registerRig(nested);
        Rig named = *shown; // Rigs of different files often have one name.
        named.name = actor.art.ref;
        stage_->skeletons.registerRig(named);
    }
}

StageNeeds StagePlayer::load(const TimelineDocument& document, const Cast& cast, const ArtFiles& art) {
    StageNeeds needs;
    stage_->cast = cast;
    for (Actor& actor : stage_->cast.actors) {
        if (actor.art.kind == Art::Kind::Frames) needs.clips.push_back(actor.art.ref);
        if (actor.art.kind == Art::Kind::Image)
            needs.images.insert(actor.art.ref = textOf(document.fileOf(actor.art.ref)));
        if (actor.art.kind == Art::Kind::Rig && !art.rigOf(document, actor.art)) actor.art = {};
    }
    TimelineDef timeline = document.data();
    for (TimelineTrack& any : timeline.tracks) {
        if (auto* track = std::get_if<PropertyTrack>(&any)) {
            std::erase_if(track->channels,
                          [&](const PropertyChannel& channel) { return !knows(propertyOf(*track, channel)); });
        }
        if (auto* track = std::get_if<AnimFramesTrack>(&any)) {
            for (TimelineFrame& frame : track->frames)
                needs.images.insert(frame.texture = textOf(document.fileOf(frame.texture)));
        }
        auto* track = std::get_if<SpriteAnimTrack>(&any);
        const Actor* actor = track ? cast.find(track->childPath) : nullptr;
        if (actor && actor->art.kind != Art::Kind::Rig && !track->clip.empty())
            needs.clips.push_back(track->clip = art.clipMeant(document, *actor, track->clip));
    }
    const Time now = time();
    if (stage_->anim.timelines.registerTimeline(previewName, timeline)) stage_->duration = timeline.duration;
    seek(now);
    return needs;
}

void StagePlayer::loadClip(SpriteAnimClip clip) {
    stage_->loadClip(std::move(clip));
}

// A seek leaves alone what no track has reached yet, so the actors are made afresh.
void StagePlayer::seek(Time time) {
    Stage& stage = *stage_;
    const bool wasPlaying = !stage.actors.empty() && playing();
    time = std::clamp(time, Time{}, stage.duration);
    for (const Entity actor : std::exchange(stage.actors, {})) stage.registry.destroy(actor);
    for (const Actor& actor : stage.cast.actors) stage.actors.push_back(stage.enter(actor, time));
    const Entity own = stage.actors.front();
    // A timeline that loops would show its start for its end.
    stage.registry.emplace<TimelinePlayer>(own, TimelinePlayer{.timeline = previewName, .wrapMode = WrapMode::Once});
    for (int index = 1; index < count(stage.actors); ++index)
        stage.anim.timelines.bind(own, at(stage.cast.actors, index).childPath, at(stage.actors, index));
    stage.anim.timelines.setTime(own, time);
    stage.anim.update({});
    stage.player().wrapMode.reset();
    stage.player().playing = wasPlaying;
}

Time StagePlayer::time() const {
    return stage_->player().time();
}

bool StagePlayer::playing() const {
    return stage_->player().playing;
}

void StagePlayer::setPlaying(bool playing) {
    if (playing && time() >= stage_->duration) seek({});
    stage_->player().playing = playing;
}

std::vector<std::string> StagePlayer::update(Time dt, bool repeat) {
    if (!playing()) return {};
    const Time before = time();
    stage_->anim.update(dt);
    std::vector<std::string> cues;
    for (const auto& notice : stage_->anim.timelines.events()) {
        if (notice.event) cues.push_back(notice.event->name);
    }
    if (stage_->player().finished) {
        seek(repeat ? Time{} : stage_->duration);
        stage_->player().playing = repeat && before < stage_->duration;
    }
    return cues;
}

std::vector<ActorLook> StagePlayer::looks() const {
    Stage& stage = *stage_;
    const Transform screen = stage.screenSpace();
    std::vector<ActorLook> looks;
    for (int index = 0; index < count(stage.actors); ++index) {
        const Entity actor = at(stage.actors, index);
        const Actor& cast = at(stage.cast.actors, index);
        const Camera* camera = stage.registry.tryGet<Camera>(actor);
        looks.push_back({cast.childPath, stage.registry.get<Transform>(actor),
                         cast.onScreen && !camera ? screen : Transform{}, stage.registry.get<Sprite>(actor),
                         stage.ownPoseOf(actor), camera ? std::optional{*camera} : std::nullopt});
    }
    const auto depthOf = [&](const ActorLook& look) {
        return std::tuple{stage.cast.find(look.childPath)->onScreen, look.sprite.zIndex, look.place.position.z};
    };
    std::stable_sort(looks.begin(), looks.end(),
                     [&](const ActorLook& a, const ActorLook& b) { return depthOf(a) < depthOf(b); });
    return looks;
}

Transform StagePlayer::screenSpace() const {
    return stage_->screenSpace();
}

std::vector<std::string> StagePlayer::properties() const {
    const auto& names = stage_->anim.properties().names();
    return {names.begin(), names.end()};
}

bool StagePlayer::knows(const std::string& property) const {
    for (const char* form : {"rotation.angle", "rotation.x", "rotation.y", "rotation.z", "rotation.w", "scale.z"}) {
        if (property == std::string{"Transform."} + form) return true;
    }
    return stage_->anim.properties().find(property).has_value();
}

std::optional<float> StagePlayer::value(const std::string& childPath, const std::string& property) const {
    const Actor* actor = stage_->cast.find(childPath);
    const std::optional<PropertyIndex> index = stage_->anim.properties().find(property);
    if (actor == nullptr || !index) return std::nullopt;
    return stage_->anim.properties().get(*index,
                                         at(stage_->actors, static_cast<int>(actor - stage_->cast.actors.data())));
}

} // namespace kineo::editor
