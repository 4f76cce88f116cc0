#pragma once

#include <kineo/fsm/vocabulary.hpp>
#include <kineo/scene/properties.hpp>
#include <kineo/sprite/sprite_animation_system.hpp>
#include <kineo/timeline/player.hpp>
#include <kineo/timeline/rotation.hpp>

#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace kineo::detail {

/// The actions and conditions that every machine system starts with. On an entity that lacks the component, an action
/// does nothing and a condition is false. Clips play on the entity's skeleton if it has one, as an animator's do.
template <class AnyRegistry, class Target> class Builtins {
    using Entity = EntityOf<AnyRegistry>;
    using Animator = BasicSpriteAnimator<Target>;
    using Links = MotionLinks<AnyRegistry, Target>;
    using Table = BasicPropertyTable<AnyRegistry>;

public:
    explicit Builtins(Context<AnyRegistry>& context)
        : context_{context}, sprites_{context.registry}, links_{context.template share<Links>()},
          properties_{context.template share<Table>()} {}

    /// It calls into this object.
    ActionTable<Entity> table() {
        ActionTable<Entity> builtIn;
        const auto action = [&](const char* name, Step step, const char* param) -> Action<Entity>& {
            const auto run = [this, step](Entity entity, const ActionArgs& args) {
                (this->*step)(entity, args);
                return ActionStatus::Success;
            };
            const auto made = std::make_shared<Action<Entity>>(Action<Entity>{name, {}, run});
            made->signature.params = {{param}};
            builtIn.actions[name] = made;
            return *made;
        };
        const auto condition = [&](const char* name, Test test) {
            const auto run = [this, test](Entity entity) { return (this->*test)(entity); };
            builtIn.conditions[name] = std::make_shared<Condition<Entity>>(Condition<Entity>{name, run});
        };
        action("spriteAnim.play", &Builtins::playClip, "clip");
        action("spriteAnim.restart", &Builtins::restartClip, "clip");
        action("spriteAnim.stop", &Builtins::stopClip, "clip");
        condition("spriteAnim.finished", &Builtins::clipFinished);
        action("timeline.play", &Builtins::playTimeline, "timeline");
        action("timeline.pause", &Builtins::pauseTimeline, "timeline");
        condition("timeline.finished", &Builtins::timelineFinished);

        Action<Entity>& set = action("property.set", &Builtins::setProperty, "path");
        set.signature = {{{"path", ActionParamType::Text}, {"value", ActionParamType::Any}}, "="};
        set.check = [this](const ActionArgs& args) { return checkProperty(args); };
        return builtIn;
    }

private:
    using Step = void (Builtins::*)(Entity, const ActionArgs&);
    using Test = bool (Builtins::*)(Entity) const;

    struct ScaledProperty {
        PropertyIndex index;
        double scale;
    };

    template <class T> T* find(Entity entity) const { return context_.template pool<T>().find(entity); }

    /// What an action's argument names. An empty one stands for what is `playing`.
    static Name chosen(const ActionArgs& args, Name playing) {
        return args.arg.name().empty() ? playing : args.arg.name();
    }

    static bool appliesTo(const ActionArgs& args, Name playing) { return chosen(args, playing) == playing; }

    void playClip(Entity entity, const ActionArgs& args) {
        if (Motion<Entity>* skeleton = links_->skeletonOf(entity)) {
            const MotionBookmark now = skeleton->bookmark(entity);
            const bool goesOn = appliesTo(args, now.clip) && !(args.entering && now.finished);
            goesOn ? skeleton->setPaused(entity, false) : restartClip(entity, args);
        } else if (const Animator* animator = find<Animator>(entity)) {
            const Name clip = chosen(args, animator->clip);
            args.entering && animator->finished ? sprites_.restart(entity, clip) : sprites_.play(entity, clip);
        }
    }

    void restartClip(Entity entity, const ActionArgs& args) {
        if (Motion<Entity>* skeleton = links_->skeletonOf(entity)) {
            skeleton->play(entity, {.clip = chosen(args, skeleton->bookmark(entity).clip)});
            if (links_->animators) links_->animators->wake({&entity, 1});
        } else if (find<Animator>(entity)) {
            sprites_.restart(entity, args.arg.name());
        }
    }

    void stopClip(Entity entity, const ActionArgs& args) {
        if (Motion<Entity>* skeleton = links_->skeletonOf(entity)) {
            if (appliesTo(args, skeleton->bookmark(entity).clip)) skeleton->setPaused(entity, true);
        } else if (const Animator* animator = find<Animator>(entity); animator && appliesTo(args, animator->clip)) {
            sprites_.stop(entity);
        }
    }

    bool clipFinished(Entity entity) const {
        if (const Motion<Entity>* skeleton = links_->skeletonOf(entity)) return skeleton->bookmark(entity).finished;
        const Animator* animator = find<Animator>(entity);
        return animator && animator->finished && !animator->playing && !clipWasAssigned(*animator);
    }

    void playTimeline(Entity entity, const ActionArgs& args) {
        TimelinePlayer* player = find<TimelinePlayer>(entity);
        if (player == nullptr) return;
        if (!args.arg.name().empty()) player->timeline = args.arg.name();
        player->playing = true;
    }

    void pauseTimeline(Entity entity, const ActionArgs& args) {
        if (auto* player = find<TimelinePlayer>(entity); player && appliesTo(args, player->timeline))
            player->playing = false;
    }

    bool timelineFinished(Entity entity) const {
        const auto* player = find<TimelinePlayer>(entity);
        return player && hasFinished(*player);
    }

    std::optional<ScaledProperty> propertyOf(const ActionArgs& args) const {
        constexpr Name key = "path", radians = radiansProperty;
        const Name path = args[key].name();
        if (const auto index = properties_->find(path)) return ScaledProperty{*index, 1};
        if (path != radians) return std::nullopt;
        return ScaledProperty{properties_->find(degreesProperty).value_or(0), degreesPerRadian};
    }

    Result<void> checkProperty(const ActionArgs& args) const {
        if (!propertyOf(args)) return Error{unknownName("property", args["path"].text(), properties_->names())};
        const MachineValue& value = args["value"];
        if (value.type() != MachineValue::Type::Text && isFinite(static_cast<float>(value.number()))) return {};
        return Error{"property " + quote(args["path"].text()) + " needs a finite number or a bool, not " +
                     quote(spell(value))};
    }

    void setProperty(Entity entity, const ActionArgs& args) {
        constexpr Name value = "value";
        if (const std::optional<ScaledProperty> property = propertyOf(args))
            properties_->set(property->index, entity, saturate(args[value].number() * property->scale));
    }

    Context<AnyRegistry>& context_;
    BasicSpriteAnimationSystem<AnyRegistry, Target> sprites_;
    std::shared_ptr<Links> links_;
    std::shared_ptr<Table> properties_;
};

} // namespace kineo::detail
