// A small world, and a random operation on it for every feature. All its state is in components, so it can be rewound.
#pragma once

#include "assets.hpp"
#include "digest.hpp"
#include "support/dice.hpp"

#include <array>

namespace kineo::test::arena {

struct Weapon : Sprite {};

struct Gauge {
    std::int32_t level = 0;
};

/// The game's own state.
struct Cast {
    std::array<TestEntity, 8> actors{};
    std::array<TweenId, 8> tweens{};
    std::uint64_t heard = 0; ///< A hash of all that handlers were told.
};

class Arena {
public:
    TestRegistry registry;
    BasicSystems<TestRegistry> anim{registry};
    std::size_t errors = 0;

    explicit Arena(unsigned features = Everything) : features_{features} {
        anim.onError([this](const Error&) { ++errors; });
        anim.addLayer<Weapon>();
        anim.tweens.declare<Vec2>();
        for (int kind = 0; kind < assetCount; ++kind) registerAsset(kind, 0);
        registry.emplace<Cast>(stage_).actors.fill(stage_);
        for (std::size_t slot = 0; slot < cast().actors.size(); ++slot) respawn(slot, static_cast<int>(slot));
        anim.sprites.onEventGlobal(
            [this](const SpriteAnimEvent& event, TestEntity entity) { hear(event.name, entity); });
        anim.sprites.onFinished([this](TestEntity entity) { hear("finished", entity); });
        anim.animators.onStateEnter([this](TestEntity entity, const std::string& path) { hear(path, entity); });
        anim.timelines.onEventGlobal(
            [this](const TimelineEvent& event, TestEntity entity) { hear(event.name, entity); });
    }

    static constexpr int assetCount = 11;

    void registerAsset(int kind, int variant) {
        if (kind < 6) anim.sprites.registerClip(clip(kind, variant));
        if (kind >= 6 && kind < 9)
            anim.timelines.registerTimeline(timelineNames[kind - 6], timeline(kind - 6, variant, features_));
        if (kind == 9) anim.animators.registerController("fighter", controller(variant, features_));
        if (kind == 10) anim.machines.registerMachine("brain", machine(variant));
    }

    bool save(Snapshot& snapshot) { return anim.save<Cast, Gauge>(snapshot); }

    /// Also runs in one handler call out of a few, after the arena's own operation.
    std::function<void()> inHandler;

