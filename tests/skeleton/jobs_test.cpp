// The pure jobs, with no registry.
#include "support/dice.hpp"
#include "test_rigs.hpp"

#include <kineo/skeleton/detail/bone_pose.hpp>
#include <kineo/skeleton/detail/rig_compiler.hpp>

using namespace kineo;
using namespace kineo::test;

namespace {

float anyNumber(Dice& dice, int most) {
    return static_cast<float>(dice.between(-100 * most, 100 * most)) / 100;
}

RigEasing anyEasing(Dice& dice) {
    RigEasing easing{static_cast<RigEasing::Kind>(dice.below(6)), static_cast<float>(dice.below(5)) / 4};
    easing.points = {{0.1f, anyNumber(dice, 1)}, {0.3f, 0.2f}, {0.5f, 0.5f}, {0.5f, 0.9f}, {0.8f, anyNumber(dice, 1)}};
    return easing;
}

template <class Make> auto anyKeys(Dice& dice, Make make) {
    RigKeys<decltype(make())> keys;
    Time time = ticks(dice.below(3));
    for (int left = dice.below(5); left > 0; --left, time += ticks(dice.below(20)))
        keys.push_back({time, make(), anyEasing(dice)});
    return keys;
}

/// A tree of bones, listed children first, with one clip of every kind of key.
Rig anyBoneTree(Dice& dice, int bones) {
    Rig rig{.name = "tree", .clips = {{"all", 1s}}};
    const auto number = [&] { return anyNumber(dice, 80); };
    const auto point = [&] { return Vec2{number(), number()}; };
    const auto scale = [&] { return Vec2{1 + anyNumber(dice, 1) / 4, 1 + anyNumber(dice, 1) / 4}; };
    for (int bone = 0; bone < bones; ++bone) {
        const std::string name = std::to_string(bone), parent = bone == 0 ? "" : std::to_string(dice.below(bone));
        rig.bones.insert(rig.bones.begin(), {name, parent, {point(), 9 * number(), number() / 4, scale()}, 30});
        if (dice.oneIn(4)) continue;
        rig.clips[0].bones.push_back(
            {name, anyKeys(dice, point), anyKeys(dice, number), anyKeys(dice, number), anyKeys(dice, scale)});
    }
    return rig;
}

/// A bone's matrix straight from its keys, through libm.
Affine slowMatrix(const Rig& rig, const std::string& name, detail::ClipPoint point) {
    const RigBone& bone = *std::find_if(rig.bones.begin(), rig.bones.end(), [&](auto& it) { return it.name == name; });
    RigTransform local = bone.transform;
    const auto value = [&](const auto& keys, float unkeyed) {
        return keys.empty() ? detail::Float4{unkeyed} : detail::valueAt(keys, point, 504'000);
    };
    for (const RigBoneTrack& track : rig.clips[0].bones) {
        if (track.bone != name) continue;
        const detail::Float4 moved = value(track.position, 0), scaled = value(track.scale, 1);
        local = {{local.position.x + moved[0], local.position.y + moved[1]},
                 local.rotation + value(track.rotation, 0)[0],
                 local.skew + value(track.skew, 0)[0],
                 {local.scale.x * scaled[0], local.scale.y * scaled[1]}};
    }
    const float across = local.rotation / 57.29578f, down = (local.rotation + local.skew) / 57.29578f;
    const Affine matrix{std::cos(across) * local.scale.x,
                        std::sin(across) * local.scale.x,
                        -std::sin(down) * local.scale.y,
                        std::cos(down) * local.scale.y,
                        local.position.x,
                        local.position.y};
    return bone.parent.empty() ? matrix : slowMatrix(rig, bone.parent, point) * matrix;
}

/// The jobs from sampling to local-to-world, as a skeleton runs them.
std::vector<Affine> jobMatrices(const detail::CompiledRig& rig, detail::ClipPoint point) {
    std::vector<detail::PoseBlock> pose = rig.setup;
    std::vector<detail::BlockAxes> axes(pose.size());
    std::vector<detail::BoneMatrix> world(rig.bones.size() + 1);
    std::vector<detail::IkGoal> goals;
    for (const RigIk& ik : rig.source.iks) goals.push_back({ik.setting});
    rig.clips[0].bones.sample(point, pose.data());
    detail::localToWorld(rig, pose.data(), goals.data(), detail::SwingJob{}, axes.data(), world.data());
    std::vector<Affine> matrices(rig.bones.size());
    for (std::size_t bone = 0; bone < matrices.size(); ++bone) matrices[bone] = world[bone].affine();
    return matrices;
}

} // namespace

TEST_CASE("four sines at once are close, and exact at right angles", "[skeleton]") {
    double worst = 0;
    for (int eighths = -2880; eighths <= 2880; ++eighths) {
        const float degrees = static_cast<float>(eighths) / 8;
        const auto [cosine, sine] = detail::directionsOf(degrees);
        const double radians = degrees / detail::degreesPerRadian;
        worst = std::max({worst, std::abs(cosine[0] - std::cos(radians)), std::abs(sine[3] - std::sin(radians))});
        if (eighths % 720 == 0) CHECK(Vec2{cosine[1], sine[2]} == detail::directionOf(degrees));
    }
    CHECK(worst < 4e-7);
}

TEST_CASE("a rig's tables give what its keys give", "[skeleton]") {
    Dice dice{7};
    for (int round = 0; round < 40; ++round) {
        const Rig rig = anyBoneTree(dice, dice.between(1, 11));
        REQUIRE(validateRig(rig).error().message.empty());
        const auto compiled = std::make_unique<detail::CompiledRig>(rig);
        detail::RigCompiler{*compiled}.run();
        int wrong = 0;
        for (int sample = 0; sample <= 30; ++sample) {
            const detail::ClipPoint point{dice.oneIn(2) ? sample * 16'800 : dice.below(504'001), dice.oneIn(2)};
            const std::vector<Affine> got = jobMatrices(*compiled, point);
            for (std::size_t bone = 0; bone < got.size(); ++bone) {
                const Affine wanted = slowMatrix(rig, rig.bones[bone].name, point);
                wrong += closeTo(got[bone]({10, 20}), wanted({10, 20}), 0.02f) ? 0 : 1;
            }
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("poses have the same bits with every compiler and CPU", "[skeleton]") {
    Rig rig = armRig();
    rig.iks = {{"reach", "hand", "goal", true, {0.75f}}, {"look", "eye", "hand", false, {0.5f}}};
    rig.bones.push_back({"eye", "root", {{3, -7}, 33, 12, {1.5f, -0.7f}}});
    rig.bones.push_back({"lash", "eye", {{2.2f, 1}, 71}, 0, {.scale = false}});
    const RigEasing curve{RigEasing::Kind::Bezier, 1, {{0.3f, -0.2f}, {0.6f, 1.3f}}};
    rig.clips = {
        {"all",
         1s,
         0,
         {{"goal", {{0s, {25, 9}, curve}, {700ms, {4, -17}}}},
          {"root", {}, {{0s, 3, {RigEasing::Kind::InOutSine}}, {1s, 401}}, {}, {{0s, {1, 1}}, {1s, {2, .3f}}}}}}};
    const auto compiled = std::make_unique<detail::CompiledRig>(rig);
    detail::RigCompiler{*compiled}.run();
    detail::Hasher hasher;
    for (int time = 0; time < 504'000; time += 4'999) hasher.add(jobMatrices(*compiled, {time, true}));
    CHECK(hasher.result() == 0x2bd0aca8228b388U);
}

TEST_CASE("two-bone IK reaches what it can, on the side that it is told", "[skeleton]") {
    Dice dice{3};
    for (int round = 0; round < 200; ++round) {
        Affine upper = detail::matrixOf({{5, 5}, anyNumber(dice, 180)});
        Affine lower = upper * detail::matrixOf({{40, 0}, anyNumber(dice, 180)});
        const Vec2 target{anyNumber(dice, 80), anyNumber(dice, 80)};
        const bool positive = dice.oneIn(2);
        detail::BoneMatrix bones[] = {detail::BoneMatrix::of(upper), detail::BoneMatrix::of(lower)};
        detail::bendBones(bones[0], bones[1], 30, detail::lanesOf(target), {1, positive});
        upper = bones[0].affine(), lower = bones[1].affine();
        const float distance = std::hypot(target.x - 5, target.y - 5);
        const Vec2 tip = lower({30, 0});
        const float miss = std::hypot(tip.x - target.x, tip.y - target.y);
        const bool reachable = distance > 10 && distance<70, clockwise = upper.a * lower.b> upper.b * lower.a;
        CHECK((closeTo(upper({40, 0}), lower.position()) && (!reachable || clockwise == positive) &&
               std::abs(miss - std::max({0.f, distance - 70, 10 - distance})) < 0.01f));
    }
}

TEST_CASE("a bad rig is refused with its place", "[skeleton]") {
    const std::pair<void (*)(Rig&), const char*> cases[] = {
        {[](Rig& rig) { rig.bones.clear(); }, "rig 'arm': it has no bones"},
        {[](Rig& rig) { rig.bones[2].parent = "ram"; }, "bone 'hand': unknown bone 'ram'; did you mean 'arm'?"},
        {[](Rig& rig) { rig.bones[0].parent = "hand"; }, "it depends on itself"},
        {[](Rig& rig) { rig.bones[3].parent = "hand"; }, "it depends on itself"},
        {[](Rig& rig) { rig.bones[3].name = "arm"; }, "two bones are called 'arm'"},
        {[](Rig& rig) { rig.bones[1].transform.skew = NAN; }, "bone 'arm': a number is NaN"},
        {[](Rig& rig) { rig.bones.resize(4097); }, "more than the limit of 4096 bones"},
        {[](Rig& rig) { rig.iks[0].setting.weight = 2; }, "IK constraint 'reach': a weight must be from 0 to 1"},
        {[](Rig& rig) { rig.masks[0].name = "hand"; }, "mask 'hand': a bone has the same name"},
        {[](Rig& rig) {
             rig.skins[1].slots[0].pictures[0].content = RigMesh{"", {{}}, {{}}, {0, 0, 1}};
         },
         "skin 'gold': slot 'blade': picture 'knife': a triangle has a vertex out of range"},
        {[](Rig& rig) { clipOf(rig, "swing").bones[0].rotation[0].time = 2s; },
         "clip 'swing': bone 'arm': keys[1]: it is earlier"},
        {[](Rig& rig) { clipOf(rig, "swing").events[0].time = 2s; }, "event 'hit': its time is outside the clip"},
        {[](Rig& rig) { clipOf(rig, "draw").order[0].value[0].places = 2; }, "slot 'sleeve' past either end"},
        {[](Rig& rig) {
             clipOf(rig, "rest").deforms.push_back({"", "blade", "knife"});
         },
         "has no such mesh"},
        {[](Rig& rig) {
             clipOf(rig, "rest").actions.push_back({0s, "wlak"});
         },
         "did you mean 'walk'?"},
    };
    CHECK(validateRig(armRig()).error().message.empty());
    for (const auto& [spoil, wanted] : cases) {
        Rig rig = armRig();
        spoil(rig);
        const std::string message = validateRig(rig).error().message;
        INFO(message);
        CHECK(message.find(wanted) != std::string::npos);
    }
}
