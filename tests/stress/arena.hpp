// A small world, and a random operation on it for every feature.
#pragma once

#include "composing_operations.hpp"
#include "crowd_operations.hpp"
#include "rig_operations.hpp"

#include <kineo/render.hpp>

namespace kineo::test::arena {

class Arena : public Cast {
public:
    std::size_t errors = 0;
    std::string complaint; ///< The first broken promise, if any.

    explicit Arena(unsigned chosen = Everything) : Cast{chosen} {
        anim.onError([this](const Error& error) {
            ++errors;
            if (log) write("  error: " + error.message);
            throwIf(uses(HandlersThrow) && updating_ && depth == 0);
        });
        anim.addLayer<Weapon>();
        anim.tweens.declare<Vec2, Gauge>();
        for (int kind = 0; kind < assetCount; ++kind) registerAsset(kind, 0);
        if (uses(HalfSpeed)) {
            anim.time.setScale(0.5f);
            anim.time.setScale("quarter", 0.25f);
        }
        registry.emplace<Roster>(stage).actors.fill(stage);
        for (std::size_t slot = 0; slot < actorCount; ++slot) respawn(slot, static_cast<int>(slot));
        react = [this](Dice& dice) { perform(Rolls::from(dice, features)); };
        listen();
    }

    static constexpr int assetCount = 11;

    /// Registers one asset, or a few related ones. Another `variant` is a hot reload, or now and then an unload.
    void registerAsset(int kind, int variant) {
        guarded([&] {
            if (uses(Crowds) && variant != 0 && (kind + variant) % 3 == 0) return unregisterAsset(kind);
            if (kind < 6) anim.sprites.registerClip(clip(kind, variant));
            if (kind < 4 && uses(Crowds)) anim.sprites.registerClip(impClip(kind, variant));
            if (kind >= 6 && kind < 9)
                anim.timelines.registerTimeline(timelineNames[kind - 6], timeline(kind - 6, variant, features));
            if (kind >= 6 && kind < 8)
                anim.timelines.registerTimeline(cutsceneNames[kind - 6], cutscene(kind - 6, variant));
            if (kind == 0 || kind == 5) skeletons.registerRig(rig(variant, features));
            if (kind == 9) anim.animators.registerController("fighter", controller(variant, features));
            if (kind == 10) anim.machines.registerMachine("brain", machine(variant));
        });
    }

    void complain(const std::string& what) {
        if (complaint.empty()) complaint = what;
    }

    void act(const Rolls& rolls) {
        guarded([&] { perform(rolls); });
    }
    void act(Dice& dice) { act(Rolls::from(dice, features)); }

    void update(Time dt) {
        if (log) write("update " + std::to_string(dt.units()));
        updating_ = true;
        guarded([&] { anim.update(uses(HalfSpeed) ? dt + dt : dt); });
        updating_ = false;
    }

    bool save(Snapshot& snapshot) { return anim.save<Roster, Gauge>(snapshot); }
    std::uint64_t checksum() const { return anim.checksum<Roster, Gauge>(); }

    /// A digest of what a game would draw, hear and collide now. It holds no entity or tween id.
    std::uint64_t outputs() {
        Digest digest{roster().heard};
        for (const TestEntity each : roster().actors) {
            if (registry.valid(each)) addOutputs(digest, each);
        }
        if (uses(Crowds)) addDrawOrder(digest);
        return digest.value;
    }

    /// Destroys the actors, and waits for an hour. Returns how many tweens are left, which should be none.
    std::size_t windDown() {
        react = nullptr;
        for (const char* group : groupNames) anim.time.setScale(group, 1);
        for (std::size_t slot = 0; slot < actorCount; ++slot) {
            anim.tweens.handle(roster().tweens[slot]).cancel();
            anim.tweens.handle(roster().kept[slot]).cancel();
            if (registry.valid(actor(slot))) registry.destroy(actor(slot));
        }
        for (int third = 0; third < 3; ++third) update(20min);
        return anim.tweens.size();
    }

private:
    void unregisterAsset(int kind) {
        if (kind < 6) anim.sprites.unregisterClip(kind == 1 ? "imp/walk" : clipNames[kind]);
        if (kind >= 6 && kind < 9) anim.timelines.unregisterTimeline(timelineNames[kind - 6]);
        if (kind == 5) skeletons.unregisterRig("archer");
        if (kind == 9) anim.animators.unregisterController("fighter");
        if (kind == 10) anim.machines.unregisterMachine("brain");
    }

