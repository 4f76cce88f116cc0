// Loads a sheet, and plays a second of it: with no window, or in one if there is a second argument.
#include "logic.hpp"

#include <kineo/aseprite.hpp>
#include <kineo/io.hpp>
#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

#include <SFML/Graphics.hpp>

#include <cstdio>

namespace {

int fail(const std::string& why) {
    std::puts(why.c_str());
    return 1;
}

/// The pixels that are not black, in a window that shows the registry.
int draw(kineo::Registry& registry, const kineo::io::ClipSet& sheet) {
    sf::RenderWindow window{sf::VideoMode{160, 128}, "Consumer"};
    kineo::sfml::Textures textures;
    if (!textures.load(sheet.textures)) return 0;
    kineo::sfml::Renderer renderer{textures};
    window.clear();
    renderer.draw(registry, window);
    sf::Texture picture;
    picture.create(160, 128);
    picture.update(window);
    const sf::Image image = picture.copyToImage();
    int lit = 0;
    for (unsigned at = 0; at < 160 * 128; ++at) lit += image.getPixel(at % 160, at / 160) != sf::Color::Black;
    return lit;
}

} // namespace

int main(int argc, char** argv) {
    if (argc < 2) return fail("usage: game SHEET [window]");
    const kineo::Result<kineo::io::ClipSet> sheet = kineo::io::loadClips(argv[1]);
    if (!sheet) return fail(sheet.error().message);

    kineo::Registry registry;
    kineo::Systems anim{registry};
    for (const kineo::SpriteAnimClip& clip : sheet->clips) anim.sprites.registerClip(clip);
    const kineo::Entity cat = spawnCat(anim, sheet->clips.front().name);

    kineo::Snapshot start;
    anim.save<Lives>(start);
    anim.update(0.5);
    anim.restore(start);
    int changes = 0;
    for (int tick = 0; tick < 60; ++tick) {
        const kineo::IntRect before = registry.get<kineo::Sprite>(cat).rect;
        anim.update(1.f / 60);
        changes += registry.get<kineo::Sprite>(cat).rect != before;
    }
    if (changes < 2) return fail("the clip did not play");
    if (registry.get<kineo::Transform>(cat).position.x != 96 || registry.get<Lives>(cat).count != 8)
        return fail("the tweens did not end");
    if (argc > 2 && draw(registry, *sheet) < 50) return fail("the cat was not drawn");
    return 0;
}
