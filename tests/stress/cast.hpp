// Eight actors that all the systems share. All that a match changes is in components, so it can be rewound.
#pragma once

#include "../support/components.hpp"

#include "digest.hpp"
#include "rig.hpp"

#include <array>
#include <functional>

namespace kineo::test::arena {

struct Weapon : Sprite {};

struct Gauge {
    std::int32_t level = 0;
};

void visitFields(const Gauge& gauge, auto& field) {
    field("level", gauge.level);
}

/// The game's own state.
struct Roster {
    std::array<TestEntity, actorCount> actors{};
    std::array<TweenId, actorCount> tweens{};
    std::array<TweenId, actorCount> kept{}; ///< Those that may never end by themselves.
    std::uint64_t heard = 0;                ///< A hash of all that handlers were told.
};

void visitFields(const Roster& roster, auto& field) {
    field("actors", roster.actors);
    field("tweens", roster.tweens);
    field("kept", roster.kept);
    field("heard", roster.heard);
}

/// What handlers, factories and curves throw.
struct Thrown {};

/// The registry and its systems, as the operations see them.
class Cast {
public:
    TestRegistry registry;
    BasicSystems<TestRegistry> anim{registry};
    BasicSkeletonSystem<TestRegistry>& skeletons = addSkeletons(anim);
    const TestEntity stage = registry.create(); ///< It holds the `Roster`, and is no actor.
    const unsigned features;

    /// Runs in one handler call out of a few, with dice that depend on all that was heard.
    std::function<void(Dice&)> react;
    std::string* log = nullptr; ///< If set, gets a line for each call, with what was heard as "slot:event".
    int depth = 0;              ///< How many reactions are under way.
    bool thrown = false;        ///< Whether an exception is on its way to the game.

    explicit Cast(unsigned chosen) : features{chosen} {}

    bool uses(Feature feature) const { return (features & feature) != 0; }
    Roster& roster() { return registry.get<Roster>(stage); }
    TestEntity actor(std::size_t slot) { return roster().actors[slot]; }

    template <class T> void put(TestEntity entity, const T& component) {
        kineo::test::put(registry, entity, component);
    }
    template <class T> T* find(TestEntity entity) { return kineo::test::find<T>(registry, entity); }
    template <class T> void remove(TestEntity entity) { registry.remove<T>(entity); }

    void write(const std::string& line) const {
        if (log) *log += '\n' + std::string(2 * static_cast<std::size_t>(depth), ' ') + line + ". ";
    }

    void throwIf(bool condition) {
        if (!condition) return;
        if (log) *log += "(throws) ";
        thrown = true;
        throw Thrown{};
    }

    /// Adds to what was heard. In a sliceable match the order does not count.
    std::uint64_t note(const auto&... news) {
        Digest digest{uses(Sliceable) ? 1 : roster().heard};
        digest.add(news...);
        return roster().heard = digest.value + (uses(Sliceable) ? roster().heard : 0);
    }

    /// The body of every handler.
    void hear(std::string_view what, TestEntity entity) {
        const auto slot = std::ranges::find(roster().actors, entity) - roster().actors.begin();
        const std::uint64_t heard = note(what, slot);
        if (log) *log += std::to_string(slot) + ':' + std::string{what} + ' ';
        if (heard % 8 == 0 && depth <= 2 && react && !uses(NoReactions)) {
            const Deeper deeper{depth};
            Dice dice{heard};
            react(dice);
        }
        throwIf(uses(HandlersThrow) && heard % 7 == 0);
    }

    /// Puts a new actor in a slot, and destroys the old one.
    void respawn(std::size_t slot, int roll) {
        if (actor(slot) != stage && registry.valid(actor(slot))) registry.destroy(actor(slot));
        const TestEntity made = roster().actors[slot] = registry.create();
        const bool decides = !uses(Sliceable);
        registry.emplace<Transform>(made);
        registry.emplace<Sprite>(made);
        registry.emplace<Camera>(made);
        registry.emplace<Gauge>(made);
        registry.emplace<Weapon>(made);
        put(made, SpriteAnimator{.clip = clipNames[roll % 6]});
        put(made, TimelinePlayer{.timeline = timelineNames[roll % 3]});
        put(made, Animator{.controller = "fighter", .enabled = roll % 2 == 0 && decides});
        if (roll % 4 == 1 && uses(Scripts) && decides) put(made, StateMachineAgent{.fsm = "brain"});
        if (roll % 5 < 2) put(made, BasicAnimation<Weapon>{8, 8, 0, 0, 0.07f, 0, 5, true, roll % 5 == 0 || !decides});
        if (roll % 5 == 2 && decides) put(made, BasicAnimator<Weapon>{.controller = "fighter"});
        if (uses(Rigs) && roll % 3 == 0) put(made, Skeleton{.rig = "archer", .clip = "walk"});
        if (uses(HalfSpeed) && slot % 2 == 1) put(made, TimeScale{.scale = 2, .group = "quarter"});
        anim.timelines.bind(made, "child", made);
        if (uses(Sliceable) && slot % 4 == 1) anim.timelines.bind(made, "slider", made);
        if (!uses(NoClosures))
            anim.sprites.onEvent(made, [this, made](const SpriteAnimEvent& event) { hear(event.data, made); });
    }

    /// Replaces the actors that went with their parents.
    void revive() {
        for (std::size_t slot = 0; slot < actorCount; ++slot) {
            if (!registry.valid(actor(slot))) respawn(slot, static_cast<int>(slot));
        }
    }

private:
    struct Deeper {
        explicit Deeper(int& count) : depth{++count} {}
        ~Deeper() { --depth; }
        int& depth;
    };
};

} // namespace kineo::test::arena
