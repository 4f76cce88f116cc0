// What a cat can do, as data: its clips with their timing and boxes, and the controller that picks among them.
#pragma once

#include <kineo/io.hpp>
#include <kineo/kineo.hpp>

#include <array>
#include <cstddef>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace catfight {

using namespace kineo;

constexpr Time ticks(int count) {
    return Time::frames(count, 60);
}

/// By side: the player's, then the bot's.
inline constexpr std::array<const char*, 2> catNames{"ginger", "smokey"};

/// The clips are named "ginger/cat_idle", "smokey/toy", "effects/spark" and so on, after their folders.
struct Art {
    std::vector<SpriteAnimClip> clips{};
    std::vector<TextureSource> textures{};
};

/// What a folder of pictures cannot say about its clip. Boxes and points are in pixels of a frame that faces right.
struct Move {
    std::string folder{};
    std::vector<int> frameTicks{};
    bool loop = false;
    int loopStart = 0;
    FloatRect hurt{};
    FloatRect hit{};
    FrameWindow hitFrames{};
    std::vector<SpriteAnimEvent> events{};
    std::vector<FramePoint> points{};
};

inline std::vector<Move> catMoves() {
    const FloatRect body{14, 16, 21, 30}, leaning{17, 17, 22, 29}, tucked{14, 13, 21, 27};
    return {
        {.folder = "cat_idle", .frameTicks = {14, 8, 8, 12, 6, 8}, .loop = true, .hurt = body},
        {.folder = "cat_walk", .frameTicks = {4, 4, 4, 4, 4, 4}, .loop = true, .hurt = body},
        {.folder = "cat_jump", .frameTicks = {4, 6, 7, 7, 6, 6}, .hurt = tucked, .events = {{0, "takeoff"}}},
        {.folder = "cat_fall", .frameTicks = {6, 6}, .hurt = tucked},
        {.folder = "cat_throw",
         .frameTicks = {3, 3, 6, 5, 8, 7},
         .hurt = body,
         .events = {{3, "release"}},
         .points = {{"hand", {42, 34}}}},
        {.folder = "cat_swipe",
         .frameTicks = {6, 3, 3, 6, 6},
         .hurt = leaning,
         .hit = {34, 18, 16, 26},
         .hitFrames = {1, 2},
         .events = {{0, "windup"}}},
        {.folder = "cat_hurt", .frameTicks = {8, 7, 6}, .hurt = body},
        {.folder = "cat_ko", .frameTicks = {22, 8, 6, 6, 6, 6}, .loop = true, .loopStart = 2},
        {.folder = "cat_cheer", .frameTicks = {7, 5, 9, 5}, .loop = true},
        {.folder = "toy", .frameTicks = {4, 4, 4, 4}, .loop = true, .hit = {3, 3, 10, 10}, .hitFrames = {0, 3}},
    };
}

inline Result<void> loadMove(Art& art, const std::filesystem::path& root, const std::string& owner, const Move& move) {
    const std::string name = owner + '/' + move.folder;
    const Result<io::ClipSet> set = io::loadClips(root / name);
    if (!set) return set.error();
    if (set->clips.size() != 1 || set->clips[0].frames.size() != move.frameTicks.size())
        return Error{name + ": expected one clip of " + std::to_string(move.frameTicks.size()) + " frames"};

    SpriteAnimClip clip{.name = name, .loop = move.loop, .loopStart = move.loopStart, .events = move.events};
    for (SpriteAnimFrame frame : set->clips[0].frames) {
        const int index = static_cast<int>(clip.frames.size());
        frame.duration = ticks(move.frameTicks[clip.frames.size()]);
        frame.points = move.points;
        if (!move.hurt.empty()) frame.boxes.push_back({"hurt", move.hurt});
        if (!move.hit.empty() && index >= move.hitFrames.first && index <= move.hitFrames.last)
            frame.boxes.push_back({"hit", move.hit});
        clip.frames.push_back(std::move(frame));
    }
    art.clips.push_back(std::move(clip));
    art.textures.insert(art.textures.end(), set->textures.begin(), set->textures.end());
    return {};
}

