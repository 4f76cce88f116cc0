#include "io/files.hpp"

namespace kineo::test {
namespace {

using namespace files;

/// The n-th file is n + 1 pixels wide.
Contents imagesCalled(const Names& names) {
    Contents contents;
    for (const std::string& name : names) contents.emplace(name, png(static_cast<unsigned>(contents.size()) + 1, 9));
    return contents;
}

/// "walk=0,1 idle=2": each clip, with the places of its frames among the names.
std::string layoutOf(const io::ClipSet& set) {
    std::string layout;
    for (const SpriteAnimClip& clip : set.clips) {
        layout += (layout.empty() ? "" : " ") + clip.name;
        for (const SpriteAnimFrame& frame : clip.frames)
            layout += (&frame == clip.frames.data() ? '=' : ',') + std::to_string(frame.rect.width - 1);
    }
    return layout;
}

TEST_CASE("every way to number files gives clips in numeric order", "[io]") {
    struct Case {
        const char* folder;
        Names names;
        const char* layout;
    };
    for (const auto& [folder, names, layout] : std::vector<Case>{
             {"cat_idle", {"cat_idle/cat_idle10.png", "cat_idle/cat_idle9.png"}, "cat_idle=1,0"},
             {"r", {"r/robot_idle.png", "r/robot_walk0.png", "r/robot_walk1.png"}, "robot_walk=1,2 robot_idle=0"},
             {"g", {"g/enemyAlt_1.png", "g/enemyAlt_2.png", "g/grey_walk1.png"}, "enemyAlt=0,1 grey_walk=2"},
             {"g", {"g/Walk (10).png", "g/Walk (9).png", "g/walk (11).PNG"}, "Walk=1,0,2"},
             {"p/Run", {"p/Run/10.png", "p/Run/9.png"}, "Run=1,0"},
             {"p", {"p/Run/0.png", "p/down/down_0.png", "p/up/frame0.png"}, "Run=0 down=1 up=2"},
             {"c", {"c/walk0011.png", "c/walk0010.png"}, "walk=1,0"},
             {".", {"cap/walk/0008.png", "cap/logo.png", "cap/hurt/only.png"}, "cap/logo=1 cap/hurt=2 cap/walk=0"},
             {"mailbox2", {"mailbox2/Mailbox20022.png", "mailbox2/Mailbox20021.png"}, "Mailbox2=1,0"},
             {"hit2", {"hit2/hit210.png", "hit2/hit29.png"}, "hit2=1,0"},
             {"hit1", {"hit1/hit1.png", "hit1/hit2.png"}, "hit=0,1"},
             {"a", {"a/a-attack1-00.png", "a/a-attack1-01.png", "a/a-attack2-00.png"}, "a-attack1=0,1 a-attack2=2"},
             {"l", {"l/idle_anim_f0.png", "l/idle_anim_f1.png"}, "idle_anim_f=0,1"},
             {"e", {"e/Blast_A 10.png", "e/Blast_A 9.png", "e/Jump Start_000.png"}, "Blast_A=1,0 Jump Start=2"},
             {"p", {"p/x/run0.png", "p/x/x0.png"}, "x/run=0 x=1"},
         }) {
        CAPTURE(names);
        const io::ClipSet set = loaded(io::loadClips(folder, inArchive(imagesCalled(names))));
        CHECK(layoutOf(set) == layout);
        CHECK(set.warnings.empty());
    }
}

TEST_CASE("a folder on the disk gives sizes and textures, and other files are passed over", "[io]") {
    const Scratch disk{{{"mon chat é/idle/0.png", png(20, 30)},
                        {"mon chat é/idle/1.PNG", png(22, 30) + "trailing"},
                        {"mon chat é/idle/._0.png", "of macOS"},
                        {"mon chat é/idle/0.png.meta", "{}"},
                        {"mon chat é/notes/2.txt", ""}}};
    const std::string second = disk.text("mon chat é/idle/1.PNG");
    for (const char* spelling : {"mon chat é", "mon chat é/", "mon chat é\\idle", "x/../mon chat é/idle/."}) {
        const io::ClipSet set = loaded(io::loadClips(disk / spelling, {.fps = 10}));
        REQUIRE(namesOf(set.clips) == Names{"idle"});
        CHECK(set.clips[0].frames.at(1) ==
              SpriteAnimFrame{.texture = second, .rect = {0, 0, 22, 30}, .duration = 0.1, .sourceSize = {22, 30}});
        CHECK(set.textures.at(1) == TextureSource{second, second, 22, 30});
    }
    checkHolds(io::loadClips(disk / "mon chat é/notes").error().message, "notes: there is no PNG");

    std::error_code noLinks;
    std::filesystem::create_directory_symlink("..", disk / "mon chat é/idle/up", noLinks);
    if (!noLinks)
        checkHolds(io::loadClips(disk / "mon chat é").error().message, "idle/up: it links to a folder that holds it");
}

TEST_CASE("a gap or a repeat in the numbers is a warning", "[io]") {
    const io::ClipSet set =
        loaded(io::loadClips("w", inArchive(imagesCalled({"w/w1.png", "w/w3.png", "w/w03.png", "w/w.png"}))));
    CHECK(layoutOf(set) == "w=0,2,1 w#2=3");
    CHECK(set.warnings == Names{"w: there is a gap in the numbers between 'w1.png' and 'w03.png'",
                                "w: 'w03.png' and 'w3.png' have the same number",
                                "w: the name 'w' repeats; this one is 'w#2'"});
}

TEST_CASE("a frame that is cut short, too large or no PNG is an error", "[io]") {
    const auto errorWith = [](const std::string& bytes) {
        return io::loadClips("w", inArchive({{"w/0.png", png(16'384, 1)}, {"w/1.png", bytes}})).error().message;
    };
    for (std::size_t size = 0; size < png(4, 4).size(); ++size)
        CHECK(errorWith(png(4, 4).substr(0, size)) == "w/1.png: the PNG is cut short, at byte " + std::to_string(size));
    checkHolds(errorWith("GIF89a"), "w/1.png: it is not a PNG");
    checkHolds(errorWith(png(0, 4)), "header is broken");
    checkHolds(errorWith(png(4, 16'385)), "16,384 px a side");
    checkHolds(errorWith(png(0xffff'ffff, 4)), "16,384 px a side");
    checkHolds(errorWith(png(16'384, 16'384)), "1 GiB");
    CHECK(errorWith(png(16'384, 16'383)).empty());
}

} // namespace
} // namespace kineo::test