    void listen() {
        anim.sprites.onEventGlobal([this](const SpriteAnimEvent& event, TestEntity who) { hear(event.name, who); });
        anim.sprites.onFinished([this](TestEntity who) { hear("finished", who); });
        anim.animators.onStateEnter([this](TestEntity who, const std::string& path) { hear(path, who); });
        anim.timelines.onEventGlobal([this](const TimelineEvent& event, TestEntity who) { hear(event.name, who); });
        anim.tweens.onNotice([this](Name, TestEntity who) { hear("arrived", who); });
        skeletons.onEventGlobal([this](const SkeletonEvent& event, TestEntity who) { hear(event.name, who); });
        skeletons.onFinished([this](TestEntity who, int) { hear("posed", who); });
        if (uses(Cutscenes)) {
            anim.sprites.onLap([this](TestEntity who) { hear("lap", who); });
            anim.animators.onStateExit([this](TestEntity who, const std::string&) { hear("left", who); });
            anim.timelines.onFinished([this](TestEntity who) { hear("curtain", who); });
        }
    }

    /// Makes a call as the game does, which catches what its own handlers throw.
    void guarded(const std::function<void()>& call) {
        try {
            call();
            if (thrown) complain("an exception was silenced");
        } catch (const Thrown&) {
            if (log) *log += "(caught) ";
        }
        thrown = false;
    }

    void perform(const Rolls& rolls) {
        if (log) write(rolls.text());
        revive();
        if (rolls.group == 0 && uses(Clips)) actOnClips(*this, rolls);
        if (rolls.group == 1 && uses(Scripts)) actOnScripts(*this, rolls);
        if (rolls.group == 2 && uses(Tweens)) startTween(*this, rolls);
        if (rolls.group == 3 && uses(Tweens)) actOnTweens(*this, rolls);
        if (rolls.group == 4 && uses(Scene)) actOnScene(*this, rolls);
        if (rolls.group == 5 && uses(Cutscenes)) actOnCutscenes(*this, rolls);
        if (rolls.group == 6 && uses(Composing)) actOnCompositions(*this, rolls);
        if (rolls.group == 7 && uses(Rigs)) actOnRigs(*this, rolls);
        if (rolls.group == 8 && uses(Crowds)) actOnCrowds(*this, rolls);
        if (rolls.group == 9 && uses(Lively)) actOnLivelyRigs(*this, rolls);
    }

    void addOutputs(Digest& digest, TestEntity entity) {
        const SpriteAnimator& clip = registry.get<SpriteAnimator>(entity);
        const TimelinePlayer& player = registry.get<TimelinePlayer>(entity);
        digest.add(registry.get<Transform>(entity), registry.get<Sprite>(entity), registry.get<Weapon>(entity),
                   registry.get<Camera>(entity).orthoSize, registry.get<Gauge>(entity).level, clip.currentFrame,
                   clip.playing, clip.finished, player.time().units(), player.playing, player.finished,
                   anim.sprites.box(entity, "hit"), anim.sprites.point(entity, "hand"));
        if (uses(Cutscenes)) digest.add(anim.sprites.time(entity).units());
        if (uses(Scene)) digest.add(anim.scene.world(entity), anim.scene.visible(entity), anim.time.scaleOf(entity));
        if (!find<Skeleton>(entity)) return;
        if (uses(Lively)) digest.add(skeletons.box(entity, "hurt"));
        skeletons.eachPart(entity, [&](const SkeletonPart& part) {
            digest.add(part.slot, part.color, part.texels[0]);
            for (const Vec2 vertex : part.vertices) digest.add(vertex);
        });
    }

    /// The materials split the scene into batches, so those tell the order.
    void addDrawOrder(Digest& digest) {
        list_.build(registry, DrawView{.cull = false}, [](Name) {
            return std::optional{TextureInfo{.size = {512, 64}}};
        });
        for (const DrawBatch& batch : list_.batches()) digest.add(batch.material.text(), batch.vertices.size());
    }

    DrawList list_;
    bool updating_ = false;
};

} // namespace kineo::test::arena
