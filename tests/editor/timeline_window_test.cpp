// Two jobs, done in the real window with the mouse. Only names are typed.
#include "editor/running_editor.hpp"
#include "editor/timeline_fixtures.hpp"

#include <kineo/io/watcher.hpp>
#include <kineo/systems.hpp>

#include <cmath>

namespace kineo::test {
namespace {

/// The editor on a new timeline, and where its parts are.
class TimelineWindow : public RunningEditor {
public:
    static constexpr Pixel autoKey{226, 80}, fitStage{937, 80}, curves{486, 437}, nameField{1160, 110};

    TimelineWindow(const Path& state, const Path& folder, double seconds)
        : RunningEditor{state, folder}, seconds_{seconds} {
        REQUIRE(appears());
        click({945, 446});
        REQUIRE(shows("New timeline"));
        const Pixel endTab{930, 467};
        drag(endTab, endTab.moved(static_cast<int>(std::lround((seconds / 5 - 1) * rulerWidth)), 0));
    }

    /// A pixel of the camera's view, which the stage shows at its own size.
    static Pixel view(int x, int y) { return {424 + x, 159 + y}; }

    static Pixel art(int index) { return {90, 110 + 26 * index}; }
    static Pixel name(int row) { return {100, 489 + 21 * row}; }
    static Pixel plus(int row) { return {186, name(row).y}; }

    Pixel cell(int row, double seconds) const {
        return {214 + static_cast<int>(std::lround(seconds / seconds_ * rulerWidth)), name(row).y};
    }

    void scrubTo(double seconds) const { click(cell(-1, seconds)); }

    void rename(const std::string& actor) const {
        click(nameField);
        enter(actor);
    }

    /// The copy is selected. The menu is too tall to open downward, and so ends at the window's foot.
    void duplicateActorAs(int row, const std::string& actor) const {
        rightClick(name(row));
        click({160, 757});
        rename(actor);
    }

    void saveAs(const std::string& stem) const {
        click({22, 12});
        click({40, 180});
        enter(stem);
        REQUIRE(shows(stem + timelineExtension));
    }

private:
    static constexpr double rulerWidth = 704;

