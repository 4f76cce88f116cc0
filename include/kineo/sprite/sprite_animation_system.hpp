#pragma once

#include <kineo/scene/quad.hpp>
#include <kineo/sprite/detail/flipbook.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace kineo {

/// What `play` also sets. A member that is left out stays as it is.
struct PlayOptions {
    std::optional<float> speed{};
    std::optional<bool> loop{};
};

/// Plays the clips of every `BasicSpriteAnimator<Target>`. All the systems of a registry share its clips.
///
/// The calls that take an entity need it to have that component, and pose its target at once.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicSpriteAnimationSystem : public detail::System<AnyRegistry> {
    using detail::System<AnyRegistry>::context;
    using Animator = BasicSpriteAnimator<Target>;
    using Flipbook = detail::Flipbook<AnyRegistry, Target>;
    using Playback = detail::Playback<Target>;

public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicSpriteAnimationSystem(AnyRegistry& registry, FrameWriter<Target> writer = {})
        : detail::System<AnyRegistry>{registry}, flipbook_{context().template share<Flipbook>()} {
        flipbook_->writer->use(std::move(writer));
    }

    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt) {
        if (!context().canUpdate(dt)) return;
        const detail::Pass pass{context()};
        flipbook_->step(dt);
        flipbook_->notices.deliver();
    }

    /// Adds a clip, or replaces the one of that name: entities keep their time, wrapped or clamped into the new one.
    bool registerClip(const SpriteAnimClip& clip) {
        if (const Result<void> valid = validateClip(clip); !valid) return context().report(valid.error().message);
        std::vector<std::string_view> texts{clip.name};
        for (const SpriteAnimFrame& frame : clip.frames) texts.push_back(frame.texture);
        for (const auto& label : clip.labels) texts.push_back(label.first);
        if (const auto clash = context().names->addAll(texts))
            return context().report("clip " + detail::quote(clip.name) + ": " + *clash);
        flipbook_->clips->put(clip.name, std::make_shared<const detail::CompiledClip>(clip));
        return true;
    }

    /// Null if there is none. Valid until that name is registered again.
    const SpriteAnimClip* getClip(Name name) const {
        const detail::CompiledClip* clip = flipbook_->clips->find(name);
        return clip ? &clip->source : nullptr;
    }

    /// Starts another clip. With the current one it applies the options and resumes a pause, but never rewinds or
    /// replays, so it is safe to call every tick.
    void play(Entity entity, Name clip, const PlayOptions& options = {}) {
        edit(entity, "play", [&](Animator& animator) {
            animator.clip = clip;
            animator.speed = options.speed.value_or(animator.speed);
            animator.loop = options.loop.value_or(animator.loop);
            animator.playing = animator.playing || !animator.finished;
        });
    }

    /// Rewinds and plays `clip`, or the current clip if none is given.
    void restart(Entity entity, Name clip = {}) {
        edit(entity, "restart", [&](Animator& animator) {
            if (!clip.empty()) animator.clip = clip;
            animator.playing = true;
            Flipbook::unseat(animator);
        });
    }

    /// Pauses, and keeps the position.
    void stop(Entity entity) {
        edit(entity, "stop", [&](Animator& animator) {
            flipbook_->open(entity, animator);
            animator.playing = false;
        });
    }

    /// Jumps to the start of a frame of the current clip, and plays or pauses there.
    void gotoFrame(Entity entity, int frame, bool andPlay = true) {
        jump(entity, "gotoFrame", andPlay, [&](const detail::CompiledClip& clip) -> Result<int> {
            if (frame >= 0 && frame <= clip.lastFrame()) return frame;
            return Error{"no frame " + std::to_string(frame) + "; the frames are 0 to " +
                         std::to_string(clip.lastFrame())};
        });
    }

    void gotoLabel(Entity entity, Name label, bool andPlay = true) {
        jump(entity, "gotoLabel", andPlay, [&](const detail::CompiledClip& clip) -> Result<int> {
            for (const auto& [text, frame] : clip.source.labels) {
                if (Name{text} == label) return frame;
            }
            std::vector<std::string> known;
            for (const auto& entry : clip.source.labels) known.push_back(entry.first);
            return Error{context().names->unknown("label", label, std::move(known))};
        });
    }

    /// Hit-stop: holds the entity's clip, and any that replaces it, for a time. Of two freezes the longer wins.
    void freeze(Entity entity, Time duration) {
        if (duration < Time{}) {
            context().reportOn(entity, "freeze needs a time that is finite and not negative");
            return;
        }
        Animator* animator = require(entity, "freeze");
        if (animator == nullptr || duration == Time{}) return;
        const auto freezes = context().template pool<detail::Freeze<Target>>();
        const auto* running = animator->internal.has(detail::Playhead::Frozen) ? freezes.find(entity) : nullptr;
        freezes.put(entity, {running && running->left > duration ? running->left : duration});
        animator->internal.set(detail::Playhead::Frozen);
        animator->internal.due = 0;
    }

    /// Writes a frame of no clip to the entity's target, if it has one. It needs no animator.
    void show(Entity entity, const FramePose& pose) {
        const detail::Pass pass{context()};
        if (Target* target = context().template pool<Target>().find(entity)) flipbook_->writer->write(*target, pose);
    }

    /// Handlers run after the pass, and may create, destroy, play and subscribe. One is not called once the entity is
    /// gone.
    Subscription onEvent(Entity entity, std::function<void(const SpriteAnimEvent&)> handler) {
        if (!handler) return {};
        return flipbook_->notices.frameEvent.connect(
            entity, [call = std::move(handler)](const SpriteAnimEvent& event, Entity) { call(event); });
    }

    Subscription onEventGlobal(std::function<void(const SpriteAnimEvent&, Entity)> handler) {
        return flipbook_->notices.frameEvent.connect(std::move(handler));
    }

    /// When any one-shot finishes.
    Subscription onFinished(std::function<void(Entity)> handler) {
        return flipbook_->notices.finish.connect(std::move(handler));
    }

    /// When any looping clip ends a lap.
    Subscription onLap(std::function<void(Entity)> handler) {
        return flipbook_->notices.lap.connect(std::move(handler));
    }

    /// The frame events of the last update, in order. Valid until the next update or restore.
    std::span<const FiredEvent<Entity>> events() const { return flipbook_->notices.fired(); }

    /// The frame that the entity is on, or null if it has no animator or no known clip. Valid as `getClip` is.
    const SpriteAnimFrame* frame(Entity entity) const {
        const Animator* animator = context().template pool<Animator>().find(entity);
        if (animator == nullptr) return nullptr;
        Animator settled = *animator; // as it will be once the game's writes are seen to
        std::uint16_t hint = settled.internal.clipHint;
        const detail::CompiledClip* clip = flipbook_->clips->find(settled.clip, hint);
        if (clip == nullptr) return nullptr;
        if (detail::clipWasAssigned(settled)) Flipbook::unseat(settled);
        Playback{settled, *clip}.obey();
        return &clip->source.frames[static_cast<std::size_t>(settled.currentFrame)];
    }

    /// Calls `visit(name, rect)` for each box of that frame, in world space. On a rotated entity, the rect bounds the
    /// box.
    template <std::invocable<const std::string&, FloatRect> Visit> void eachBox(Entity entity, Visit visit) const {
        const SpriteAnimFrame* shown = frame(entity);
        if (shown == nullptr || shown->boxes.empty()) return;
        const auto kept = flipbook_->clips->hold(context().template pool<Animator>().find(entity)->clip);
        const Placement placement = placementOf(entity, *shown);
        for (const FrameBox& each : shown->boxes) visit(each.name, placement.bounds(each.rect));
    }

    /// The first box of that name on the entity's frame, in world space.
    std::optional<FloatRect> box(Entity entity, Name name) const {
        const SpriteAnimFrame* shown = frame(entity);
        if (shown == nullptr) return std::nullopt;
        for (const FrameBox& each : shown->boxes) {
            if (Name{each.name} == name) return placementOf(entity, *shown).bounds(each.rect);
        }
        return std::nullopt;
    }

    /// The first point of that name on the entity's frame, in world space.
    std::optional<Vec2> point(Entity entity, Name name) const {
        const SpriteAnimFrame* shown = frame(entity);
        if (shown == nullptr) return std::nullopt;
        for (const FramePoint& each : shown->points) {
            if (Name{each.name} == name) return placementOf(entity, *shown).place(each.position);
        }
        return std::nullopt;
    }

