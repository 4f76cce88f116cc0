// The engine of the sprite animators.
#pragma once

#include <kineo/clip/detail/clip_player.hpp>
#include <kineo/core/detail/text.hpp>
#include <kineo/ecs/detail/saved_state.hpp>
#include <kineo/ecs/detail/scan.hpp>
#include <kineo/scene/detail/scene_links.hpp>
#include <kineo/scene/quad.hpp>
#include <kineo/sprite/detail/frame_clock.hpp>
#include <kineo/sprite/detail/wardrobe.hpp>
#include <kineo/sprite/sprite_animation_system.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Keeps the playheads of one type of target in its `SpriteAnimator`s, and shows their frames.
///
/// An update gives the result of `ClipPlayer::step` on each, in three tiers: most animators only count time, most of
/// the rest step one frame forward, and a few go to the player.
template <class> class Flipbooks final : public ClipKind, SocketSource {
public:
    Flipbooks(Context& shared, const TargetType& target)
        : context{shared}, player{context.share<ClipPlayer>(target)}, targets{player.targets},
          animators{context.pool<SpriteAnimator>(target.key)}, worn_{context.pool<WornClip>(target.key)} {
        player.flipbooks = this;
        channel.offer = [this](const Notice& notice) { return stillApplies(context.world, notice); };
        clips.onChange([this](const Catalog& before) { migrate(before); });
        context.share<SceneLinks>().sockets.push_back(this);

        // These may outlive the engine.
        targets.pool.onEmplace = [all = animators](Entity entity) {
            if (SpriteAnimator* animator = all.find(entity))
                animator->internal.set(FrameClock::Unposed), animator->internal.due = 0;
        };
        auto& onCostume = wardrobe_.costumes.any().onEmplace;
        onCostume = [all = animators, otherTargets = onCostume](Entity entity) {
            if (SpriteAnimator* animator = all.find(entity)) animator->internal.due = 0;
            if (otherTargets) otherTargets(entity);
        };
    }

    Context& context;
    ClipPlayer& player;
    Targets<>& targets;
    const Components<SpriteAnimator> animators;
    Library& clips = Library::of(context, "clip");
    Channel channel{context.events};

    /// Where the next entity's components may be in their pools. Any value is safe.
    std::size_t guess = 0;

    const CompiledClip* clipNamed(Name name) const { return clips.find<CompiledClip>(name); }

    bool read(Entity entity, Seat& seat) const override {
        const SpriteAnimator* animator = animators.findNear(entity, guess);
        if (animator) load(entity, *animator, seat);
        return animator != nullptr;
    }

    /// It adds a `SpriteAnimator` if there is none.
    void write(Entity entity, const Seat& seat, const ClipRequest* /*request*/ = nullptr,
               bool /*starts*/ = false) override {
        SpriteAnimator* found = animators.findNear(entity, guess);
        show(entity, found ? *found : animators.put(entity, {}), seat, true);
        player.showFollowersOf(entity);
    }

    bool runs(Entity entity, Name clip, unsigned flags) const override {
        const SpriteAnimator* animator = animators.findNear(entity, indexOf(entity));
        return animator && animator->clip == clip && animator->playing != animator->finished &&
               animator->internal.fingerprint == fingerprintOf(*animator, entity) &&
               (animator->internal.word & (flags | FrameClock::Unposed | Locked)) == flags;
    }

    /// The clip that the entity shows, and the frame. The first is null if it shows none.
    KINEO_DETAIL_INLINE std::pair<const CompiledClip*, int> frameOf(Entity entity) const {
        const SpriteAnimator* animator = animators.findNear(entity, indexOf(entity));
        if (!animator || !steady(entity, *animator) || dressed(entity) || player.followers.all.find(entity))
            return anyFrameOf(entity);
        const CompiledClip* clip = clipNamed(animator->clip);
        return {clip, clip ? std::clamp<int>(animator->currentFrame, 0, clip->lastFrame()) : 0};
    }

    /// What places the entity's sprite once it shows the frame. A target that is no `Sprite` counts as unflipped.
    KINEO_DETAIL_INLINE Sprite spriteShowing(Entity entity, const CompiledFrame& frame) const {
        const Sprite* own = targets.spriteOf(entity);
        Sprite sprite{.rect = frame.pose.rect, .sourceSize = frame.pose.sourceSize};
        if (own)
            sprite.pivot = own->pivot, sprite.size = own->size, sprite.flipX = own->flipX, sprite.flipY = own->flipY;
        sprite.pivot = frame.pose.pivot.value_or(sprite.pivot);
        return sprite;
    }

    /// Sets the flip of the entity's target, for a directional blend.
    void mirror(Entity entity, bool flipX) {
        const SpriteAnimator* animator = animators.find(entity);
        const auto [clip, frame] = frameOf(entity);
        if (animator && !animator->enabled) return;
        if (clip && targets.hasWriter()) return poseByWriter(entity, targets.pool.find(entity), *clip, frame, flipX);
        if (Sprite* sprite = targets.spriteOf(entity)) sprite->flipX = flipX;
        player.showFollowersOf(entity);
    }

    /// It goes by what the leader shows, so both take up a write of the game in the same update.
    void follow(Entity entity, Entity leader) override {
        const SpriteAnimator* led = player.isRig(leader) ? nullptr : animators.find(leader);
        const auto [name, frame] =
            led && !clipWasAssigned(*led) ? std::pair{led->clip, led->currentFrame} : playedBy(leader);
        void* const target = targets.pool.find(entity);
        const CompiledClip* clip = wardrobe_.own(costumeOf(entity), name);
        clip ? pose(entity, target, *clip, std::clamp(frame, 0, clip->lastFrame()))
             : targets.write(entity, target, {.blank = true});
    }

    void update() override {
        player.beginUpdate();
        channel.reserve(animators.size() / 8); // one-shots may begin to finish at any time
        indexed_ = false;

        // These have more to see to than their time: a root moves between changes of frame too.
        const auto wakeOwner = [this](Entity entity, const auto& /*component*/) { wake(entity); };
        player.roots.motions.each(wakeOwner);
        player.stops.each(wakeOwner);
        player.followers.all.each(wakeOwner);
        for (const Entity entity : player.directed) wake(entity);
        worn_.each([this](Entity entity, const WornClip& worn) {
            const Costume* costume = wardrobe_.costumes.find(entity);
            if (!costume || worn.hint != wardrobe_.stamp(costume->name)) wake(entity);
        });

        due_.resize(blockSize + lookAhead);
        for (std::size_t first = 0, count = animators.size(); first < count; first += blockSize) stepBlock(first);
    }

private:
    /// An animator that needs more than its time counted.
    struct Due {
        SpriteAnimator* animator;
        void* target;
        Entity entity;
    };

    Channel& notices() override { return channel; }

    KINEO_DETAIL_INLINE void wake(Entity entity) {
        if (SpriteAnimator* animator = animators.find(entity)) animator->internal.due = 0;
    }

    /// Whether `currentFrame` is right, with no write of the game to take up.
    KINEO_DETAIL_INLINE static bool steady(Entity entity, const SpriteAnimator& animator) {
        return animator.internal.fingerprint == fingerprintOf(animator, entity) &&
               !animator.internal.has(FrameClock::Loose);
    }

    KINEO_DETAIL_INLINE bool dressed(Entity entity) const {
        return wardrobe_.costumes.find(entity) || worn_.find(entity);
    }

    KINEO_DETAIL_INLINE Name costumeOf(Entity entity) const {
        const Costume* costume = wardrobe_.costumes.find(entity);
        return costume ? costume->name : Name{};
    }

    /// The name of the clip that the animator counts its frames in.
    KINEO_DETAIL_INLINE Name countedIn(Entity entity, const SpriteAnimator& animator) const {
        const WornClip* worn = worn_.find(entity);
        return worn ? worn->clip : animator.clip;
    }

    const CompiledClip* find(Entity entity, Name clip) const override {
        return wardrobe_.find(costumeOf(entity), clip);
    }

    /// Returns whether the entity has changed to the clip of another costume.
    KINEO_DETAIL_INLINE bool load(Entity entity, const SpriteAnimator& animator, Seat& seat) const {
        const Clip *counted = clipNamed(countedIn(entity, animator)),
                   *clip = dressed(entity) ? find(entity, animator.clip) : counted;
        readSeat(animator, clip, counted ? counted : clip, seat);
        return clip != counted;
    }

    /// The name of the clip that an entity of either kind plays, and the number of its frame.
    KINEO_DETAIL_NOINLINE std::pair<Name, int> playedBy(Entity leader) const {
        Seat seat;
        player.kindOf(leader).read(leader, seat);
        return {seat.clip, seat.asset ? seat.frame() : 0};
    }

    KINEO_DETAIL_NOINLINE std::pair<const CompiledClip*, int> anyFrameOf(Entity entity) const {
        if (const Entity leader = player.followers.leaderOf(entity); leader != Entity{}) {
            const auto [name, frame] = playedBy(leader);
            const CompiledClip* clip = wardrobe_.own(costumeOf(entity), name);
            return {clip, clip ? smaller(frame, clip->lastFrame()) : 0};
        }
        Seat seat;
        read(entity, seat);
        return {static_cast<const CompiledClip*>(seat.asset), seat.asset ? seat.frame() : 0};
    }

    void reset(Entity entity) override { player.rewind(entity, *this); }

    void advance(ClipRun& run, Time dt) override {
        SpriteAnimator* animator = animators.findNear(run.entity, guess);
        if (!animator) return;
        Seat seat;
        const bool changed = load(run.entity, *animator, seat);
        if (seat.rewritten && player.driver) player.driver->wake(run.entity);
        if (seat.enabled && !player.follows(run.entity) && run.baseRuns(seat, dt))
            run.play(seat, dt, {}, {.path = static_cast<const CompiledClip*>(seat.asset)});
        show(run.entity, *animator, seat, changed || seat.rewritten || needsPose(*animator, run.entity));
    }

    /// Notes which clip the animator is about to count in.
    KINEO_DETAIL_NOINLINE void wear(Entity entity, const Seat& seat) {
        const Costume* costume = wardrobe_.costumes.find(entity);
        const Name clip = seat.asset ? seat.asset->name : seat.clip;
        if (std::exchange(worn_.obtain(entity).clip, clip) != clip) indexed_ = false;
        costume ? void(worn_.find(entity)->hint = wardrobe_.stamp(costume->name)) : worn_.remove(entity);
    }

    /// Stores a seat, and poses if `unposed` or if the frame has changed.
    KINEO_DETAIL_INLINE void show(Entity entity, SpriteAnimator& animator, const Seat& seat, bool unposed) {
        const auto* clip = static_cast<const CompiledClip*>(seat.asset);
        const int frame = clip ? seat.frame() : 0;
        const bool follows = player.follows(entity); // it stays unposed, and so due, until it stops that
        unposed = unposed || follows || frame != animator.currentFrame || animator.internal.has(FrameClock::Loose);
        void* const target =
            unposed && clip && seat.enabled && !follows ? targets.pool.findNear(entity, guess) : nullptr;
        if (dressed(entity)) wear(entity, seat);
        if (seat.clip != animator.clip || seat.rewritten) indexed_ = false;
        writeSeat(animator, entity, seat, unposed && !target);
        if (target) pose(entity, target, *clip, frame);
        if (!clip && seat.enabled && !follows) clips.reportUnknown(entity, seat.clip);
        if (!isFinite(seat.pace())) context.reportOnce(entity, "SpriteAnimator: speed is NaN or infinite");
    }

    KINEO_DETAIL_INLINE void pose(Entity entity, void* target, const CompiledClip& clip, int frame) {
        if (targets.hasWriter()) return poseByWriter(entity, target, clip, frame);
        targets.write(entity, target, clip.frame(frame).pose);
    }

    /// A game's writer cannot tell its target's own pivot from that of the last frame, so within a clip that has pivots
    /// it gets the centre for a frame that has none.
    KINEO_DETAIL_NOINLINE void poseByWriter(Entity entity, void* target, const CompiledClip& clip, int frame,
                                            std::optional<bool> flipX = {}) {
        FramePose shown = clip.frame(frame).pose;
        if (clip.hasPivot && !shown.pivot) shown.pivot = Sprite{}.pivot;
        shown.flipX = flipX;
        targets.write(entity, target, shown);
    }

    /// The part of a span that the first tier counts, as it is added to a clock's word.
    static std::uint64_t countable(Time span) {
        return span.units() <= longestCountedSpan ? static_cast<std::uint64_t>(span.units()) << 16 : 0;
    }

    KINEO_DETAIL_NOINLINE void stepBlock(std::size_t first) {
        const TimeSpans& spans = context.spans;
        const Due* end =
            spans.uniform() && spans.usual().units() <= longestCountedSpan
                ? findDue(first, [units = countable(spans.usual())](SpriteAnimator&, Entity) { return units; })
                : findDue(first, [&spans](SpriteAnimator& animator, Entity entity) {
                      const Time span = spans.of(entity);
                      if (span.units() > longestCountedSpan) [[unlikely]]
                          animator.internal.due = 0;
                      return countable(span);
                  });
        for (const Due* due = due_.data(); (due = stepFrames(due, end)) != end; ++due) {
            // The third tier first takes back what the first has counted.
            const Time span = spans.of(due->entity);
            due->animator->internal.word -= due->animator->internal.rate * countable(span);
            guess = first + static_cast<std::size_t>(due->animator - block_);
            player.step(due->entity, *this, span);
        }
    }

    /// Runs the first tier on a block, and returns the end of those that it has listed in `due_`.
    KINEO_DETAIL_NOINLINE const Due* findDue(std::size_t first, auto unitsOf) {
        const auto block = animators.block(first);
        const AnyPool& shown = targets.pool;
        block_ = block.values;
        // Pools that were filled together share their order.
        const Block<void> twins = first < shown.size() && !shown.foreign() ? shown.block(first) : Block<void>{};
        const std::size_t stride = shown.stride;
        Due* end = due_.data();
        scanAndPick(
            block.values, block.size,
            [&, next = block.entities](SpriteAnimator& animator) mutable {
                FrameClock& clock = animator.internal;
                const Entity entity = *next++;
                if (clock.fingerprint != fingerprintOf(animator, entity)) [[unlikely]]
                    clock.due = 0;
                clock.word += clock.rate * unitsOf(animator, entity);
                return clock.timer() >= clock.due;
            },
            [&](std::size_t i) {
                const Entity entity = block.entities[i];
                const bool beside = i < twins.size && twins.entities[i] == entity;
                *end++ = {&block.values[i], beside ? static_cast<char*>(twins.values) + i * stride : shown.find(entity),
                          entity};
            });
        return end;
    }

    /// Runs the second tier from `due` on, and returns the first that needs the third.
    KINEO_DETAIL_NOINLINE const Due* stepFrames(const Due* due, const Due* end) {
        const bool direct = targets.type.key == 0 && !targets.hasWriter();
        const bool anyWorn = !worn_.empty();
        const Catalog& catalog = clips.catalog();
        for (; due != end; ++due) {
            prefetchBytes(due[lookAhead].target, offsetof(Sprite, offset));
            SpriteAnimator& animator = *due->animator;
            FrameClock& clock = animator.internal;
            const auto* clip = static_cast<const CompiledClip*>(
                catalog[anyWorn ? countedIn(due->entity, animator) : animator.clip].asset.get());
            if (!clip || !due->target || static_cast<std::size_t>(animator.currentFrame) >= clip->frames.size()) break;
            const CompiledFrame& frame = clip->frame(animator.currentFrame);
            const std::uint64_t word = clock.word - (std::uint64_t{frame.length} << 32);
            if (clock.due != frame.length || clock.has(Backward | Traced) || word >> 32 >= frame.nextLength) break;
            if (frame.last) {
                if (!clock.has(FrameClock::WrapsFreely)) break;
                channel.push({due->entity, ClipNotices::Lap, 0, animator.clip});
            }
            clock.word = word & ~std::uint64_t{Unplayed | Placed};
            clock.due = frame.nextLength;
            animator.currentFrame = frame.next;
            const CompiledFrame& next = clip->frame(frame.next);
            if (direct && clip->plain && !next.hasEvents) [[likely]] {
                static_cast<Sprite*>(due->target)->texture = next.pose.texture;
                static_cast<Sprite*>(due->target)->rect = next.pose.rect;
            } else if (direct && !clip->hasPivot && !next.hasEvents) {
                writeFrame(*static_cast<Sprite*>(due->target), next.pose);
            } else {
                enterFrame(*due, *clip, frame.next);
            }
        }
        return due;
    }

    /// It is kept out of the second tier's loop, which then has registers for all that it needs.
    KINEO_DETAIL_NOINLINE void enterFrame(const Due& due, const CompiledClip& clip, int frame) {
        pose(due.entity, due.target, clip, frame);
        if (!clip.frame(frame).hasEvents) return;
        for (const Cue& cue : clip.cues.on({.from = clip.startOf(frame), .to = clip.startOf(frame), .opens = true}))
            channel.push({due.entity, ClipNotices::Event, 0, due.animator->clip, cue.data});
    }

    /// Carries the animators of changed clips over. They are found through an index, which serves a whole batch of
    /// registrations, so that its time grows with the clips plus the entities, and not with their product.
    void migrate(const Catalog& before) {
        if (!std::exchange(indexed_, true) || byClip_.size() != animators.size()) {
            byClip_.clear();
            animators.each([this](Entity entity, const SpriteAnimator& animator) {
                byClip_.push_back({countedIn(entity, animator), entity});
            });
            std::ranges::sort(byClip_);
        }
        before.each([this](const Catalog::Entry& old) {
            const auto* was = static_cast<const CompiledClip*>(old.asset.get());
            if (was == clipNamed(old.name)) return;
            for (auto user = std::ranges::lower_bound(byClip_, std::pair{old.name, Entity{}});
                 user != byClip_.end() && user->first == old.name; ++user) {
                SpriteAnimator* animator = animators.find(user->second);
                if (!animator || countedIn(user->second, *animator) != old.name || clipWasAssigned(*animator)) continue;
                if (was) loosen(*animator, *was);
                animator->internal.set(FrameClock::Unposed);
                animator->internal.due = animator->internal.rate = 0;
                Seat seat;
                load(user->second, *animator, seat);
                if (seat.asset) show(user->second, *animator, seat, true);
            }
        });
    }

    /// Gives the animator its time from the start of `clip`, which needs no clip to be understood.
    static void loosen(SpriteAnimator& animator, const Clip& clip) {
        Seat seat;
        loadSeat(animator, &clip, seat);
        seat.asset = nullptr;
        setTimeOf(animator, seat, animator.internal.word & FrameClock::Unposed);
    }

    void prepareFile(SavedState& saved) override {
        SavedPool<SpriteAnimator>& all = saved.pool<SpriteAnimator>(targets.type.key);
        for (const Entity* owner = all.owners.data(); SpriteAnimator & animator : all.values) {
            const CompiledClip* clip = clipNamed(countedIn(*owner++, animator));
            if (clip && !clipWasAssigned(animator)) loosen(animator, *clip);
        }
    }

    /// An animator from a file gets its frame back. The rest waits for the next update, as it did at the save.
    void restored() override {
        indexed_ = false;
        if (!context.loadingFile) return;
        animators.each([this](Entity entity, SpriteAnimator& animator) {
            const CompiledClip* clip = clipNamed(countedIn(entity, animator));
            if (!clip || clipWasAssigned(animator)) return;
            Seat seat;
            loadSeat(animator, clip, seat);
            fit(seat, seat.course());
            setTimeOf(animator, seat, animator.internal.word & FrameClock::Unposed);
        });
    }

    std::optional<Socket> findSocket(Entity entity, Name name, const Affine& /*toWorld*/) const override {
        const auto [clip, frame] = frameOf(entity);
        const auto* point = clip ? clip->find(frame, name, true) : nullptr;
        if (!point) return std::nullopt;
        const Vec2 at{point->rect.left, point->rect.top};
        return Socket{socketOnFrame(spriteShowing(entity, clip->frame(frame)), at, point->direction), false,
                      point->zIndex};
    }

    void listSockets(Texts& names) const override {
        clips.catalog().each([&](const Catalog::Entry& entry) {
            for (const SpriteAnimFrame& frame : clipNamed(entry.name)->source.frames) {
                for (const FramePoint& point : frame.points) names.push_back(point.name);
            }
        });
    }

    Wardrobe<>& wardrobe_ = context.share<Wardrobe<>>();
    const Components<WornClip> worn_;
    std::vector<Due> due_;                        ///< Of one block, with room to look ahead.
    SpriteAnimator* block_ = nullptr;             ///< The start of that block.
    std::vector<std::pair<Name, Entity>> byClip_; ///< Sorted.
    bool indexed_ = false;                        ///< Nothing has put that out of date.
};

} // namespace kineo::detail
