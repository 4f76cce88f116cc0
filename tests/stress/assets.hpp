// Clips, controllers, timelines and machines that between them use every feature. `variant` changes their shape.
#pragma once

#include "features.hpp"
#include "support/world.hpp"

namespace kineo::test::arena {

inline constexpr const char* clipNames[] = {"idle", "walk", "run", "jab", "intro", "bounce"};
inline constexpr const char* statePaths[] = {"ground", "ground/turn", "ground/gait", "jab", "hurt"};
inline constexpr const char* timelineNames[] = {"once", "loop", "pingPong"};
inline constexpr const char* cutsceneNames[] = {"duet", "waltz"};

inline SpriteAnimClip clip(int index, int variant) {
    SpriteAnimClip made = rowClip(clipNames[index], 3 + (index + variant) % 5, 1s);
    int number = 0;
    for (SpriteAnimFrame& frame : made.frames) {
        frame.duration = std::chrono::milliseconds{23 + 17 * ((++number * (index + 1) + variant) % 7)};
        frame.offset = {static_cast<float>(number), 3};
        frame.sourceSize = {47, 41};
        frame.pivot = Vec2{0.37f, 0.9f};
        frame.boxes = {{"hit", {1.1f, 2.3f, static_cast<float>(number), 9.7f}}};
        frame.points = {{"hand", {30.3f, static_cast<float>(number)}}};
        frame.move = {static_cast<float>(number % 3) * 1.7f, index == 5 ? -0.3f : 0};
    }
    made.events = {{0, "start"}, {2, "step", "left"}};
    made.labels["middle"] = 1;
    made.loop = index != 3;
    made.loopStart = index == 4 ? 2 : 0;
    return index == 5 ? pingPong(made) : made;
}

/// The same clip in the costume "imp", with other frames.
inline SpriteAnimClip impClip(int index, int variant) {
    SpriteAnimClip made = clip(index, variant + 2);
    made.name = "imp/" + made.name;
    return made;
}

inline AnimatorControllerDef controller(int variant, unsigned features = Everything) {
    const bool contention = (features & Contention) != 0;
    const AnimatorBlend1D gait{"x", {{0, "idle"}, {1, "walk", 0.7f}, {2, "run", -1.3f}}, variant % 2 == 0};
    const AnimatorDirectionalBlend turn{
        "x", "y", {{{1, 0.1f}, "walk"}, {{-1, 0.1f}, "walk", true}, {{0.3f, -1}, "intro"}}};
    const AnimatorSubMachine ground{
        "gait",
        {{.name = "gait",
          .motion = gait,
          .transitions = {{"turn", {{"free", AnimatorOp::True}, {"y", AnimatorOp::Neq, 0}}}}},
         {.name = "turn",
          .motion = turn,
          .transitions = {{"gait", {{"free", AnimatorOp::False}}}, {"gait", {{"x", AnimatorOp::Gt, 2}}, contention}}}}};
    AnimatorControllerDef def{
        {{"x"},
         {"y"},
         {"free", AnimatorParamType::Bool},
         {"jab", AnimatorParamType::Trigger},
         {"hit", AnimatorParamType::Trigger}},
        "ground",
        {{.name = "ground", .motion = ground, .transitions = {{"jab", {{"jab", AnimatorOp::Trigger}}}}},
         {.name = "jab",
          .motion = AnimatorClip{"jab"},
          .transitions = {{"jab", {{"jab", AnimatorOp::Trigger}}, false, FrameWindow{1, 2}}, {"ground", {}, true}}},
         {.name = "hurt",
          .motion = AnimatorClip{"bounce"},
          .speed = 1.7f,
          .transitions = {{"ground", {{"x", AnimatorOp::Lt, 9}}, true}}}},
        {{"hurt", {{"hit", AnimatorOp::Trigger}}}}};
    if (!contention) {
        def.states[1].transitions[0].window.reset();
        def.states[2].loop = false;
    }
    if ((features & Cutscenes) != 0) {
        def.states[1].transitions[1].carryTime = true;
        def.states[2].transitions[0].carryTime = true;
    }
    if ((features & Rigs) != 0) {
        def.states[0].transitions[0].fade = 60ms;
        def.states[2].transitions[0].fade = 170ms;
    }
    if ((features & Crowds) != 0) {
        def.states[2].speedParameter = "y";
        def.states.push_back(
            {.name = "fidget",
             .motion = AnimatorRandom{{{.clip = "idle", .weight = 2}, {.clip = "walk"}, {.clip = "jab"}}},
             .transitions = {{"ground", {{"x", AnimatorOp::Gt, 1}}, true}},
             .randomStart = variant % 2 == 0});
    }
    for (int i = 0; i < variant % 4; ++i) def.parameters.insert(def.parameters.begin(), {"spare" + std::to_string(i)});
    if (variant % 3 == 1) std::swap(def.states[0], def.states[2]);
    return def;
}

inline TimelineDef timeline(int index, int variant, unsigned features = Everything) {
    PropertyChannel slide{.property = "position.y"};
    for (int key = 0; key < 7; ++key) {
        const float value = static_cast<float>((key * 37 + variant) % 11) / 0.7f;
        slide.keyframes.push_back(
            {std::chrono::milliseconds{key * 113}, value, 3.3f, -17.1f, static_cast<InterpType>(key % 6)});
    }
    PropertyChannel spin = slide;
    spin.property = "rotation.angle";
    TimelineDef def{.duration = std::chrono::milliseconds{701 + 50 * (variant % 3)},
                    .wrapMode = static_cast<WrapMode>(index),
                    .tracks = {PropertyTrack{.component = "Transform", .channels = {slide, spin}},
                               SpriteAnimTrack{.clip = "run", .startTime = 211ms},
                               AnimFramesTrack{.childPath = "child", .frames = {{"a.png"}, {"b.png"}}},
                               ActivationTrack{.childPath = "child", .ranges = {{100ms, 450ms}}},
                               MarkerTrack{.markers = {{0s, "begin"}, {333ms, "middle"}}},
                               CustomEventTrack{.events = {{500ms, "custom", "1"}}},
                               AudioTrack{.events = {{600ms, "meow"}}}}};
    if ((features & Sliceable) != 0) {
        std::get<PropertyTrack>(def.tracks[0]).childPath = "slider";
        def.tracks.erase(def.tracks.begin() + 2);
    }
    if ((features & Contention) == 0) def.tracks.erase(def.tracks.begin() + 1);
    return def;
}

/// A timeline that borrows its player and a partner, and waits at a marker.
inline TimelineDef cutscene(int index, int variant) {
    return {.duration = std::chrono::milliseconds{613 + 70 * (variant % 3)},
            .wrapMode = index == 0 ? WrapMode::Once : WrapMode::PingPong,
            .tracks = {SpriteAnimTrack{.clip = "intro", .startTime = 97ms, .locked = true},
                       SpriteAnimTrack{.clip = "jab", .startTime = 401ms, .speed = 1.3f, .loop = false},
                       SpriteAnimTrack{.childPath = "partner", .clip = "walk", .startTime = 53ms, .locked = index == 1},
                       MarkerTrack{.markers = {{.time = 300ms, .name = "wait", .pauses = true},
                                               {.time = 305ms, .name = "next"},
                                               {.time = 613ms, .name = "gate"}}}}};
}

inline MachineDef machine(int variant) {
    MachineDef def{"idle",
                   {{.name = "idle",
                     .onUpdate = {"spriteAnim.play", "idle"},
                     .transitions = {{"attack", "go"}, {"scene", "", "", {{"mood", GuardOp::Gt, 2}}}}},
                    {.name = "attack",
                     .onEnter = {"spriteAnim.restart", "jab"},
                     .onExit = {"spriteAnim.stop"},
                     .transitions = {{"idle", "", "spriteAnim.finished"}, {"idle", "go"}}},
                    {.name = "scene",
                     .onEnter = {"timeline.play"},
                     .onExit = {"timeline.pause"},
                     .transitions = {{"idle", "", "timeline.finished"}, {"attack", "go"}}}}};
    if (variant % 2 == 1) std::swap(def.states[0], def.states[2]);
    return def;
}

} // namespace kineo::test::arena
