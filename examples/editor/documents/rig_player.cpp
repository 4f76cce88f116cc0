// What the previews do for rigs.
#include "editor/documents/players.hpp"
#include "editor/documents/preview_scene.hpp"

namespace kineo::editor {
namespace {

FloatRect boundsOfPoints(const std::vector<Vec2>& points) {
    if (points.empty()) return {};
    Vec2 least = points.front(), most = least;
    for (const Vec2 each : points) {
        least = {std::min<float>(least.x, each.x), std::min<float>(least.y, each.y)};
        most = {std::max<float>(most.x, each.x), std::max<float>(most.y, each.y)};
    }
    return {least.x, least.y, most.x - least.x, most.y - least.y};
}

void addOutline(std::vector<Vec2>& points, const Pose& pose) {
    for (const PosePart& part : pose.parts) points.insert(points.end(), part.vertices.begin(), part.vertices.end());
    if (!pose.parts.empty()) return;
    for (const PoseBone& bone : pose.bones) points.insert(points.end(), {bone.joint, bone.tip});
}

} // namespace

bool Player::showRig(const io::RigSet& set, const std::string& name) {
    for (const Rig& rig : set.rigs) scene().skeletons.registerRig(rig);
    if (std::exchange(scene().rig, Name{name}) == Name{name}) return false;
    scene().respawn();
    return true;
}

Pose Player::pose() const {
    return scene().poseOf(scene().entity);
}

Pose PreviewScene::poseOf(Entity actor) {
    Pose pose;
    const Rig* shown = registry.has<Skeleton>(actor) ? skeletons.getRig(registry.get<Skeleton>(actor).rig) : nullptr;
    if (shown == nullptr) return pose;
    skeletons.eachPart(actor, [&](const SkeletonPart& part) {
        pose.parts.push_back({part.texture,
                              {part.vertices.begin(), part.vertices.end()},
                              {part.texels.begin(), part.texels.end()},
                              {part.triangles.begin(), part.triangles.end()},
                              part.color,
                              part.blend});
    });
    for (const RigBone& bone : shown->bones) {
        if (const std::optional<Affine> matrix = skeletons.bone(actor, bone.name))
            pose.bones.push_back({bone.name, matrix->position(), (*matrix)({bone.length, 0})});
    }
    skeletons.eachPolygon(actor, [&](const std::string& slot, std::span<const Vec2> corners) {
        pose.boxes.push_back({slot, {corners.begin(), corners.end()}});
    });
    return pose;
}

void RigPlayer::play(const std::string& clip, Time fade) {
    scene().skeletons.restart(scene().entity, clip, {.fade = fade});
    if (fade == Time{}) scene().anim.scene.snap(scene().entity);
}

Time RigPlayer::time() const {
    return scene().skeletons.time(scene().entity);
}

void RigPlayer::setTime(Time time) {
    scene().skeletons.setTime(scene().entity, time);
    scene().anim.scene.snap(scene().entity);
}

bool RigPlayer::finished() const {
    return scene().skeletons.finished(scene().entity);
}

void RigPlayer::setSkin(const std::string& skin) {
    scene().registry.get<Skeleton>(scene().entity).skin = skin;
}

RigSurvey surveyRig(const io::RigSet& set, const Rig& rig) {
    constexpr int samples = 4;
    RigPlayer player;
    player.showRig(set, rig.name);
    RigSurvey survey;
    std::vector<Vec2> outline;
    addOutline(outline, survey.stills[""] = player.pose());
    for (const RigClip& clip : rig.clips) {
        player.play(clip.name);
        for (int sample = 0; sample < samples; ++sample) {
            player.setTime(clip.duration.seconds() * sample / samples);
            Pose pose = player.pose();
            addOutline(outline, pose);
            if (sample == samples / 2) survey.stills[clip.name] = std::move(pose);
        }
    }
    survey.bounds = boundsOfPoints(outline);
    return survey;
}

FloatRect boundsOf(const Pose& pose) {
    std::vector<Vec2> outline;
    addOutline(outline, pose);
    return boundsOfPoints(outline);
}

} // namespace kineo::editor
