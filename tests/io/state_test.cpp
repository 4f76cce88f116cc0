#include "files.hpp"
#include "saved_scene.hpp"

#if __has_include(<entt/entity/registry.hpp>)

#include <kineo/entt.hpp>
#endif

#include <kineo/io/detail/state/ids.hpp>

#include <nlohmann/json.hpp>

#include <array>
#include <csignal>
#include <limits>
#include <map>
#include <optional>
#include <set>

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif

namespace kineo::test::saved {
namespace {

using files::checkHolds;
using files::loaded;
using files::Names;
using Own = Scene<Registry>;

std::string keptFile(int version) {
    return KINEO_TESTS_DIR "/io/states/version" + std::to_string(version) + ".json";
}

/// Whether the two show the same, entity by entity. They may be of different registries.
template <class Left, class Right> bool looksAlike(Left& left, Right& right) {

    std::map<std::string, std::pair<Transform, Sprite>> one, other;
    left.registry.template view<Transform, Sprite>().each([&](auto entity, const Transform& place, const Sprite& art) {
        one[io::detail::StateIds::text(AnyEntity{entity})] = {place, art};
    });
    right.registry.template view<Transform, Sprite>().each([&](auto entity, const Transform& place, const Sprite& art) {
        other[io::detail::StateIds::text(AnyEntity{entity})] = {place, art};
    });
    return !one.empty() && one == other;
}

template <class Left, class Right> void checkPlaysAlike(Left& left, Right& right) {
    left.heard.clear();
    int differences = 0;
    for (int tick = 0; tick < 150; ++tick) {
        differences += looksAlike(left, right) ? 0 : 1;
        left.tick();
        right.tick();
    }
    CHECK(differences == 0);
    checkHolds(right.heard, "landed");
    CHECK(left.heard == right.heard);
    CHECK(right.errors.empty());
}

TEST_CASE("A loaded world has the checksum of the saved one, and plays alike") {
    Own first;
    first.play();
    REQUIRE(first.errors.empty());
    for (int round = 0; round < 25; ++round) {
        const io::SavedState saved = loaded(first.save());
        CHECK(saved.warnings.empty());
        Own second;
        second.spawn(SpriteAnimator{.clip = "idle"});
        CHECK(loaded(second.load(saved.text)).warnings.empty());
        CHECK(loaded(second.save()).text == saved.text);
        for (int tick = 0; tick < 7; ++tick) {
            REQUIRE(first.checksum() == second.checksum());
            first.tick();
            second.tick();
        }
        CHECK(first.spawn() == second.spawn());
    }
}

TEST_CASE("A state file describes the game by names and times") {
    Own scene;
    scene.play();
    const std::string text = loaded(scene.save()).text;
    for (const char* part : {R"("format":"kineo-state")", R"("version":2)", R"("clip":"walk with a limp")",
                             R"("state":"hurt")", R"({"name":"speed","value":1.25})", R"("clip":0.05)",
                             R"("rival":"5")", R"("mode":"add")", R"("game1.health")", R"("SpriteAnimator#2")"})
        checkHolds(text, part);
}

TEST_CASE("The kept file of version 1 plays on as it did in the release that wrote it") {
    Own first, second;
    first.play();
    AnimatorControllerDef cat = catController();
    cat.states[1].transitions[0].carryTime = false;
    second.anim.animators.registerController("cat", cat);
    CHECK(loaded(io::loadState<Own::Fighter>(second.anim, keptFile(1))).warnings.empty());
    CHECK(second.anim.animators.pendingTriggers(first.cat) == Names{"taunt"});
    second.tick(60);
    const Entity entities[] = {first.cat,   first.hat,     first.bird, first.director, first.actor,
                               first.guard, first.machine, first.menu, first.plain};
    const std::pair<float, int> placesAndCells[] = {{-0.50f, 0}, {3.50f, 0}, {113.85f, 0}, {0.00f, 0},  {0.00f, 3},
                                                    {60.00f, 0}, {0.00f, 0}, {50.00f, 0},  {100.00f, 0}};
    for (std::size_t place = 0; place < std::size(entities); ++place) {
        INFO("entity " << place);
        CHECK(second.anim.scene.world(entities[place]).x == Approx(placesAndCells[place].first).margin(0.01));
        CHECK(second.registry.get<Sprite>(entities[place]).rect.left / 32 == placesAndCells[place].second);
    }
    CHECK(second.errors.empty());
}

TEST_CASE("The kept file of each later version opens and plays on") {
    const int version = GENERATE(range(2, io::detail::stateVersion + 1));
    Own first, second;
    first.play();
    CHECK(loaded(io::loadState<Own::Fighter>(second.anim, keptFile(version))).warnings.empty());
    CHECK(second.anim.animators.currentState(first.cat) == "hurt");
    CHECK(second.anim.machines.getValue(first.guard, "a key that no asset has").number() == 12.5);
    CHECK(second.registry.get<Own::Fighter>(first.cat).rival == first.guard);
    checkPlaysAlike(first, second);
}

TEST_CASE("Write the kept file of a new version", "[.]") {
    Own scene;
    scene.play();
    REQUIRE(!std::filesystem::exists(keptFile(io::detail::stateVersion)));
    loaded(io::saveState<Own::Fighter>(scene.anim, keptFile(io::detail::stateVersion)));
}

#if __has_include(<entt/entity/registry.hpp>)
TEST_CASE("A state file opens on either registry") {
    Own own, ownAgain;
    Scene<entt::registry> other, otherAgain, twin;
    own.play();
    other.play();
    loaded(twin.load(loaded(other.save()).text));
    CHECK(twin.checksum() == other.checksum());
    CHECK(twin.registry.create() == other.registry.create());

    loaded(otherAgain.load(loaded(own.save()).text));
    checkPlaysAlike(own, otherAgain);

    const entt::entity far = other.registry.create(entt::entity{5000});
    other.registry.emplace<Transform>(far);
    other.registry.emplace<Sprite>(far);
    loaded(ownAgain.load(loaded(other.save()).text));
    CHECK(ownAgain.registry.size() == 11);
    checkPlaysAlike(other, ownAgain);
}

TEST_CASE("An id that EnTT cannot tell from a living one is loaded as none") {
    Own own;
    const Entity old = own.spawn();
    own.registry.destroy(old);
    for (int i = 1; i < 4095; ++i) own.registry.destroy(own.spawn());
    own.spawn(Own::Fighter{.rival = old});
    Scene<entt::registry> other;
    loaded(other.load(loaded(own.save()).text));
    CHECK(other.registry.get<Duelist<entt::entity>>(entt::entity{0}).rival == entt::entity{entt::null});
}
#endif

TEST_CASE("Changed assets are taken up as a hot reload does, with a warning for each thing that is gone") {
    const auto change = [](Own& scene) {
        scene.anim.sprites.registerClip(strip("walk with a limp", 4, 100ms));
        AnimatorControllerDef cat = catController();
        cat.parameters[1].name = "shielded";
        cat.parameters.insert(
            cat.parameters.begin(),
            {{"a", AnimatorParamType::Float, 7}, {"b"}, {"c"}, {"d"}, {"e", AnimatorParamType::Trigger}});
        cat.states[1].name = cat.states[0].transitions[0].to = "stunned";
        scene.anim.animators.registerController("cat", cat);
        scene.anim.timelines.registerTimeline("entrance", entrance(300ms));
        scene.anim.machines.registerMachine("sentry", sentry("alarmed"));
        scene.skeletons.registerRig(crane("sway"));
    };
    Own first, second;
    first.play();
    change(second);
    const Names warnings = loaded(second.load(loaded(first.save()).text)).warnings;
    CHECK(warnings ==
          Names{"in/save.json: controller 'cat': 'armed' is gone", "in/save.json: controller 'cat': 'hurt' is gone",
                "in/save.json: state machine 'sentry': 'alert' is gone", "in/save.json: rig 'crane': 'swing' is gone"});
    CHECK(second.registry.get<SpriteAnimator>(first.plain).currentFrame == 2); // 650 ms, wrapped into 400
    CHECK(second.registry.get<SpriteAnimator>(first.plain).frameTimer() == Time{50ms});
    CHECK(second.anim.animators.getFloat(first.cat, "speed") == 1.25f);
    CHECK(second.anim.animators.getFloat(first.cat, "a") == 7);
    CHECK(second.anim.animators.pendingTriggers(first.cat) == Names{"taunt"});

    change(first);
    for (int tick = 0; tick < 90; ++tick) {
        REQUIRE(first.checksum() == second.checksum());
        first.tick();
        second.tick();
    }
}

TEST_CASE("Assets may be registered after the load, and in another folder") {
    Own first, late{false}, moved{false};
    first.play();
    const std::string text = loaded(first.save()).text;
    const Names warnings = loaded(late.load(text)).warnings;
    REQUIRE(warnings.size() == 8);
    checkHolds(warnings[0], "clip 'hurt': it is not registered");
    Own again;
    loaded(again.load(loaded(late.save()).text));
    CHECK(again.checksum() == first.checksum());
    late.registerAssets();
    CHECK(late.checksum() == first.checksum());

    moved.anim.sprites.registerClip(strip("other", 1, 1s, "/opt/game/art/copy"));
    moved.registerAssets("/opt/game/art/");
    CHECK(loaded(moved.load(text)).warnings.empty());
    CHECK(moved.checksum() == first.checksum());
    CHECK(moved.registry.get<Sprite>(first.cat).texture == Name{"/opt/game/art/cat/sheet.png"});
}

TEST_CASE("What is left of a removed animator is saved too") {
    Own first, second;
    first.play();
    first.registry.remove<Animator>(first.bird);
    first.registry.remove<Animator>(first.cat);
    first.registry.get<SpriteAnimator>(first.plain).clip = "hurt";
    loaded(second.load(loaded(first.save()).text));
    for (int tick = 0; tick < 2; ++tick, first.tick(), second.tick()) CHECK(first.checksum() == second.checksum());
}

enum class Mood : std::int8_t { Sulky = -3, Glad = 9 };

struct Counts {
    std::int32_t wins = 0, losses = 0;
    bool operator==(const Counts&) const = default;
};

struct Pack {
    std::string note;
    std::vector<std::optional<Entity>> friends;
    std::map<std::string, float> prices;
    std::set<int> keys;
    std::vector<bool> doors;
    std::array<float, 8> odd{};
    int grid[2][2]{};
    std::array<int, 2> pair{};
    Mood mood = Mood::Glad;
    std::optional<int> luck = 4;
    std::uint64_t seed = 0;
    std::int64_t debt = 0;
    double exact = 0;
    std::array<Time, 4> times{};
    Name title;
    Counts counts;
};

void visitFields(const Pack& pack, auto& field) {
    field("note", pack.note);
    field("friends", pack.friends);
    field("prices", pack.prices);
    field("keys", pack.keys);
    field("doors", pack.doors);
    field("odd", pack.odd);
    field("grid", pack.grid);
    for (const int& each : pack.pair) field("twice", each);
    field("mood", pack.mood);
    field("luck", pack.luck);
    field("seed", pack.seed);
    field("debt", pack.debt);
    field("exact", pack.exact);
    field("times", pack.times);
    field("a \"title\"\n", pack.title);
    field("counts", pack.counts);
}

struct Asleep {};

TEST_CASE("Every kind of field comes back with the same bits, also through another JSON tool") {
    using Floats = std::numeric_limits<float>;
    Own first;
    const Entity owner = first.spawn(Asleep{}, Counts{3, -4});
    Pack& pack = first.registry.emplace<Pack>(owner);
    pack = {GENERATE(as<std::string>{}, "\"h\xc3\xa9\"\\\n", "no \xff UTF-8", std::string(2, '\0')),
            {owner, std::nullopt, Entity{}},
            {{"fish", 0.1f}, {"milk", 1e30f}},
            {5, -5},
            {true, false, true},
            {-0.f, Floats::quiet_NaN(), -Floats::infinity(), Floats::denorm_min(), (Floats::max)(), 7.038531e-26f,
             16'777'218.f, 1.0000001e-12f},
            {{1, 0}, {0, 0}},
            {6, 7},
            Mood::Sulky,
            std::nullopt,
            UINT64_MAX,
            INT64_MIN,
            0.1 + 0.2,
            {Time::fromUnits(-1), Time::fromUnits(INT64_MAX), Time{Floats::quiet_NaN()},
             Time::fromUnits((std::int64_t{1} << 46) - 1)},
            "<8000000000000001>",
            {1, 2}};
    const io::SavedState saved = loaded(io::serializeState<Pack, Asleep, Counts>(first.anim));
    CHECK(saved.warnings.empty());
    for (const std::string& text : {saved.text, "\xef\xbb\xbf" + nlohmann::json::parse(saved.text).dump(4)}) {
        Own second;
        CHECK(loaded(io::restoreState<Pack, Asleep, Counts>(second.anim, text)).warnings.empty());
        CHECK((first.anim.checksum<Pack, Asleep, Counts>() == second.anim.checksum<Pack, Asleep, Counts>()));
        CHECK(std::signbit(second.registry.get<Pack>(owner).odd[0]));
        CHECK(second.registry.get<Pack>(owner).note == pack.note);
        CHECK(second.registry.get<Counts>(owner) == Counts{3, -4});
    }
}

TEST_CASE("Any float and any time comes back exactly") {
    Own first, second;
    std::mt19937_64 random{5};
    std::vector<float> floats;
    std::vector<Time> times;
    for (int i = 0; i < 5000; ++i) {
        floats.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(random())));
        times.push_back(Time::fromUnits(static_cast<std::int64_t>(random()) >> (17 + i % 46)));
    }
    first.spawn(floats, times);
    using Floats = decltype(floats);
    using Times = decltype(times);
    loaded(io::restoreState<Floats, Times>(second.anim, loaded(io::serializeState<Floats, Times>(first.anim)).text));
    CHECK((first.anim.checksum<Floats, Times>() == second.anim.checksum<Floats, Times>()));
}

struct LaterDuelist {
    int shield = 3;
    float health = 1;
    int score = 0;
};

void visitFields(const LaterDuelist& duelist, auto& field) {
    field("shield", duelist.shield);
    field("health", duelist.health);
}

TEST_CASE("The fields of the game's components are matched by label") {
    Own first, later, bare;
    first.play();
    const std::string text = loaded(first.save()).text;
    later.spawn(Counts{});
    const Names warnings = loaded(io::restoreState<LaterDuelist, Counts>(later.anim, text)).warnings;
    REQUIRE(warnings.size() >= 3);
    CHECK(std::ranges::count(warnings, "<memory>: game1.score: there is no such field, so it is left out") == 1);
    CHECK(later.registry.get<LaterDuelist>(first.cat).shield == 3);
    CHECK(later.registry.get<LaterDuelist>(first.guard).health == 70);
    later.tick(120);
    CHECK(later.registry.get<LaterDuelist>(first.cat).health == 10); // the tween has found its member again
    CHECK(later.registry.get<LaterDuelist>(first.cat).score == 0);

    checkHolds(loaded(io::restoreState(bare.anim, text)).warnings.back(), "game1: it is left out");
}

struct Computed {
    int raw = 2;
    std::string_view view = "default";
    std::shared_ptr<const int> shared = std::make_shared<const int>(1);
};

void visitFields(const Computed& computed, auto& field) {
    field("doubled", computed.raw * 2);
    field("view", computed.view);
    field("shared", *computed.shared);
}

/// A target of frames that a file cannot hold.
struct Canvas {
    float left = 0;
};

TEST_CASE("What a game's types keep from being written is named, with what to do") {
    Own first, second;
    const Entity owner = first.spawn(Computed{5, "other"}, Canvas{8});
    for (Own* scene : {&first, &second})
        scene->anim.addLayer<Canvas>(
            [](Canvas& canvas, const FramePose& pose) { canvas.left = static_cast<float>(pose.rect.left); });
    checkHolds(io::serializeState<Computed>(first.anim).error().message, "Canvas: it cannot be saved");
    const io::SavedState saved = loaded(io::serializeState<Computed>(first.anim, {.dropUnsaveable = true}));
    REQUIRE(saved.warnings.size() == 4);
    checkHolds(saved.warnings[0], "Canvas: it cannot be saved; give it a visitFields");
    checkHolds(saved.warnings[1],
               "game1.doubled: it cannot be saved, since visitFields passes a value that is no member");
    checkHolds(saved.warnings[2], "game1.view: it cannot be saved, since its type cannot be read back");
    checkHolds(saved.warnings[3], "game1.shared: it cannot be saved");

    REQUIRE(second.spawn(Canvas{3}) == owner);
    loaded(io::restoreState<Computed>(second.anim, saved.text));
    CHECK(second.registry.get<Computed>(owner).raw == 2);
    CHECK(second.registry.get<Canvas>(owner).left == 3);
}

TEST_CASE("A layer or skeletons that the loading world lacks give a warning") {
    Own first;
    first.play();
    Registry registry;
    Systems anim{registry};
    const Names warnings = loaded(io::restoreState<Own::Fighter>(anim, loaded(first.save()).text)).warnings;
    for (const char* section : {"Skeleton", "Target", "SpriteAnimator#2"}) {
        const std::string start = "<memory>: " + std::string{section} + ": it is left out";
        CHECK(std::any_of(warnings.begin(), warnings.end(),
                          [&](const std::string& each) { return each.starts_with(start); }));
    }
}

TEST_CASE("A subscription does not outlive its entity to reach one that gets its id after a load") {
    Own scene;
    const std::string text = loaded(scene.save()).text;
    const Entity later = scene.spawn();
    int heard = 0;
    scene.anim.sprites.onEvent(later, [&](const SpriteAnimEvent&) { ++heard; });
    scene.registry.destroy(later);
    loaded(scene.load(text));
    REQUIRE(scene.spawn(SpriteAnimator{.clip = "idle"}) == later);
    scene.tick();
    CHECK(scene.heard == "step ");
    CHECK(heard == 0);
}

TEST_CASE("A handler can neither save nor load") {
    Own scene;
    scene.play();
    const std::string text = loaded(scene.save()).text;
    Names errors;
    scene.anim.tweens.onNotice([&](Name, Entity) {
        errors = {scene.save().error().message, scene.load(text).error().message};
    });
    scene.tick(60);
    REQUIRE(errors.size() == 2);
    for (const std::string& error : errors) checkHolds(error, "from inside a handler");
}

TEST_CASE("A save to a path replaces the old file whole, or leaves it") {
    const files::Scratch folder{{{"slot.json", "old"}}};
    Own first, second;
    first.play();
    const io::SavedState saved = loaded(io::saveState<Own::Fighter>(first.anim, folder / "slot.json"));
    CHECK(files::bytesOf(folder / "slot.json") == saved.text);
    loaded(io::loadState<Own::Fighter>(second.anim, folder / "slot.json"));
    CHECK(second.checksum() == first.checksum());
    checkHolds(io::saveState<Own::Fighter>(first.anim, folder / "none/slot.json").error().message,
               "none/slot.json: cannot save it");
    checkHolds(io::loadState(first.anim, folder / "other.json").error().message, "other.json: there is no such file");

#ifdef RLIMIT_FSIZE // as a full disk would, the limit stops the write half way
    first.tick();
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit small{1000, limit.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const Result<io::SavedState> failed = io::saveState<Own::Fighter>(first.anim, folder / "slot.json");
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, handler);
    checkHolds(failed.error().message, "cannot save it");
    CHECK(files::bytesOf(folder / "slot.json") == saved.text);
    CHECK(std::distance(std::filesystem::directory_iterator{folder / ""}, {}) == 1);
#endif
}

} // namespace
} // namespace kineo::test::saved
