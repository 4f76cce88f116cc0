#include "io/files.hpp"

namespace kineo::test {
namespace {

using namespace files;

TEST_CASE("a path has one normal form on every system", "[io]") {
    for (const auto& [written, normal] :
         std::vector<std::pair<std::string, std::string>>{{"", "."},
                                                          {"a/..", "."},
                                                          {"./a//b/", "a/b"},
                                                          {"a\\..\\..\\b", "../b"},
                                                          {"../", ".."},
                                                          {"/", "/"},
                                                          {"/../a", "/a"},
                                                          {"C:\\..\\a", "C:/a"},
                                                          {"C:/", "C:/"},
                                                          {"//server/a/../b", "//server/b"},
                                                          {"é/./.x", "é/.x"}})
        CHECK(io::detail::normalPath(written) == normal);
}

TEST_CASE("refs and saves lead where the system says when a symbolic link is on the way", "[io]") {
    const Scratch disk{{{"real/assets/anim/up.esanim", cellsOf(1, "../art/x.png")},
                        {"real/assets/anim/rooted.esanim", cellsOf(1, "assets/art/x.png")},
                        {"real/assets/anim/id.esanim", cellsOf(1, "@uuid:1")},
                        {"real/assets/anim/sheet.json", sheetOf({"a"}, R"("image":"../art/x.png")")},
                        {"real/assets/anim/beside.esanim", cellsOf(1, "../art/beside.png")},
                        {"real/assets/art/x.png", png(64, 32)},
                        {"real/assets/art/x.png.meta", R"({"uuid":"1"})"},
                        {"game/project.esproject", ""},
                        {"game/art/x.png", png(1, 1)},
                        {"game/art/beside.png", png(2, 2)}}};
    std::error_code error;
    std::filesystem::create_directory_symlink(disk / "real/assets/anim", disk / "game/link", error);
    if (!error) std::filesystem::create_symlink(disk / "real/assets/anim/up.esanim", disk / "game/up.esanim", error);
    if (error) {
        WARN("skipped: this system allows no symbolic links");
        return;
    }
    for (const char* path : {"link/up.esanim", "link/rooted.esanim", "link/id.esanim", "link/sheet.json",
                             "link/../art/x.png", "up.esanim"}) {
        CAPTURE(path);
        const TextureSource texture = loaded(io::loadClips(disk / "game" / path)).textures.at(0);
        CHECK(std::filesystem::equivalent(texture.path, disk / "real/assets/art/x.png", error));
    }
    CHECK(loaded(io::loadClips(disk / "game/link/beside.esanim")).textures.at(0).width == 2);

    std::filesystem::create_symlink("../real/new.sav", disk / "game/second.sav");
    std::filesystem::create_symlink("second.sav", disk / "game/first.sav");
    for (const char* bytes : {"through links that dangle", "and again"}) {
        CHECK(io::saveFile(disk / "game/first.sav", bytes));
        CHECK((std::filesystem::is_symlink(disk / "game/first.sav") && bytesOf(disk / "real/new.sav") == bytes));
    }
    std::filesystem::create_symlink("loop.sav", disk / "game/loop.sav");
    checkHolds(io::saveFile(disk / "game/loop.sav", "").error().message, "its symbolic links lead in a circle");
}

} // namespace
} // namespace kineo::test
