// Whole frames on the examples' art, from input to vertices, each beside the same written by hand on EnTT.
#include "crowd.hpp"
#include "hand_frame.hpp"

#include "../../examples/topdown/cast.hpp"

namespace kineo::bench::frame {
namespace {

using namespace std::chrono_literals;
using crowd::tick;
using hand::view;

struct Stage {
    Registry registry;
    Systems anim{registry};
    DrawList list;
    test::Dice dice{3};

    Stage() {
        io::Watcher watcher{anim};
        for (const std::string file : {"props.json", "slime.esanim", "hero.esanimator"})
            if (!watcher.watch(KINEO_EXAMPLES_DIR "/platformer/art/" + file)) std::abort();
        if (!watcher.watch(KINEO_EXAMPLES_DIR "/topdown/art/hero.png",
                           {.prefix = "doll/", .grid = topdown::heroGrid()}))
            std::abort();
    }

    /// Half of these places are in view.
    Vec2 somewhere() { return {static_cast<float>(dice.below(3840)), static_cast<float>(dice.below(1080))}; }

    template <class... More> Entity make(Vec2 at, int zIndex, const More&... more) {
        const Entity entity = registry.create();
        registry.emplace<Transform>(entity).position = at.withZ();
        registry.emplace<Sprite>(entity).zIndex = zIndex;
        (registry.emplace<More>(entity, more), ...);
        return entity;
    }

    std::size_t draw() {
        list.build(registry, viewOf(registry, view), [](Name) {
            return std::optional{TextureInfo{.size = {1024, 1024}}};
        });
        std::size_t vertices = 0;
        for (const DrawBatch& batch : list.batches()) vertices += batch.vertices.size();
        return vertices;
    }