/// Reads no pixels, so it needs no window.
inline Result<Art> loadArt(const std::filesystem::path& root) {
    std::vector<std::pair<std::string, Move>> moves{{"effects", {.folder = "spark", .frameTicks = {2, 4, 4, 4, 3}}},
                                                    {"effects", {.folder = "dust", .frameTicks = {3, 4, 4, 4}}}};
    for (const char* cat : catNames) {
        for (const Move& move : catMoves()) moves.emplace_back(cat, move);
    }
    Art art;
    for (const auto& [owner, move] : moves) {
        if (const Result<void> loaded = loadMove(art, root, owner, move); !loaded) return loaded.error();
    }
    return art;
}

inline AnimatorControllerDef catController(const std::string& cat) {
    const auto clip = [&](const char* move) { return AnimatorClip{cat + "/cat_" + move}; };
    const AnimatorCondition grounded{"grounded", AnimatorOp::True}, airborne{"grounded", AnimatorOp::False};

    const AnimatorTransition toJump{.to = "jump", .conditions = {{"jump", AnimatorOp::Trigger}, grounded}};
    const AnimatorTransition toThrow{.to = "throw", .conditions = {{"throw", AnimatorOp::Trigger}}};
    const AnimatorTransition toSwipe{.to = "swipe", .conditions = {{"swipe", AnimatorOp::Trigger}}};
    const AnimatorTransition toCheer{.to = "cheer", .conditions = {{"won", AnimatorOp::True}}};
    const AnimatorTransition land{.to = "stand", .conditions = {grounded}};
    const AnimatorTransition thenStand{.to = "stand", .conditions = {grounded}, .hasExitTime = true};
    const AnimatorTransition thenFall{.to = "fall", .hasExitTime = true};

    // Cancels: a move may be cut short, but only during these frames.
    const AnimatorTransition swipeToThrow{.to = "throw", .conditions = toThrow.conditions, .window = FrameWindow{2, 3}};
    const AnimatorTransition throwToJump{.to = "jump", .conditions = toJump.conditions, .window = FrameWindow{4, 5}};

    // A cat faces its rival, so it retreats by walking backward.
    const AnimatorBlend1D gait{.parameter = "pace",
                               .thresholds = {{.value = -1, .clip = clip("walk").clip, .speed = -1.f},
                                              {.value = 0, .clip = clip("idle").clip},
                                              {.value = 1, .clip = clip("walk").clip}}};
    return {
        .parameters = {{"pace", AnimatorParamType::Float},
                       {"grounded", AnimatorParamType::Bool, 1},
                       {"beaten", AnimatorParamType::Bool},
                       {"won", AnimatorParamType::Bool},
                       {"jump", AnimatorParamType::Trigger},
                       {"throw", AnimatorParamType::Trigger},
                       {"swipe", AnimatorParamType::Trigger}},
        .initialState = "stand",
        .states = {{.name = "stand", .motion = gait, .transitions = {toCheer, toJump, toSwipe, toThrow}},
                   {.name = "jump", .motion = clip("jump"), .transitions = {land, toSwipe, toThrow}},
                   {.name = "fall", .motion = clip("fall"), .transitions = {land}},
                   {.name = "throw", .motion = clip("throw"), .transitions = {throwToJump, thenStand, thenFall}},
                   {.name = "swipe", .motion = clip("swipe"), .transitions = {swipeToThrow, thenStand, thenFall}},
                   {.name = "hurt", .motion = clip("hurt"), .transitions = {thenStand, thenFall}},
                   {.name = "ko", .motion = clip("ko")},
                   {.name = "cheer", .motion = clip("cheer")}},
        .anyStateTransitions = {{.to = "ko", .conditions = {{"beaten", AnimatorOp::True}}}},
    };
}

} // namespace catfight
