// A game that loads and unloads levels for ever.
#include "io/files.hpp"
#include "support/heap.hpp"
#include "support/world.hpp"

#include <kineo/skeleton.hpp>

#include <set>

namespace kineo::test {
namespace {

struct NamedTextures : std::set<std::string> {
    void load(const std::vector<TextureSource>& sources) {
        for (const TextureSource& source : sources) insert(source.name);
    }
    void remove(const std::string& name) { erase(name); }
};

/// Loads a level in which every name is new, plays it, and unloads it.
void playLevel(World& game, io::Watcher& watcher, NamedTextures& textures, Snapshot& saved, int number) {
    const std::string level = "levels/" + std::to_string(10'000 + number) + '/';
    const io::LoadOptions options = files::inArchive(
        {{level + "bat.esanimator", files::controllerOf({"fly.esanim"})}, {level + "fly.esanim", files::cellsOf(2)}},
        {.prefix = level});
    const RigPicture art{level + "art", RigImage{level + "crab.png", {0, 0, 8, 8}}};
    const io::RigSet rigs{{{.name = level + "crab",
                            .bones = {{level + "shell"}},
                            .slots = {{"body", level + "shell"}},
                            .skins = {{"plain", {{"body", {art}}}}},
                            .clips = {{level + "idle", 1s}}}},
                          {{level + "crab.png"}}};
    const io::ClipSet clips{{rowClip(level + "torch", 4, 10ms)}, {{"sheet.png"}}};
    REQUIRE((watcher.watch(level + "bat.esanimator", options) && io::registerAssets(game.anim, rigs, textures) &&
             io::registerAssets(game.anim, clips, textures)));
    game.anim.timelines.registerTimeline(level + "intro", {1s, {}, {MarkerTrack{.markers = {{0s, level + "go"}}}}});
    game.anim.machines.registerMachine(level + "boss", {level + "calm", {{level + "calm"}}});
    const TestEntity cast[] = {
        game.spawn(Animator{.controller = level + "bat"}), game.spawn(SpriteAnimator{.clip = level + "torch"}),
        game.spawn(Skeleton{.rig = level + "crab", .clip = level + "idle"}, StateMachineAgent{.fsm = level + "boss"}),
        game.spawn(TimelinePlayer{.timeline = level + "intro", .playing = true})};
    game.tick(2);
    game.anim.save(saved);
    for (const TestEntity entity : cast) game.registry.destroy(entity);
    watcher.unwatch(level + "bat.esanimator");
    io::unregisterAssets(game.anim, rigs, textures);
    io::unregisterAssets(game.anim, clips, textures);
    game.anim.timelines.unregisterTimeline(level + "intro");
    game.anim.machines.unregisterMachine(level + "boss");
}

TEST_CASE("A thousand levels leave memory flat") {
    World game;
    NamedTextures textures;
    io::Watcher watcher{game.anim, textures};
    Snapshot saved;
    std::size_t early = 0, late = 0;
    for (int number = 0; number < 1000; ++number) {
        playLevel(game, watcher, textures, saved, number);
        std::size_t& peak = number < 50 ? early : late;
        peak = std::max(peak, heapUse().bytesHeld);
    }
    CHECK((game.errors.empty() && textures.empty()));
    CHECK(late <= early + 1024);
}

} // namespace
} // namespace kineo::test