    hand::Clip byHand(Name clip, int texture) const { return hand::clipOf(*anim.sprites.getClip(clip), texture); }
};

/// The counter shows that both sides draw as much.
void measureFrames(benchmark::State& state, auto frame) {
    int ticks = 0;
    std::size_t vertices = 0;
    crowd::measure(state, [&] { vertices = frame(ticks++); });
    state.counters["vertices"] = static_cast<double>(vertices);
}

// The platformer. Of ten entities, two are heroes, two their swords, two slimes, two tiles, and two bobbing coins.

/// What a hero does, at a tick of its own cycle of four seconds. It ends where it began.
struct Intent {
    float speed, fall;
    bool grounded, attack;
};

Intent intentAt(int ticks) {
    const int phase = ticks % 240, half = phase % 120;
    return {half < 80 ? (phase < 120 ? 60.f : -60.f) : 0.f, static_cast<float>(half - 55), half < 40 || half > 70,
            half == 90};
}

void platformer(benchmark::State& state) {
    Stage stage;
    struct Duel {
        Entity hero, slime;
        int phase;
    };
    std::vector<Duel> duels;
    for (int made = 0; made < state.range(0); made += 5) {
        const Vec2 at = stage.somewhere();
        const Entity hero = stage.make(at, 3, Animator{.controller = "hero"});
        stage.make({}, -1, SpriteAnimator{.clip = "sword"}, Parent{hero, "hand"});
        duels.push_back({hero, stage.make(at + Vec2{80, 0}, 1, SpriteAnimator{.clip = "slime"}, RootMotion{}),
                         stage.dice.below(240)});
        stage.make(stage.somewhere(), -2, SpriteAnimator{.clip = "earth", .playing = false});
        stage.anim.tweens.to(stage.make(stage.somewhere(), 0, SpriteAnimator{.clip = "coin"}), TweenTarget::PositionY,
                             current, by(-4), 600ms, {.easing = EasingType::EaseInOutSine, .loop = LoopMode::Yoyo});
    }
    constexpr Name speed{"speed"}, fall{"fall"}, grounded{"grounded"}, attack{"attack"}, hit{"hit"}, hurt{"hurt"};
    measureFrames(state, [&](int ticks) {
        Systems& anim = stage.anim;
        for (const Duel& duel : duels) {
            const Intent intent = intentAt(ticks + duel.phase);
            anim.animators.setFloat(duel.hero, speed, std::abs(intent.speed));
            anim.animators.setFloat(duel.hero, fall, intent.fall);
            anim.animators.setBool(duel.hero, grounded, intent.grounded);
            if (intent.attack) anim.animators.setTrigger(duel.hero, attack);
            stage.registry.get<Transform>(duel.hero).position.x += intent.speed * tick;
            if (intent.speed != 0) stage.registry.get<Sprite>(duel.hero).flipX = intent.speed < 0;
            stage.registry.get<Sprite>(duel.slime).flipX = ticks % 240 >= 120;
            const std::optional<FloatRect> blade = anim.sprites.box(duel.hero, hit);
            const std::optional<FloatRect> body = blade ? anim.sprites.box(duel.slime, hurt) : std::nullopt;
            if (body && blade->overlaps(*body))
                stage.registry.get<Sprite>(anim.spawn("spark", Vec2{body->left, body->top})).zIndex = 5;
        }
        anim.update(tick);
        return stage.draw();
    });
}

void platformerByHand(benchmark::State& state) {
    struct Body {
        Vec2 at;
        int zIndex;
        bool flipX = false;
    };
    struct Hero {
        entt::entity slime;
        int phase;
    };
    struct Bob {
        float from, time;
    };
    struct Slime {};
    struct Spark {};

    Stage art;
    const auto heroClip = [&](const std::string& name) { return art.byHand("./" + name + ".esanim", 0); };
    const hand::Clip idle = heroClip("idle"), run = heroClip("run"), jump = heroClip("jump"), fall = heroClip("fall"),
                     lunge = heroClip("lunge"), slime = art.byHand("slime", 0), sword = art.byHand("sword", 1),
                     earth = art.byHand("earth", 1), coin = art.byHand("coin", 1);
    hand::Clip spark = art.byHand("spark", 1);
    spark.loop = false;
    entt::registry world;
    const auto make = [&](Vec2 at, int zIndex, const hand::Clip& clip) {
        const entt::entity entity = world.create();
        world.emplace<Body>(entity, Body{at, zIndex});
        world.emplace<hand::Player>(entity, hand::Player{.clip = &clip, .finished = &clip == &earth});
        return entity;
    };
    for (int made = 0; made < state.range(0); made += 5) {
        const Vec2 at = art.somewhere();
        const entt::entity hero = make(at, 3, idle), foe = make(at + Vec2{80, 0}, 1, slime);
        world.emplace<Hero>(hero, Hero{foe, art.dice.below(240)});
        world.emplace<Slime>(foe);
        make(art.somewhere(), -2, earth);
        const Vec2 home = art.somewhere();
        world.emplace<Bob>(make(home, 0, coin), Bob{home.y, 0});
    }
    const auto placed = [](const Body& body, FloatRect box) {
        return FloatRect{body.at.x + (body.flipX ? -box.left - box.width : box.left), body.at.y + box.top, box.width,
                         box.height};
    };
    hand::Painter<hand::PlainQuad> painter;
    measureFrames(state, [&](int ticks) {
        world.view<Hero, Body, hand::Player>().each([&](const Hero& hero, Body& body, hand::Player& player) {
            const Intent intent = intentAt(ticks + hero.phase);
            body.at.x += intent.speed * tick;
            if (intent.speed != 0) body.flipX = intent.speed < 0;
            if (player.clip != &lunge || player.finished) {
                const hand::Clip &onFoot = intent.speed != 0 ? run : idle, &inAir = intent.fall < 0 ? jump : fall;
                player.play(intent.attack ? lunge : intent.grounded ? onFoot : inAir);
            }
            if (player.frame().hit.width == 0) return;
            const FloatRect target =
                placed(world.get<Body>(hero.slime), world.get<hand::Player>(hero.slime).frame().hurt);
            if (placed(body, player.frame().hit).overlaps(target))
                world.emplace<Spark>(make({target.left, target.top}, 5, spark));
        });
        world.view<hand::Player>().each([](hand::Player& player) { player.advance(tick); });
        world.view<Slime, Body, hand::Player>().each([&](Body& body, const hand::Player& player) {
            body.flipX = ticks % 240 >= 120;
            body.at.x += player.frame().move * tick / player.frame().seconds * (body.flipX ? -1.f : 1.f);
        });
        world.view<Bob, Body>().each([](Bob& bob, Body& body) {
            bob.time = std::fmod(bob.time + tick, 1.2f);
            body.at.y = bob.from - 2 * (1 - std::cos(bob.time / 0.6f * 3.14159265f));
        });
        world.view<Spark, hand::Player>().each([&](entt::entity entity, const hand::Player& player) {
            if (player.finished) world.destroy(entity);
        });
        world.view<Body, hand::Player>().each([&](const Body& body, const hand::Player& player) {
            if (!hand::inView(body.at)) return;
            const hand::Frame& frame = player.frame();
            painter.add({static_cast<float>(body.zIndex), player.clip->texture, &frame, body.at, body.flipX});
            if (frame.hand == Vec2{}) return;
            const Vec2 grip{body.flipX ? -frame.hand.x : frame.hand.x, frame.hand.y};
            painter.add({2, sword.texture, sword.frames.data(), body.at + grip, body.flipX,
                         body.flipX ? -frame.handAngle : frame.handAngle});
        });
        return painter.paint();
    });
}

// Paper dolls of a body and two layers of armour, which walk up and down, sorted by y.

float strideAt(int ticks) {
    return ticks % 240 < 120 ? 0.5f : -0.5f;
}

void dolls(benchmark::State& state) {
    Stage stage;
    std::vector<std::pair<Entity, int>> walkers;
    for (int made = 0; made < state.range(0); ++made) {
        const Entity body = stage.make(stage.somewhere(), 0, SpriteAnimator{}, Costume{"doll"}, SortByY{});
        stage.make({}, 1, Parent{body}, ClipFollower{body}, Costume{"doll/leather"});
        stage.make({}, 2, Parent{body}, ClipFollower{body}, Costume{made % 2 == 0 ? "doll/mail" : "doll/robe"});
        walkers.emplace_back(body, stage.dice.below(240));
    }
    constexpr Name south{"walk_s"}, north{"walk_n"};
    measureFrames(state, [&](int ticks) {
        for (const auto& [body, phase] : walkers) {
            const float stride = strideAt(ticks + phase);
            stage.registry.get<Transform>(body).position.y += stride;
            stage.anim.sprites.play(body, stride > 0 ? south : north);
        }
        stage.anim.update(tick);
        return stage.draw();
    });
}

/// Each layer is an entity here too. A `General` loop shows frames on a `Sprite` and places them by a `Transform`, as a
/// game with other sprites would. The tailored one draws straight from the clips.
template <bool General> void dollsByHand(benchmark::State& state) {
    using Outfit = std::array<hand::Clip, 2>;
    struct Walker {
        int phase;
        bool north = false;
    };
    struct Layer {
        entt::entity wearer;
        const Outfit* outfit;
    };

    Stage art;
    const auto outfit = [&](const std::string& name) {
        return Outfit{art.byHand(name + "/walk_s", 0), art.byHand(name + "/walk_n", 0)};
    };
    const Outfit bare = outfit("doll"), leather = outfit("doll/leather"), mail = outfit("doll/mail"),
                 robe = outfit("doll/robe");
    entt::registry world;
    const auto make = [&](Vec2 at, int zIndex) {
        const entt::entity entity = world.create();
        if (General || zIndex == 0) world.emplace<Transform>(entity).position = at.withZ();
        if (General) world.emplace<Sprite>(entity, Sprite{.zIndex = zIndex, .sourceSize = {24, 24}});
        return entity;
    };
    for (int made = 0; made < state.range(0); ++made) {
        const entt::entity body = make(art.somewhere(), 0);
        world.emplace<Walker>(body, Walker{art.dice.below(240)});
        world.emplace<hand::Player>(body);
        world.emplace<Layer>(make({}, 2), Layer{body, made % 2 == 0 ? &mail : &robe});
        world.emplace<Layer>(make({}, 1), Layer{body, &leather});
    }
    hand::Painter<std::conditional_t<General, hand::SpriteQuad, hand::PlainQuad>> painter;
    const auto sprites = world.view<Sprite, Transform>();
    const auto show = [&](entt::entity entity, const hand::Frame& frame, Vec2 at, bool isLayer) {
        if constexpr (General) {
            auto [sprite, place] = sprites.get(entity);
            sprite.rect = frame.rect;
            if (!sprite.visible || !hand::inView(at)) return;
            const Vec2 own = isLayer ? at + place.position.xy() : at;
            painter.add({{at.y, sprite.zIndex}, &sprite, {own.withZ(), place.scale, place.rotation}});
        } else if (hand::inView(at)) {
            painter.add({at.y, 0, &frame, at});
        }
    };
    measureFrames(state, [&](int ticks) {
        const auto walkers = world.view<Walker, hand::Player, Transform>();
        walkers.each([&](entt::entity entity, Walker& walker, hand::Player& player, Transform& place) {
            const float stride = strideAt(ticks + walker.phase);
            place.position.y += stride;
            walker.north = stride < 0;
            player.play(bare[walker.north]);
            player.advance(tick);
            show(entity, player.frame(), place.position.xy(), false);
        });
        world.view<Layer>().each([&](entt::entity entity, const Layer& layer) {
            const auto [walker, player, place] = walkers.get(layer.wearer);
            show(entity, (*layer.outfit)[walker.north].frames[player.index], place.position.xy(), true);
        });
        return painter.paint();
    });
}

BENCHMARK(platformer)->Arg(100)->Arg(2'000)->Arg(30'000);
BENCHMARK(platformerByHand)->Arg(100)->Arg(2'000)->Arg(30'000);
BENCHMARK(dolls)->Arg(300)->Arg(5'000);
BENCHMARK(dollsByHand<false>)->Name("dollsByHand")->Arg(300)->Arg(5'000);
BENCHMARK(dollsByHand<true>)->Name("dollsByGeneralLoop")->Arg(300)->Arg(5'000);

} // namespace
} // namespace kineo::bench::frame
