#pragma once

#include "support/world.hpp"

#include <string>

namespace kineo::test {

/// One entity on the clip "main", and a log of what it fires: each frame's number, `L` for a lap and `F` for the
/// finish.
struct FlipbookWorld : World {
    BasicSpriteAnimationSystem<TestRegistry>& sprites = anim.sprites;
    TestEntity hero;
    std::string log;

    explicit FlipbookWorld(const SpriteAnimator& start = {.clip = "main"}, int frames = 4, Time each = 100ms)
        : hero{spawn(start)} {
        sprites.registerClip(numbered("main", frames, each));
        sprites.onEventGlobal([this](const SpriteAnimEvent& event, TestEntity) { log += event.name; });
        sprites.onLap([this](TestEntity) { log += 'L'; });
        sprites.onFinished([this](TestEntity) { log += 'F'; });
    }

    /// A `rowClip` with an event on each frame.
    static SpriteAnimClip numbered(const std::string& name, int frames, Time each) {
        SpriteAnimClip clip = rowClip(name, frames, each);
        for (int frame = frames; frame-- > 0;) clip.events.push_back({frame, std::to_string(frame)});
        return clip;
    }

    SpriteAnimator& animator() { return get<SpriteAnimator>(hero); }

    /// Whether the hero shows a frame, that long into it.
    bool at(int frame, Time timer) {
        return cell(hero) == frame && animator().currentFrame == frame && animator().frameTimer() == timer;
    }

    /// Updates, and returns what that fired.
    std::string after(Time dt) {
        log.clear();
        anim.update(dt);
        return log;
    }
};

} // namespace kineo::test
