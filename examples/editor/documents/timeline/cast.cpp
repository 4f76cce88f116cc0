#include "editor/documents/timeline/cast.hpp"

#include "editor/documents/extra.hpp"
#include "editor/documents/lists.hpp"

#include <cmath>

namespace kineo::editor {
namespace {

using CastJson = nlohmann::ordered_json;

constexpr const char* castKey = "previewCast";
constexpr int mostSnapFps = 240;
constexpr std::pair<Art::Kind, const char*> artKeys[] = {
    {Art::Kind::Frames, "clip"}, {Art::Kind::Image, "image"}, {Art::Kind::Rig, "rig"}};

// Each of these takes a member out of an object if it has the right form, so that what is left can be kept as it is.

bool takeMember(CastJson& object, const char* key, std::string& text) {
    const auto found = object.find(key);
    if (found == object.end() || !found->is_string()) return false;
    text = found->get<std::string>();
    object.erase(found);
    return true;
}

void takeMember(CastJson& object, const char* key, bool& flag) {
    const auto found = object.find(key);
    if (found == object.end() || !found->is_boolean()) return;
    flag = found->get<bool>();
    object.erase(found);
}

/// A single number is not in a list.
bool takeMember(CastJson& object, const char* key, std::initializer_list<float*> numbers) {
    const auto found = object.find(key);
    if (found == object.end()) return false;
    const CastJson list = found->is_array() ? *found : CastJson::array({*found});
    const auto fits = [](const CastJson& each) { return each.is_number() && std::abs(each.get<double>()) <= 1e9; };
    if (list.size() != numbers.size() || !std::all_of(list.begin(), list.end(), fits)) return false;
    auto each = list.begin();
    for (float* number : numbers) *number = (each++)->get<float>();
    object.erase(found);
    return true;
}

/// Numbers get the fewest digits that read back as the same float.
void putNumbers(CastJson& object, const char* key, std::initializer_list<float> numbers) {
    CastJson list = CastJson::array();
    for (const float number : numbers) {
        double scale = 1;
        while (scale < 1e12 && static_cast<float>(std::round(number * scale) / scale) != number) scale *= 10;
        const double rounded = std::round(number * scale) / scale;
        list.push_back(scale == 1 && std::abs(number) <= 1e9f ? CastJson(std::lround(number)) : CastJson(rounded));
    }
    object[key] = list.size() == 1 ? list.front() : list;
}

Actor readActor(CastJson object) {
    Actor actor;
    Transform& place = actor.place;
    takeMember(object, "childPath", actor.childPath);
    if (takeMember(object, "box", {&actor.boxSize.x, &actor.boxSize.y})) actor.art.kind = Art::Kind::Box;
    for (const auto& [kind, key] : artKeys) {
        if (takeMember(object, key, actor.art.ref)) actor.art.kind = kind;
    }
    takeMember(object, "rigClip", actor.art.rigClip);
    takeMember(object, "position", {&place.position.x, &place.position.y});
    takeMember(object, "scale", {&place.scale.x, &place.scale.y});
    takeMember(object, "rotation", {&place.rotation});
    takeMember(object, "color", {&actor.color.r, &actor.color.g, &actor.color.b, &actor.color.a});
    takeMember(object, "flipX", actor.flipX);
    takeMember(object, "onScreen", actor.onScreen);
    actor.camera = takeMember(object, "orthoSize", {&actor.orthoSize});
    actor.extra = extraOf(object);
    return actor;
}

CastJson writeActor(const Actor& actor) {
    CastJson object = objectOf(actor.extra);
    const Transform& place = actor.place;
    object["childPath"] = actor.childPath;
    if (actor.art.kind == Art::Kind::Box) putNumbers(object, "box", {actor.boxSize.x, actor.boxSize.y});
    for (const auto& [kind, key] : artKeys) {
        if (actor.art.kind == kind) object[key] = actor.art.ref;
    }
    if (!actor.art.rigClip.empty()) object["rigClip"] = actor.art.rigClip;
    putNumbers(object, "position", {place.position.x, place.position.y});
    if (place.scale != Vec2{1, 1}) putNumbers(object, "scale", {place.scale.x, place.scale.y});
    if (place.rotation != 0) putNumbers(object, "rotation", {place.rotation});
    if (actor.color != Color{})
        putNumbers(object, "color", {actor.color.r, actor.color.g, actor.color.b, actor.color.a});
    if (actor.flipX) object["flipX"] = true;
    if (actor.onScreen) object["onScreen"] = true;
    if (actor.camera) putNumbers(object, "orthoSize", {actor.orthoSize});
    return object;
}

Cast savedCast(const TimelineDef& timeline) {
    Cast cast;
    CastJson saved = objectOf(timeline.extra)[castKey];
    if (!saved.is_object()) return cast;
    if (Vec2 view; takeMember(saved, "view", {&view.x, &view.y}) && view.x >= 1 && view.y >= 1) cast.view = view;
    if (float fps = 0; takeMember(saved, "fps", {&fps})) cast.fps = std::clamp(static_cast<int>(fps), 1, mostSnapFps);
    for (const CastJson& each : saved["actors"]) {
        if (!each.is_object()) continue;
        if (Actor actor = readActor(each); !cast.find(actor.childPath)) cast.actors.push_back(std::move(actor));
    }
    return cast;
}

/// A cast that is as it was leaves the text alone.
Result<void> storeCast(TimelineDef& timeline, const Cast& cast) {
    if (cast == castOf(timeline)) return {};
    CastJson root = objectOf(timeline.extra);
    CastJson& saved = root[castKey];
    if (!saved.is_object()) saved = CastJson::object();
    putNumbers(saved, "view", {cast.view.x, cast.view.y});
    saved["fps"] = cast.fps;
    saved["actors"] = CastJson::array();
    for (const Actor& actor : cast.actors) saved["actors"].push_back(writeActor(actor));
    timeline.extra = extraOf(root);
    return {};
}

bool movesCamera(const TimelineTrack& any) {
    const auto* track = std::get_if<PropertyTrack>(&any);
    return track && track->component == "Camera";
}

bool showsArt(const TimelineTrack& any) {
    const auto* track = std::get_if<PropertyTrack>(&any);
    return track ? track->component == "Sprite"
                 : std::holds_alternative<SpriteAnimTrack>(any) || std::holds_alternative<AnimFramesTrack>(any);
}

/// The timeline's own entity is taken for the camera, unless its tracks or those of another say otherwise.
Actor impliedActor(const TimelineDef& timeline, const Cast& cast, const std::string& childPath) {
    bool camera = false, ruledOut = !childPath.empty();
    for (const TimelineTrack& track : timeline.tracks) {
        const bool own = childPathOf(track) == childPath;
        camera = camera || (own && movesCamera(track));
        ruledOut = ruledOut || (own ? showsArt(track) : movesCamera(track));
    }
    Actor actor{.childPath = childPath, .place = {(cast.view / 2).withZ()}, .camera = camera || !ruledOut};
    if (actor.camera)
        actor.orthoSize = cast.view.y / 2;
    else if (!childPath.empty()) // They stand side by side, so that each can be picked.
        actor.place.position.x += 32 * static_cast<float>(count(cast.actors) - 1);
    return actor;
}

int indexOfActor(const Cast& cast, const std::string& childPath) {
    const Actor* actor = cast.find(childPath);
    return actor ? static_cast<int>(actor - cast.actors.data()) : -1;
}

Error noSuchChild() {
    return {"There is no such actor, or it is the timeline's own entity."};
}

} // namespace

const Actor* Cast::find(const std::string& childPath) const {
    for (const Actor& actor : actors) {
        if (actor.childPath == childPath) return &actor;
    }
    return nullptr;
}

Cast castOf(const TimelineDef& timeline) {
    Cast cast = savedCast(timeline);
    if (!cast.find("")) cast.actors.push_back(impliedActor(timeline, cast, ""));
    moveItem(cast.actors, indexOfActor(cast, ""), 0);
    for (const TimelineTrack& track : timeline.tracks) {
        if (const std::string path = childPathOf(track); !cast.find(path))
            cast.actors.push_back(impliedActor(timeline, cast, path));
    }
    return cast;
}

Result<void> setStage(TimelineDef& timeline, Vec2 view, int fps) {
    if (!(view.x >= 1 && view.y >= 1)) return Error{"The view is at least a pixel wide and high."};
    if (fps < 1 || fps > mostSnapFps) return Error{"Times snap to from 1 to 240 frames a second."};
    Cast cast = castOf(timeline);
    for (Actor& actor : cast.actors) { // A camera that showed just the old view shows just the new one.
        if (!actor.camera || actor.orthoSize != cast.view.y / 2 || actor.place.position.xy() != cast.view / 2) continue;
        actor.place.position = (view / 2).withZ();
        actor.orthoSize = view.y / 2;
    }
    cast.view = view;
    cast.fps = fps;
    return storeCast(timeline, cast);
}

Result<void> setActor(TimelineDef& timeline, const Actor& actor) {
    Cast cast = castOf(timeline);
    const int index = indexOfActor(cast, actor.childPath);
    (index < 0 ? cast.actors.emplace_back() : at(cast.actors, index)) = actor;
    return storeCast(timeline, cast);
}

Result<void> renameActor(TimelineDef& timeline, const std::string& childPath, const std::string& name) {
    Cast cast = castOf(timeline);
    const int index = indexOfActor(cast, childPath);
    if (index < 1) return noSuchChild();
    if (name == childPath) return {};
    if (name.empty()) return Error{"An actor needs a name: it is the childPath that the game binds."};
    if (cast.find(name)) return Error{"There is an actor called " + name + " already."};
    at(cast.actors, index).childPath = name;
    for (TimelineTrack& track : timeline.tracks) {
        if (childPathOf(track) == childPath) setChildPath(track, name);
    }
    return storeCast(timeline, cast);
}

Result<void> duplicateActor(TimelineDef& timeline, const std::string& childPath, const std::string& name) {
    TimelineDef copy = timeline;
    if (Result<void> renamed = renameActor(copy, childPath, name); !renamed) return renamed;
    if (name == childPath) return Error{"The copy needs a name of its own."};
    Cast cast = castOf(timeline);
    cast.actors.insert(cast.actors.begin() + indexOfActor(cast, childPath) + 1, *castOf(copy).find(name));
    for (const TimelineTrack& track : copy.tracks) {
        if (childPathOf(track) == name) timeline.tracks.push_back(track);
    }
    return storeCast(timeline, cast);
}

Result<void> removeActor(TimelineDef& timeline, const std::string& childPath) {
    Cast cast = castOf(timeline);
    const int index = indexOfActor(cast, childPath);
    if (index < 1) return noSuchChild();
    eraseAt(cast.actors, index);
    std::erase_if(timeline.tracks, [&](const TimelineTrack& track) { return childPathOf(track) == childPath; });
    return storeCast(timeline, cast);
}

Result<void> restackActor(TimelineDef& timeline, const std::string& childPath, int by) {
    Cast cast = castOf(timeline);
    const int index = indexOfActor(cast, childPath);
    if (index < 1) return noSuchChild();
    moveItem(cast.actors, index, std::clamp(index + by, 1, count(cast.actors) - 1));
    return storeCast(timeline, cast);
}

std::string childPathOf(const TimelineTrack& track) {
    return std::visit(
        [](const auto& each) -> std::string {
            if constexpr (requires { each.childPath; })
                return each.childPath;
            else
                return {};
        },
        track);
}

void setChildPath(TimelineTrack& track, const std::string& childPath) {
    std::visit(
        [&](auto& each) {
            if constexpr (requires { each.childPath; }) each.childPath = childPath;
        },
        track);
}

void eachFileRef(TimelineDef& timeline, const std::function<void(std::string&)>& visit) {
    for (TimelineTrack& any : timeline.tracks) {
        if (auto* track = std::get_if<SpriteAnimTrack>(&any)) visit(track->clip);
        if (auto* track = std::get_if<AnimFramesTrack>(&any)) {
            for (TimelineFrame& frame : track->frames) visit(frame.texture);
        }
        if (auto* track = std::get_if<AudioTrack>(&any)) {
            for (TimelineSound& sound : track->events) visit(sound.clip);
        }
    }
    Cast cast = castOf(timeline);
    for (Actor& actor : cast.actors) {
        if (!actor.art.ref.empty()) visit(actor.art.ref);
    }
    static_cast<void>(storeCast(timeline, cast));
}

} // namespace kineo::editor
