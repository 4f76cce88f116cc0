// What lies over the world: the hearts and coins, and the pause menu.
#pragma once

#include "stage.hpp"

#include <array>
#include <vector>

namespace platformer {

class Hud {
public:
    static constexpr Vec2 purse{288, 12};

    explicit Hud(Stage& stage) : stage_{stage}, coin_{stage.prop("coin", purse, 0, ScreenSpace{})} {
        float x = 0;
        for (Entity& heart : hearts_) heart = stage.prop("heart", {x += 11, 12}, 0, ScreenSpace{});
        x = purse.x + 6;
        for (Entity& digit : digits_) digit = stage.prop("digit", {x += 6, 13}, 0, ScreenSpace{});
    }

    void show(const Hero& hero) const {
        int heartsLeft = hero.health;
        for (const Entity heart : hearts_) stage_.anim.sprites.gotoFrame(heart, heartsLeft-- > 0 ? 1 : 0, false);
        stage_.anim.sprites.gotoFrame(digits_[0], hero.coins / 10, false);
        stage_.anim.sprites.gotoFrame(digits_[1], hero.coins % 10, false);
    }

    void bumpPurse() const { stage_.anim.tweens.punch(coin_, &Transform::scale, {0.5f, 0.5f}, 200ms, {.swings = 2}); }

private:
    Stage& stage_;
    Entity coin_;
    std::array<Entity, 4> hearts_;
    std::array<Entity, 2> digits_;
};

/// It runs in a time group of its own, while the world's stands still.
class Menu {
public:
    enum Choice { Resume, Save, Load, Restart, ChoiceCount };

    explicit Menu(Stage& stage) : stage_{stage} {
        TweenSystem& tweens = stage.anim.tweens;
        const Entity root = stage.spawn({}, 10, ScreenSpace{}, TimeScale{.group = "menu"});
        const Entity shade =
            stage.spawn({160, 90}, 0, Sprite{.size = {320, 180}, .color = {0.1f, 0.07f, 0.2f, 0}}, Parent{root});
        std::vector<TweenHandle> steps{tweens.to(shade, TweenTarget::ColorA, 0, 0.65f, 250ms)};
        float y = 18;
        for (const char* name : {"paused", "resume", "save", "load", "restart"}) {
            lines.push_back(stage.prop(name, {-60, y += 24}, 1, Parent{root}));
            steps.push_back(
                tweens.to(lines.back(), TweenTarget::PositionX, -60, 160, 320ms, {.easing = EasingType::EaseOutBack}));
        }
        opening_ = tweens.stagger(steps, 50ms).keep().pause().id();
    }

    bool isOpen() const { return stage_.anim.time.scale() == 0; }

    /// Half way through, the lines turn back from where they are.
    void setOpen(bool open) {
        stage_.anim.time.setScale(open ? 0 : 1);
        const TweenHandle opening = stage_.anim.tweens.handle(opening_);
        open ? opening.playForward() : opening.playBackward();
        if (open) choose(Resume);
    }

    void choose(int wanted) {
        choice = static_cast<Choice>((wanted + ChoiceCount) % ChoiceCount);
        for (std::size_t line = 1; line < lines.size(); ++line) {
            const bool chosen = line - 1 == choice;
            stage_.anim.tweens.spring(lines[line], &Transform::scale, chosen ? Vec2{1.2f, 1.2f} : Vec2{1, 1},
                                      {250ms, 0.5f});
            stage_.registry.get<Sprite>(lines[line]).color = chosen ? Color{1, 0.9f, 0.55f} : Color{0.75f, 0.7f, 0.85f};
        }
    }

    std::vector<Entity> lines; ///< The title, and then one for each choice.
    Choice choice = Resume;

private:
    Stage& stage_;
    TweenId opening_;
};

} // namespace platformer