    double seconds_;
};

void makeBars(const TimelineWindow& editor) {
    editor.drag(editor.art(0), editor.view(160, 0));
    editor.rename("top");
    editor.drag({1100, 362}, {1356, 362});                               // 320 wide,
    editor.drag({1200, 362}, {1204, 362});                               // 28 high,
    editor.click({1055, 392});                                           // and on the screen.
    const Pixel open = editor.view(160, 22), shut = editor.view(160, 8); // The handle under it.
    editor.drag(open, shut);
    editor.scrubTo(0.5);
    editor.drag(shut, open);
    editor.scrubTo(3.7);
    editor.click(editor.plus(2));
    editor.scrubTo(4.2);
    editor.drag(open, shut);
    editor.scrubTo(2);
    editor.duplicateActorAs(1, "bottom");
    editor.click(editor.autoKey);
    editor.drag(editor.view(100, 5), editor.view(100, 185));
    editor.drag(editor.view(0, 90), editor.view(832, 102)); // The camera goes to the end of the level.
    editor.click(editor.autoKey);
    editor.click(editor.fitStage);
}

/// The camera is at (992, 102), so the view's corner is at (832, 12). The art is a box, idle, king, props and run.
void makeCharacters(const TimelineWindow& editor) {
    editor.scrubTo(0);
    editor.drag(editor.art(1), editor.view(24, 148));
    editor.rename("hero");
    editor.scrubTo(0.7);
    editor.drag(editor.view(24, 140), editor.view(88, 140));
    editor.drag(editor.art(4), editor.cell(5, 0));
    editor.drag(editor.art(1), editor.cell(5, 0.7));
    editor.click(editor.cell(6, 0));
    editor.click({1160, 537}); // The key's curve
    editor.click({1110, 150}); // is linear.

    editor.click(editor.art(2)); // The king's clips open under it.
    editor.drag(editor.art(3), editor.view(198, 148));
    editor.click({996, 362});
    editor.drag(editor.art(4), editor.cell(7, 1.1));
    editor.click(editor.art(2));

    editor.click(editor.art(3));
    editor.drag({189, 100}, {189, 420}); // The list scrolls to its end.
    editor.drag({90, 309}, editor.view(160, 54));
    editor.scrubTo(2.6);
    editor.click(editor.plus(8));
    editor.click({220, 619}); // Active
    editor.drag(editor.cell(9, 3.6).moved(-3, 0), editor.cell(9, 4).moved(-3, 0));
}

void makeCameraAndCues(const TimelineWindow& editor) {
    editor.scrubTo(0.4);
    editor.click(editor.plus(0));
    editor.click({220, 551});                                                // Zoom
    const Pixel wide = editor.view(328, 188), close = editor.view(296, 170); // The handle at the frame's corner.
    editor.scrubTo(1.4);
    editor.drag(wide, close);
    editor.scrubTo(3.6);
    editor.click(editor.plus(1));
    editor.scrubTo(4.2);
    editor.drag(close, wide);

    editor.scrubTo(0.6);
    editor.click(editor.plus(0));
    editor.click({220, 639}); // Markers
    editor.enter("gate");
    editor.scrubTo(2.6);
    editor.click(editor.plus(2));
    editor.enter("roar");
}

TEST_CASE("the platformer's cutscene is made again from nothing", "[display]") {
    const Scratch folder;
    const Path art = copyPlatformerArt(folder);
    const TimelineWindow editor{folder / "state", art, 4.2};
    makeBars(editor);
    makeCharacters(editor);
    makeCameraAndCues(editor);
    editor.saveAs("again");

    const TimelineDef made = openAs<TimelineDocument>(art / "again.estimeline")->data();
    const TimelineDef shipped = openAs<TimelineDocument>(art / "awakening.estimeline")->data();
    CHECK((made.duration == shipped.duration && made.tracks.size() == shipped.tracks.size()));
    CHECK(itemsText(made) == itemsText(shipped));
    CHECK(rowsOf(made, castOf(made)).size() == rowsOf(shipped, castOf(shipped)).size());
    for (const auto& [actor, property] : {std::pair{"", "Camera.orthoSize"},
                                          {"top", "Transform.scale.y"},
                                          {"bottom", "Transform.scale.y"},
                                          {"hero", "Transform.position.x"}}) {
        CHECK(keysText(made, actor, property) == keysText(shipped, actor, property));
        CHECK((channelFor(made, actor, property) == channelFor(shipped, actor, property)));
    }
    const Cast cast = castOf(made);
    for (const editor::Actor& actor : castOf(shipped).actors) {
        INFO(actor.childPath);
        REQUIRE(cast.find(actor.childPath));
        const editor::Actor& mine = *cast.find(actor.childPath);
        CHECK((mine.place == actor.place && mine.flipX == actor.flipX && mine.onScreen == actor.onScreen));
    }
}

TEST_CASE("a title screen's three buttons slide in, and a running game follows each save", "[display]") {
    const Scratch folder;
    const TimelineWindow editor{folder / "state", folder / "menu/", 1.5};
    editor.drag(editor.art(0), editor.view(-40, 60));
    editor.rename("play");
    editor.scrubTo(0.5);
    editor.drag(editor.view(-40, 60), editor.view(160, 60));
    editor.rightClick(editor.cell(2, 0));
    for (const Pixel item : {Pixel{260, 571}, {530, 713}, {690, 735}}) editor.click(item); // Curve, Back, easeOutBack
    editor.click(editor.autoKey);
    editor.duplicateActorAs(1, "options");
    editor.drag(editor.view(160, 60), editor.view(160, 96));
    editor.duplicateActorAs(3, "quit");
    editor.drag(editor.view(160, 96), editor.view(160, 132));
    for (const auto& [row, delay] : {std::pair{4, 0.2}, std::pair{6, 0.4}}) {
        editor.drag(editor.cell(row, 1), editor.cell(row, 0).moved(-8, 0)); // A box selects both keys.
        editor.drag(editor.cell(row, 0.5), editor.cell(row, 0.5 + delay));
    }
    editor.saveAs("title");

    Registry registry;
    Systems anim{registry};
    io::Watcher watcher{anim};
    REQUIRE(watcher.watch(folder / "menu/title.estimeline").error().message.empty());
    const Entity screen = registry.create();
    registry.emplace<TimelinePlayer>(screen, TimelinePlayer{.timeline = "title"});
    std::vector<Entity> buttons;
    for (const char* name : {"play", "options", "quit"}) {
        registry.emplace<Transform>(buttons.emplace_back(registry.create()));
        anim.timelines.bind(screen, name, buttons.back());
    }
    const auto placesAt = [&](double seconds) {
        anim.timelines.setTime(screen, seconds);
        std::vector<long> places;
        for (const Entity button : buttons) places.push_back(std::lround(registry.get<Transform>(button).position.x));
        return places;
    };
    CHECK(placesAt(0) == std::vector<long>{-40, -40, -40});
    CHECK(placesAt(0.3) == std::vector<long>{180, 101, -40}); // The first has overshot.
    CHECK(placesAt(0.9) == std::vector<long>{160, 160, 160});

    // In the curves, the last button's first key is dragged up from -40, past the line for 0. That is undone and
    // redone.
    editor.click(editor.curves);
    editor.click(editor.name(6));
    editor.drag({editor.cell(6, 0.4).x, 721}, {editor.cell(6, 0.4).x, 674});
    xdotool("key ctrl+z ctrl+y ctrl+s");
    REQUIRE(eventually([&] { return !watcher.poll().empty(); }));
    CHECK(placesAt(0) == std::vector<long>{-40, -40, 10});

    // The bar over the tracks is dragged up, and they are used in their new place.
    editor.drag({600, 412}, {600, 312});
    editor.click(editor.cell(-1, 1).moved(0, -100));
    editor.click(editor.plus(2).moved(0, -100));
    xdotool("key ctrl+s");
    REQUIRE(eventually([&] { return !watcher.poll().empty(); }));
    CHECK(keysText(*anim.timelines.getTimeline("title"), "play", "Transform.position.x") == "0=-40 0.5=160 1=160");
}

} // namespace
} // namespace kineo::test
