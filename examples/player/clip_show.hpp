// Plays flipbook clips one at a time, or a controller by its parameters.
#pragma once

#include "player/show.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>
#include <utility>
#include <vector>

namespace player {

class ClipShow final : public Show {
public:
    Result<std::vector<std::string>> read(const std::filesystem::path& path) override {
        Result<io::Character> contents = readCharacter(path);
        if (!contents) return contents.error();
        contents_ = *std::move(contents);
        return contents_.warnings;
    }

    void start(Stage& stage) override {
        if (!stage.registry.has<SpriteAnimator>(stage.hero)) {
            stage.registry.emplace<SpriteAnimator>(stage.hero);
            stage.anim.sprites.onEventGlobal(
                [&stage](const SpriteAnimEvent& event, Entity) { stage.lastEvent = event.name; });
            if (hasController()) stage.registry.emplace<Animator>(stage.hero).controller = contents_.name;
        }
        for (std::size_t place = 0; place < contents_.clips.size() && !hasController(); ++place) {
            if (Name{contents_.clips[place].name} == animatorOf(stage).clip) row = place;
        }
        row = std::min(row, std::max<std::size_t>(rows(stage).size(), 1) - 1);
        hasController() ? addStandIns(stage) : playRow(stage);
        stage.fit(extentOfFrames(stage), true);
    }

    void steer(Stage& stage, const example::Window& window) override {
        const int right = window.pressed(Key::Right) - window.pressed(Key::Left);
        if (hasController()) {
            const std::vector<AnimatorParam>& parameters = contents_.controller.parameters;
            if (right != 0 && !parameters.empty()) change(stage, parameters[row], right);
            if (window.pressed(Key::R)) stage.anim.animators.setState(stage.hero, contents_.controller.initialState);
        } else if (const SpriteAnimClip* clip = stage.anim.sprites.getClip(animatorOf(stage).clip)) {
            const auto frames = static_cast<int>(clip->frames.size());
            if (right != 0)
                stage.anim.sprites.gotoFrame(stage.hero, (animatorOf(stage).currentFrame + right + frames) % frames);
            if (window.pressed(Key::Up) || window.pressed(Key::Down)) playRow(stage);
            if (window.pressed(Key::R)) stage.anim.sprites.restart(stage.hero);
            stage.paused = stage.paused || right != 0;
        }
    }

    void drawMarks(Stage& stage, example::Window& window) const override {
        stage.anim.sprites.eachBox(stage.hero, [&](const std::string& name, FloatRect box) {
            window.fill({box.left, box.top}, {box.width, box.height}, {102, 204, 255, 60});
            window.text(name, {box.left + 1, box.top + 1}, {.size = 0.5f});
        });
    }

    std::string heading() const override { return hasController() ? "Parameters" : "Clips"; }

    std::vector<std::string> rows(Stage& stage) const override {
        std::vector<std::string> texts;
        for (const AnimatorParam& parameter : contents_.controller.parameters)
            texts.push_back(textOf(stage, parameter));
        if (hasController()) return texts;
        for (const SpriteAnimClip& clip : contents_.clips) texts.push_back(clip.name);
        return texts;
    }

    /// Frames count from 0, as they do in code.
    std::string status(Stage& stage) const override {
        const std::string state = hasController() ? stage.anim.animators.currentState(stage.hero) + "   " : "";
        const SpriteAnimClip* clip = stage.anim.sprites.getClip(animatorOf(stage).clip);
        if (clip == nullptr) return state;
        return state + clip->name + "   frame " + std::to_string(animatorOf(stage).currentFrame) + " of 0-" +
               std::to_string(clip->frames.size() - 1);
    }

    std::string keys() const override {
        return hasController() ? "Up/Down: parameter   Left/Right: change   B: boxes"
                               : "Up/Down: clip   Left/Right: frame   B: boxes";
    }

private:
    /// The clips of any file. Only an .esanimator has a name and a controller.
    static Result<io::Character> readCharacter(const std::filesystem::path& path) {
        std::string extension = path.extension().string();
        for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        if (extension == ".esanimator") return io::loadCharacter(path, options);
        Result<io::ClipSet> set = io::loadClips(path, options);
        if (!set) return set.error();
        return io::Character{.clips = std::move(set->clips), .warnings = std::move(set->warnings)};
    }

    /// The next value up or down a ladder that spans the usual ranges of a parameter.
    static float stepped(float value, int direction) {
        constexpr std::array rungs{0.f,  0.1f, 0.25f, 0.5f,  0.75f, 1.f,   2.f,   5.f,
                                   10.f, 25.f, 50.f,  100.f, 200.f, 500.f, 1000.f};
        const auto sign = static_cast<float>(direction);
        float next = std::max(rungs.back(), value * sign);
        for (const float rung : rungs) {
            for (const float candidate : {rung, -rung})
                next = candidate > value * sign ? std::min(next, candidate) : next;
        }
        return next == 0 ? 0 : next * sign;
    }

    static SpriteAnimator& animatorOf(Stage& stage) { return stage.registry.get<SpriteAnimator>(stage.hero); }

    static void change(Stage& stage, const AnimatorParam& parameter, int direction) {
        AnimatorSystem& animators = stage.anim.animators;
        const Entity hero = stage.hero;
        const Name name = parameter.name;
        switch (parameter.type) {
        case AnimatorParamType::Float:
            return animators.setFloat(hero, name, stepped(animators.getFloat(hero, name), direction));
        case AnimatorParamType::Bool: return animators.setBool(hero, name, !animators.getBool(hero, name));
        case AnimatorParamType::Trigger: return animators.setTrigger(hero, name);
        }
    }

    static std::string textOf(Stage& stage, const AnimatorParam& parameter) {
        if (parameter.type == AnimatorParamType::Trigger) return parameter.name + " (trigger)";
        if (parameter.type == AnimatorParamType::Bool)
            return parameter.name + (stage.anim.animators.getBool(stage.hero, parameter.name) ? " = true" : " = false");
        return parameter.name + " = " + numberText(stage.anim.animators.getFloat(stage.hero, parameter.name));
    }

    bool hasController() const { return !contents_.name.empty(); }

    void playRow(Stage& stage) const {
        if (!contents_.clips.empty()) stage.anim.sprites.play(stage.hero, contents_.clips[row].name);
    }

    /// A clip that only the game's code registers would hold the controller for ever, so a still takes its place.
    void addStandIns(Stage& stage) const {
        SpriteAnimFrame still = contents_.clips.empty() ? SpriteAnimFrame{} : contents_.clips[0].frames[0];
        still.duration = 0.5;
        for (const std::string& clip : clipsOf(contents_.controller)) {
            if (stage.anim.sprites.getClip(clip) == nullptr)
                stage.anim.sprites.registerClip({.name = clip, .frames = {still}});
        }
    }

    Extent extentOfFrames(const Stage& stage) const {
        Extent extent;
        for (const SpriteAnimClip& clip : contents_.clips) {
            for (const SpriteAnimFrame& frame : clip.frames) {
                const sf::Texture* texture = stage.textures.find(frame.texture);
                const Sprite sprite{.rect = frame.rect,
                                    .offset = frame.offset,
                                    .sourceSize = frame.sourceSize,
                                    .pivot = frame.pivot.value_or(Sprite{}.pivot)};
                const SpriteQuad quad = quadOf(sprite, {}, texture ? sfml::fromSfml(texture->getSize()) : Vec2{});
                for (const Vec2 corner : quad.corners) extent.add(corner);
            }
        }
        return extent;
    }

    io::Character contents_;
};

} // namespace player
