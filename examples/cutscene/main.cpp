// A timeline file plays a cutscene, and a state machine file hands over to the player when it ends.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/io.hpp>
#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

using namespace kineo;
using example::Key;

struct Letterbox {
    float height = 0;
};

int main() {
    example::Window window{"Cutscene"};
    sfml::Textures textures;
    for (const std::string name : {"backdrop", "cat", "coin"})
        example::check(textures.add(name, example::art(name + ".png")));
    sfml::Renderer renderer{textures};

    Registry registry;
    Systems anim{registry};
    for (const SpriteAnimClip& clip :
         {example::catIdle, example::catWalk, example::catJump, example::rowClip("spin", 0, 16, 6, 10)})
        anim.sprites.registerClip(clip);

    const auto spawn = [&](Name texture, Vec3 position, Name clip) {
        const Entity entity = registry.create();
        registry.emplace<Transform>(entity, Transform{.position = position});
        registry.emplace<Sprite>(entity, Sprite{.texture = texture});
        registry.emplace<SpriteAnimator>(entity, SpriteAnimator{.clip = clip});
        return entity;
    };
    spawn("backdrop", {160, 90, -1}, {});
    const Entity cat = spawn("cat", {}, "idle");

    // The director is the camera too, so tracks with no childPath move the view.
    const Entity director = registry.create();
    registry.emplace<Transform>(director);
    registry.emplace<Camera>(director);
    registry.emplace<Letterbox>(director);
    registry.emplace<TimelinePlayer>(director, TimelinePlayer{.timeline = "rooftop", .playing = true});
    registry.emplace<StateMachineAgent>(director, StateMachineAgent{.fsm = "director"});
    anim.timelines.bind(director, "Cat", cat);
    anim.timelines.bind(director, "Coin", spawn("coin", {172, 0}, "spin"));

    // The names that the files use come first.
    float stride = 0;
    anim.properties().bind("Letterbox.height", &Letterbox::height);
    anim.machines.registerAction("steer", [&](Entity, const ActionArgs& args) {
        registry.get<Transform>(cat).position.x += stride * static_cast<float>(args["speed"].number());
        if (stride != 0) registry.get<Sprite>(cat).flipX = stride < 0;
        anim.sprites.play(cat, stride != 0 ? "walk" : "idle");
    });
    const Result<TimelineDef> timeline = io::loadTimeline(KINEO_EXAMPLES_DIR "/cutscene/rooftop.estimeline");
    const Result<MachineDef> machine = io::loadMachine(KINEO_EXAMPLES_DIR "/cutscene/director.esfsm");
    example::check(timeline);
    example::check(machine);
    anim.timelines.registerTimeline("rooftop", *timeline);
    anim.machines.registerMachine("director", *machine);

    std::string subtitle;
    anim.timelines.onEvent(director, [&](const TimelineEvent& event) { subtitle = event.name; });

    return window.run([&](float dt) {
        const bool watching = anim.machines.currentState(director) != "Gameplay";
        if (window.pressed(Key::Space))
            watching ? anim.timelines.skipToEnd(director) : anim.machines.setTrigger(director, "replay");
        if (watching) registry.get<Sprite>(cat).flipX = false;
        stride = window.axis(Key::Left, Key::Right) * dt;
        anim.update(dt);

        renderer.draw(registry, window);
        const float bar = registry.get<Letterbox>(director).height;
        for (const float top : {0.f, 180 - bar}) window.fill({0, top}, {320, bar}, sf::Color::Black);
        window.text(watching ? "Space: skip" : "Space: replay", {314, 6}, {.align = 1});
        window.caption(watching ? subtitle : "Left and Right: walk");
    });
}
