#pragma once

#include <kineo/fsm/detail/action_table.hpp>
#include <kineo/scene/detail/property_list.hpp>
#include <kineo/sprite/detail/flipbooks.hpp>
#include <kineo/timeline/player.hpp>
#include <kineo/timeline/rotation.hpp>

#include <memory>
#include <optional>
#include <utility>

namespace kineo::detail {

/// The actions and conditions that every machine system starts with. On an entity that lacks the component, an action
/// does nothing and a condition is false. An empty argument stands for what is playing.
template <class = void> class Builtins {
public:
    Builtins(Context& context, const TargetType& target)
        : player_{context.share<Flipbooks<>>(target).player}, timelines_{context.pool<TimelinePlayer>()},
          properties_{context.share<PropertyList>()} {}

    /// They call into this object.
    void addTo(ActionTable& actions, ActionTable& conditions) {
        const auto action = [&](const char* name, Step step, const ActionSignature& signature) {
            const auto run = [this, step](Entity entity, const ActionArgs& args) {
                return (this->*step)(entity, args), ActionStatus::Success;
            };
            return actions.entries[name] = std::make_shared<Callable>(Callable{name, run, signature});
        };
        const auto condition = [&](const char* name, bool (Builtins::*test)(Entity) const) {
            conditions.entries[name] =
                std::make_shared<Callable>(Callable{name, conditionOf<Entity>(std::bind_front(test, this))});
        };
        action("spriteAnim.play", &Builtins::playClip, {{{"clip"}}});
        action("spriteAnim.restart", &Builtins::restartClip, {{{"clip"}}});
        action("spriteAnim.stop", &Builtins::stopClip, {{{"clip"}}});
        condition("spriteAnim.finished", &Builtins::clipFinished);
        action("timeline.play", &Builtins::playTimeline, {{{"timeline"}}});
        action("timeline.pause", &Builtins::pauseTimeline, {{{"timeline"}}});
        condition("timeline.finished", &Builtins::timelineFinished);
        action("property.set", &Builtins::setProperty, {{{"path"}, {"value", ActionParamType::Any}}, "="})->check =
            [this](const ActionArgs& args) { return checkProperty(args); };
    }

private:
    using Step = void (Builtins::*)(Entity, const ActionArgs&);

    static Name chosen(const ActionArgs& args, Name playing) {
        return args.arg.name().empty() ? playing : args.arg.name();
    }

    std::optional<Seat> seatOf(Entity entity) const {
        Seat seat;
        return player_.kindOf(entity).read(entity, seat) ? std::optional{seat} : std::nullopt;
    }

    /// From `onEnter` a finished clip is played again, so that an attack can be entered twice running.
    void startClip(Entity entity, const ActionArgs& args, bool rewinds) {
        const auto seat = seatOf(entity);
        if (!seat) return;
        ClipRequest request{.clip = chosen(args, seat->clip),
                            .flags = Driven,
                            .restart = rewinds || (args.entering && seat->has(Finished))};
        player_.play(entity, player_.kindOf(entity), request);
    }

    void playClip(Entity entity, const ActionArgs& args) {
        if (args.entering || !player_.kindOf(entity).runs(entity, args.arg.name(), Driven))
            startClip(entity, args, false);
    }

    void restartClip(Entity entity, const ActionArgs& args) { startClip(entity, args, true); }

    void stopClip(Entity entity, const ActionArgs& args) {
        std::optional<Seat> seat = seatOf(entity);
        if (!seat || chosen(args, seat->clip) != seat->clip) return;
        seat->set(Paused);
        player_.kindOf(entity).write(entity, *seat);
    }

    bool clipFinished(Entity entity) const { return seatOf(entity).value_or(Seat{}).has(Finished); }

    void playTimeline(Entity entity, const ActionArgs& args) {
        if (TimelinePlayer* player = timelines_.find(entity))
            player->timeline = chosen(args, player->timeline), player->playing = true;
    }

    void pauseTimeline(Entity entity, const ActionArgs& args) {
        if (TimelinePlayer* player = timelines_.find(entity);
            player && chosen(args, player->timeline) == player->timeline)
            player->playing = false;
    }

    bool timelineFinished(Entity entity) const {
        const TimelinePlayer* player = timelines_.find(entity);
        return player && player->finished && !wasRewritten(*player);
    }

    /// The property, and the factor by which the value is turned into its unit.
    std::pair<std::optional<PropertyIndex>, double> propertyOf(const ActionArgs& args) const {
        constexpr Name key = "path", radians = radiansProperty;
        const std::optional<PropertyIndex> index = properties_.find(args[key].name());
        if (index || args[key].name() != radians) return {index, 1};
        return {properties_.find(degreesProperty), degreesPerRadian};
    }

    Result<void> checkProperty(const ActionArgs& args) const {
        if (!propertyOf(args).first) return Error{unknownName("property", args["path"].text(), properties_.names())};
        const MachineValue& value = args["value"];
        if (value.type() != MachineValue::Type::Text && isFinite(static_cast<float>(value.number()))) return {};
        return Error{"property " + quote(args["path"].text()) + " needs a finite number or a bool, not " +
                     quote(spell(value))};
    }

    void setProperty(Entity entity, const ActionArgs& args) {
        constexpr Name value = "value";
        if (const auto [index, scale] = propertyOf(args); index)
            properties_.set(*index, entity, saturate(args[value].number() * scale));
    }

    ClipPlayer& player_;
    const Components<TimelinePlayer> timelines_;
    PropertyList& properties_;
};

} // namespace kineo::detail
