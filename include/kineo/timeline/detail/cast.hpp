#pragma once

#include <kineo/scene/properties.hpp>
#include <kineo/scene/spine_driver.hpp>
#include <kineo/sprite/sprite_animation_system.hpp>
#include <kineo/timeline/detail/name_map.hpp>
#include <kineo/timeline/detail/performance.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

/// The entities that a player's child paths stand for. It is on the player's entity, from the first `bind` on.
template <class AnyEntity> struct TimelineBindings {
    NameMap<AnyEntity> children{};

    friend void visitFields(const TimelineBindings& bindings, auto& field) { field("", bindings.children); }
};

/// The kinds of error that a player would meet in every update, and so reports once per timeline.
enum TimelineFault : std::uint8_t { Unbound = 1, NoComponent = 2, NoDriver = 4 };

/// Does what tracks ask of the entities that they are bound to. Hold a `Pass` for every call.
template <class AnyRegistry, class Target> class TimelineCast {
    using Entity = EntityOf<AnyRegistry>;
    using Bindings = TimelineBindings<Entity>;
    using Animator = BasicSpriteAnimator<Target>;
    using Table = BasicPropertyTable<AnyRegistry>;

public:
    explicit TimelineCast(Context<AnyRegistry>& context)
        : properties{context.template share<Table>()}, context_{context}, sprites_{context.registry},
          flipbook_{context.template share<Flipbook<AnyRegistry, Target>>()} {}

    const std::shared_ptr<Table> properties;
    BasicSpineDriver<Entity>* driver = nullptr;

    /// Writes what the tracks say at the playhead.
    void pose(const Performance<Entity>& show) {
        const Time time = show.player.playhead.time;
        std::uint8_t faults = 0;
        Entity actor{};
        for (const PropertyWrite& write : show.timeline.writes) {
            if (!resolve(show, write.target, actor, faults)) continue;
            if (!properties->set(write.property, actor, write.valueAt(time)) && isNew(show, NoComponent, faults))
                report(show, entityText<AnyRegistry>(actor) + " lacks the component of " +
                                 quote(properties->names()[write.property]));
        }
        for (const FrameRun& run : show.timeline.frameRuns) {
            if (resolve(show, run.target, actor, faults)) sprites_.show(actor, {.texture = run.textureAt(time)});
        }
        for (const Activation& activation : show.timeline.activations) {
            if (resolve(show, activation.target, actor, faults)) activate(actor, activation.activeAt(time));
        }
        for (const Lane& lane : show.timeline.lanes) {
            resolve(show, lane.target, actor, faults);
            if (lane.spine && driver == nullptr && isNew(show, NoDriver, faults))
                report(show, "it has a Spine track, but there is no Spine driver; call setSpineDriver");
        }
        show.player.playhead.reported |= faults;
    }

    /// Queues the start of a span, which happened `since` ago. A `silent` one drops the clip's events up to now.
    void enter(const Performance<Entity>& show, const Lane& lane, const LaneSpan& span, Time since, bool silent) {
        const Entity* actor = child(show.entity, lane.target);
        if (actor == nullptr || (span.gap() && !lane.spine)) return;
        // An earlier start in this lane only lasts until this one.
        for (std::size_t index = starts_.size(); index > next_ && starts_[index - 1].owner == show.entity; --index) {
            if (Start& earlier = starts_[index - 1]; earlier.lane == &lane) {
                earlier.length = std::max<Time>(earlier.length - since, Time{});
                break;
            }
        }
        starts_.push_back({show.entity, *actor, &lane, span, since, silent, show.timeline.shared_from_this()});
    }

    /// Takes out of the coming sprite pass the time that will belong to the clips which `dt` is about to start.
    void cutClipsShort(const Performance<Entity>& show, Time dt) {
        TimelinePlayer rehearsal = show.player;
        const auto cut = [&](const Lane& lane, const LaneSpan& span, Time since) {
            const Entity* actor = span.clip.empty() ? nullptr : child(show.entity, lane.target);
            const Animator* animator = actor ? context_.template pool<Animator>().find(*actor) : nullptr;
            if (animator && animator->enabled) sprites_.freeze(*actor, since);
        };
        Performance<Entity>{show.entity, rehearsal, show.timeline}.advance(dt, cut, [](const TimelineLeg&) {});
    }

    /// Stops the Spine animations that the player has started.
    void leave(const Performance<Entity>& show) {
        if (show.player.playhead.stage == TimelineStage::Rewound) return;
        for (const Lane& lane : show.timeline.lanes) {
            if (!lane.at(show.player.playhead.time).gap()) enter(show, lane, {}, {}, true);
        }
    }

    /// Carries out the queued starts. It calls the game's code, which may queue and flush more.
    void flush() {
        while (next_ < starts_.size()) {
            const Start start = std::move(starts_[next_++]);
            if (context_.registry.valid(start.actor)) start.lane->spine ? startSpine(start) : startClip(start);
        }
        starts_.clear();
        next_ = 0;
    }

    /// Tells the handlers of sprites what the clips did as they caught up.
    void deliverClipNotices() { flipbook_->notices.deliver(); }

    /// Null if the path is not bound. The empty one gives `owner` itself.
    const Entity* child(const Entity& owner, Name path) const {
        if (path.empty()) return &owner;
        const Bindings* bindings = context_.template pool<Bindings>().find(owner);
        return bindings ? bindings->children.find(path) : nullptr;
    }

private:
    struct Start {
        Entity owner, actor;
        const Lane* lane;
        LaneSpan span;
        Time length;
        bool silent;
        std::shared_ptr<const CompiledTimeline> timeline; ///< Keeps `lane` and `span` alive.
    };

    /// Whether the path stands for an entity that exists. One that was bound and has been destroyed is no error.
    bool resolve(const Performance<Entity>& show, Name path, Entity& actor, std::uint8_t& faults) {
        if (const Entity* bound = child(show.entity, path)) {
            actor = *bound;
            return path.empty() || context_.registry.valid(actor);
        }
        if ((faults & Unbound) == 0) unbound_.clear();
        if (isNew(show, Unbound, faults) && unbound_.insert(path).second) {
            report(show, "childPath " + quote(context_.names->text(path)) + " is not bound to an entity; call bind");
        }
        return false;
    }

    static bool isNew(const Performance<Entity>& show, TimelineFault fault, std::uint8_t& faults) {
        faults |= fault;
        return (show.player.playhead.reported & fault) == 0;
    }

    KINEO_DETAIL_NOINLINE void report(const Performance<Entity>& show, const std::string& problem) {
        context_.reportOn(show.entity,
                          "timeline " + quote(context_.names->text(show.player.timeline)) + ": " + problem);
    }

    void activate(Entity actor, bool active) {
        using Shown = std::conditional_t<SpriteLike<Target>, Target, Sprite>;
        if (Sprite* sprite = context_.template pool<Shown>().find(actor)) sprite->visible = active;
        if (Camera* camera = context_.template pool<Camera>().find(actor)) camera->enabled = active;
        constexpr Name hook = "Entity.active";
        if (const auto property = properties->find(hook)) properties->set(*property, actor, active ? 1.f : 0.f);
    }

    void startSpine(const Start& start) {
        if (driver == nullptr) return;
        const TimelineSpineClip* clip = start.span.spine;
        if (clip == nullptr) return driver->stop(start.actor);
        const Result<void> played = driver->play(start.actor, clip->animation, clip->loop, clip->speed);
        if (!played) context_.reportOn(start.actor, played.error().message);
    }

    void startClip(const Start& start) {
        const auto animators = context_.template pool<Animator>();
        if (animators.find(start.actor) == nullptr) animators.put(start.actor, {});
        sprites_.restart(start.actor, start.span.clip);
        if (start.silent && start.length == Time{}) return; // the first frame's events are still to come
        Animator& animator = *animators.find(start.actor);
        if (start.silent || !animator.internal.has(Playhead::Frozen))
            flipbook_->catchUp(start.actor, animator, start.length, !start.silent);
    }

    Context<AnyRegistry>& context_;
    BasicSpriteAnimationSystem<AnyRegistry, Target> sprites_;
    std::shared_ptr<Flipbook<AnyRegistry, Target>> flipbook_;
    std::vector<Start> starts_;
    std::size_t next_ = 0;
    std::set<Name> unbound_; ///< The paths reported by the `pose` under way.
};

} // namespace kineo::detail