private:
    struct Placement {
        Sprite sprite;
        Transform transform;

        Vec2 place(Vec2 at) const { return toWorld(sprite, transform, at); }
        FloatRect bounds(const FloatRect& rect) const { return worldBounds(sprite, transform, rect); }
    };

    /// An entity without a `Transform` is at the origin, and a target that is no `Sprite` counts as unflipped.
    Placement placementOf(Entity entity, const SpriteAnimFrame& shown) const {
        Placement placement;
        if (const Transform* transform = context().template pool<Transform>().find(entity))
            placement.transform = *transform;
        if constexpr (detail::SpriteLike<Target>) {
            if (const Sprite* sprite = context().template pool<Target>().find(entity)) placement.sprite = *sprite;
        }
        detail::writeFrame(placement.sprite,
                           {{}, shown.rect, shown.offset, shown.sourceSize, shown.rotated, shown.pivot});
        return placement;
    }

    Animator* require(Entity entity, const char* call) {
        return context().template require<Animator>(entity, call, "SpriteAnimator");
    }

    template <class Change> void edit(Entity entity, const char* call, Change change) {
        const detail::Pass pass{context()};
        Animator* animator = require(entity, call);
        if (animator == nullptr) return;
        if (detail::clipWasAssigned(*animator)) {
            Flipbook::unseat(*animator);
            animator->internal.seal = detail::sealOf(*animator);
        }
        change(*animator);
        flipbook_->close(entity, *animator, flipbook_->open(entity, *animator));
    }

    template <class FindFrame> void jump(Entity entity, const char* call, bool andPlay, FindFrame findFrame) {
        const detail::Pass pass{context()};
        Animator* animator = require(entity, call);
        if (animator == nullptr) return;
        const detail::CompiledClip* clip = flipbook_->clips->find(animator->clip);
        const Result<int> index = clip ? findFrame(*clip) : Error{flipbook_->clips->unknown(animator->clip)};
        if (!index) {
            context().reportOn(entity, std::string{call} +
                                           (clip ? " in clip " + detail::quote(clip->source.name) : "") + ": " +
                                           index.error().message);
            return;
        }
        flipbook_->open(entity, *animator);
        Playback{*animator, *clip}.jump(*index);
        animator->internal.set(detail::Playhead::Backward, animator->speed < 0);
        animator->playing = andPlay;
        flipbook_->close(entity, *animator, clip);
    }

    std::shared_ptr<Flipbook> flipbook_;
};

using SpriteAnimationSystem = BasicSpriteAnimationSystem<Registry>;

} // namespace kineo