    /// One random operation. The rolls come first, since compilers differ in the order of a call's arguments.
    void act(Dice& dice) {
        const Rolls rolls{dice.below(4),
                          dice.below(12),
                          static_cast<std::size_t>(dice.below(8)),
                          dice.below(1000),
                          dice.below(1000),
                          static_cast<float>(dice.between(-300, 300)) / 97,
                          Time::fromUnits(dice.between(1, 300'000))};
        if (rolls.group == 0 && uses(Clips)) actOnClips(rolls);
        if (rolls.group == 1 && uses(Scripts)) actOnScripts(rolls);
        if (rolls.group == 2 && uses(Tweens)) startTween(rolls);
        if (rolls.group == 3 && uses(Tweens)) actOnTweens(rolls);
    }

    /// A digest of what a game would draw, hear and collide now. It holds no entity or tween id.
    std::uint64_t outputs() {
        Digest digest{cast().heard};
        for (const TestEntity actor : cast().actors) {
            const SpriteAnimator& clip = registry.get<SpriteAnimator>(actor);
            const TimelinePlayer& player = registry.get<TimelinePlayer>(actor);
            digest.add(registry.get<Transform>(actor), registry.get<Sprite>(actor), registry.get<Weapon>(actor),
                       registry.get<Camera>(actor).orthoSize, registry.get<Gauge>(actor).level, clip.currentFrame,
                       clip.playing, clip.finished, player.time().units(), player.playing, player.finished,
                       anim.sprites.box(actor, "hit"), anim.sprites.point(actor, "hand"));
        }
        return digest.value;
    }

    std::uint64_t checksum() const { return anim.checksum<Cast, Gauge>(); }

private:
    struct Rolls {
        int group, kind;
        std::size_t slot;
        int a, b;
        float number;
        Time time;

        template <class Items> auto pick(const Items& items) const {
            return items[static_cast<std::size_t>(a) % std::size(items)];
        }
    };

    Cast& cast() { return registry.get<Cast>(stage_); }

    bool uses(Feature feature) const { return (features_ & feature) != 0; }

    std::uint64_t note(const auto&... news) {
        Digest digest{cast().heard};
        digest.add(news...);
        return cast().heard = digest.value;
    }

    void hear(std::string_view what, TestEntity entity) {
        const std::uint64_t heard = note(what, std::ranges::find(cast().actors, entity) - cast().actors.begin());
        if (heard % 8 != 0 || depth_ > 2) return;
        ++depth_;
        Dice dice{heard};
        act(dice);
        if (inHandler) inHandler();
        --depth_;
    }

    void respawn(std::size_t slot, int roll) {
        if (cast().actors[slot] != stage_) registry.destroy(cast().actors[slot]);
        const TestEntity actor = cast().actors[slot] = registry.create();
        registry.emplace<Transform>(actor);
        registry.emplace<Sprite>(actor);
        registry.emplace<Camera>(actor);
        registry.emplace<Gauge>(actor);
        registry.emplace<Weapon>(actor);
        registry.emplace<SpriteAnimator>(actor, SpriteAnimator{.clip = clipNames[roll % 6]});
        registry.emplace<TimelinePlayer>(actor, TimelinePlayer{.timeline = timelineNames[roll % 3]});
        registry.emplace<Animator>(actor, Animator{.controller = "fighter", .enabled = roll % 2 == 0});
        if (roll % 4 == 1 && uses(Scripts))
            registry.emplace<StateMachineAgent>(actor, StateMachineAgent{.fsm = "brain"});
        if (roll % 5 < 2)
            registry.emplace<BasicAnimation<Weapon>>(
                actor, BasicAnimation<Weapon>{8, 8, 0, 0, 0.07f, 0, 5, true, roll % 5 == 0});
        if (roll % 5 == 2)
            registry.emplace<BasicAnimator<Weapon>>(actor, BasicAnimator<Weapon>{.controller = "fighter"});
        anim.timelines.bind(actor, "child", actor);
        anim.sprites.onEvent(actor, [this, actor](const SpriteAnimEvent& event) { hear(event.data, actor); });
    }

    /// Whether an operation of `actOnClips` could compete with an animator, a handler or a trigger's lifetime.
    bool contends(const Rolls& rolls) {
        const bool animated = registry.get<Animator>(cast().actors[rolls.slot]).enabled;
        switch (rolls.kind) {
        case 4: return rolls.slot < 4;
        case 8:
        case 9: return false;
        case 10: return rolls.slot >= 4 && rolls.b % 2 == 0;
        case 11: return depth_ > 0 || !animated;
        default: return depth_ > 0 || animated;
        }
    }

    void actOnClips(const Rolls& rolls) {
        const TestEntity actor = cast().actors[rolls.slot];
        SpriteAnimator& animator = registry.get<SpriteAnimator>(actor);
        if (!uses(Contention) && contends(rolls)) return;
        switch (rolls.kind) {
        case 0:
            return anim.sprites.play(actor, rolls.pick(clipNames), {.speed = rolls.number, .loop = rolls.b % 3 != 0});
        case 1: return anim.sprites.restart(actor);
        case 2: return anim.sprites.gotoFrame(actor, rolls.a % 3, rolls.b % 4 != 0);
        case 3: return anim.sprites.gotoLabel(actor, "middle");
        case 4: return anim.sprites.freeze(actor, rolls.time);
        case 5: animator.clip = rolls.pick(clipNames); break;
        case 6: animator.speed = rolls.number; break;
        case 7: animator.enabled = rolls.a % 5 != 0; break;
        case 8:
            return rolls.b % 4 == 0 ? respawn(rolls.slot, rolls.a)
                                    : anim.animators.setBool(actor, "free", rolls.a % 2 == 0);
        case 9:
            return anim.animators.setFloat(actor, rolls.a % 2 == 0 ? "x" : "y", rolls.b % 4 == 0 ? 0 : rolls.number);
        case 10:
            return anim.animators.setTrigger(actor, rolls.a % 4 == 0 ? "hit" : "jab",
                                             rolls.b % 2 == 0 ? std::optional{rolls.time} : std::nullopt);
        default: return anim.animators.setState(actor, rolls.pick(statePaths));
        }
    }

    void actOnScripts(const Rolls& rolls) {
        const TestEntity actor = cast().actors[rolls.slot];
        switch (rolls.kind) {
        case 0: return anim.timelines.play(actor, rolls.pick(timelineNames));
        case 1: return anim.timelines.pause(actor);
        case 2: return anim.timelines.stop(actor);
        case 3: return anim.timelines.setTime(actor, rolls.time);
        case 4: return anim.timelines.skipToEnd(actor);
        case 5: registry.get<TimelinePlayer>(actor).speed = rolls.number; break;
        case 6: return anim.machines.setTrigger(actor, "go");
        case 7: return anim.machines.setValue(actor, "mood", rolls.number);
        case 8: registry.get<Sprite>(actor).flipX = rolls.a % 2 == 0; break;
        default: return actOnClips({rolls.group, rolls.kind, rolls.slot, rolls.b, rolls.a, rolls.number, rolls.time});
        }
    }

    static TweenOptions optionsOf(const Rolls& rolls) {
        return {.easing = static_cast<EasingType>(rolls.a % (static_cast<int>(EasingType::CubicBezier) + 1)),
                .speed = rolls.b % 5 == 0 ? 1.3f : 1,
                .delay = rolls.b % 7 == 0 ? rolls.time : Time{},
                .loop = static_cast<LoopMode>(rolls.b % 3),
                .loopCount = 1 + rolls.b % 4};
    }

    TweenHandle makeTween(const Rolls& rolls) {
        auto& tweens = anim.tweens;
        const TestEntity actor = cast().actors[rolls.slot];
        const TweenOptions options = optionsOf(rolls);
        const auto target = static_cast<TweenTarget>(rolls.b % 13);
        const ShakeOptions pattern{5, static_cast<std::uint32_t>(rolls.a)};
        const bool offset = rolls.kind == 5 || rolls.kind == 6;
        switch (offset && !uses(Contention) ? 0 : rolls.kind) {
        case 0: return tweens.to(actor, target, current, rolls.number, rolls.time, options);
        case 1: return tweens.to(actor, TweenTarget::PositionX, current, by(rolls.number), rolls.time, options);
        case 2:
            return tweens.to(actor, target, 0.1f, rolls.number, rolls.time)
                .bezier(static_cast<float>(rolls.a % 11) / 10, rolls.number, 0.3f, 1.1f);
        case 3: return tweens.to(actor, &Gauge::level, -rolls.a, rolls.b, rolls.time, options);
        case 4:
            return tweens.to(actor, &Sprite::color, current, Color{0.1f, rolls.number, 0.7f, 1}, rolls.time, options);
        case 5:
            return tweens.shake(actor, &Transform::position, Vec3{3.3f, rolls.number, 0}, rolls.time, pattern, options);
        case 6: return tweens.punch(actor, TweenTarget::RotationZ, 31.7f, rolls.time, pattern, options);
        case 7:
            return tweens.value(
                0, rolls.number, rolls.time, [this](float value) { note(value); }, options);
        case 8: return tweens.delay(rolls.time);
        default: return tweens.to(actor, target, -1.7f, rolls.number, rolls.time, options);
        }
    }

    void startTween(const Rolls& rolls) {
        Rolls next = rolls;
        next.kind = rolls.a % 12;
        TweenHandle tween;
        if (rolls.b % 6 == 0) {
            tween = anim.tweens.sequence(
                {[this, rolls] { return makeTween(rolls); }, [this, next] { return makeTween(next); }});
        } else {
            tween = makeTween(rolls);
            if (rolls.b % 6 == 1) tween = tween.then(makeTween(next));
            if (rolls.b % 6 == 2) tween = anim.tweens.parallel({tween, makeTween(next)});
        }
        if (rolls.a % 3 == 0) tween.onComplete([this] { hear("completed", stage_); });
        anim.tweens.handle(std::exchange(cast().tweens[rolls.slot], tween.id())).resume(); // none stays paused for good
    }

    void actOnTweens(const Rolls& rolls) {
        const TestEntity actor = cast().actors[rolls.slot];
        const TweenHandle tween = anim.tweens.handle(cast().tweens[rolls.slot]);
        switch (rolls.kind) {
        case 0: tween.pause(); break;
        case 1: return tween.cancel();
        case 2: return tween.finish();
        case 3: tween.setSpeed(0.3f + static_cast<float>(rolls.a % 3)); break;
        case 4: return anim.tweens.cancelAll(actor);
        case 5: return put(actor, Tween{TweenTarget::ScaleX, 1, rolls.number, rolls.time, optionsOf(rolls)});
        case 6:
            return put(actor, BasicTween<Vec2>{&Transform::scale, current, Vec2{rolls.number, 2}, rolls.time,
                                               optionsOf(rolls)});
        default: tween.resume();
        }
    }

    template <class T> void put(TestEntity actor, const T& component) {
        detail::PoolRef<TestRegistry, T>{registry}.put(actor, component);
    }

    unsigned features_;
    TestEntity stage_ = registry.create();
    int depth_ = 0;
};

} // namespace kineo::test::arena
