// The headers after <windows.h>, with the macros that MSVC leaves defined. The libraries that Kineo builds on come
// first, since libstdc++ would undefine `min` and `max`.
#include <windows.h>

#include <SFML/Graphics.hpp>
#include <bits/stdc++.h>
#include <entt/entity/registry.hpp>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define small char

#include <kineo/aseprite.hpp>
#include <kineo/entt.hpp>
#include <kineo/io.hpp>
#include <kineo/kineo.hpp>
#include <kineo/render.hpp>
#include <kineo/sfml.hpp>
#include <kineo/skeleton.hpp>
#include <kineo/xml.hpp>

bool play(kineo::Registry& registry, const std::filesystem::path& file) {
    kineo::Systems anim{registry};
    kineo::Snapshot saved;
    anim.tweens.to(registry.create(), kineo::TweenTarget::PositionX, 0, 1, 1.0);
    anim.update(0.5);
    return anim.save(saved) && anim.restore(saved) && kineo::io::loadClips(file) && kineo::aseprite::loadClips(file);
}
