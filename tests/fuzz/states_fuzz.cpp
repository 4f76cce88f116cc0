// Loads the bytes as a state file. A refusal must be one line and change nothing. What loads must play on, and must be
// saved as a file that loads again.
#include "../io/saved_scene.hpp"
#include "fuzzing.hpp"

#include <cstdint>
#include <string>

namespace {

using namespace kineo;
using namespace std::chrono_literals;
using fuzz::demand;
using Scene = test::saved::Scene<Registry>;

/// The checks would stop nearly every input, and an attacker can work them out, so they are taken away.
std::string withoutChecks(const std::string& text) {
    const std::size_t checks = text.rfind(R"("checks":)"), comma = text.rfind(',', checks);
    return checks == std::string::npos || comma == std::string::npos ? text : text.substr(0, comma) + '}';
}

/// Calls on whatever the file has put behind the ids that a game would hold.
void useHandles(Scene& scene, std::size_t choice) {
    for (std::uint64_t node = 0; node < 16; ++node) {
        for (std::uint64_t generation = 1; generation < 16; ++generation) {
            const TweenHandle handle = scene.anim.tweens.handle(TweenId{generation << 32 | node});
            if (handle.state() == TweenState::Expired) continue;
            switch ((choice + node) % 7) {
            case 0: handle.cancel(); break;
            case 1: handle.playBackward(); break;
            case 2: handle.seek(200ms); break;
            case 3: handle.resume(); break;
            default: break;
            }
        }
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text = withoutChecks({reinterpret_cast<const char*>(data), size});
    const bool assetsComeLate = size % 5 == 0;
    Scene scene{!assetsComeLate};
    scene.spawn(SpriteAnimator{.clip = "idle"});
    const std::uint64_t before = scene.checksum();
    if (const Result<io::RestoredState> loaded = scene.load(text); !loaded) {
        const std::string& message = loaded.error().message;
        demand(message.starts_with("in/") && message.find('\n') == std::string::npos,
               "an error is one line that names the file", message);
        demand(scene.checksum() == before, "a refusal changes nothing", message);
        return 0;
    }
    if (assetsComeLate) scene.registerAssets();
    scene.tick(2);
    scene.registry.view<Transform>().each([&](Entity entity, const Transform&) {
        std::ignore = scene.anim.scene.world(entity);
        std::ignore = scene.skeletons.bone(entity, "arm");
    });
    useHandles(scene, size);
    scene.anim.update(size % 3 == 0 ? 3s : 100ms);
    const Result<io::SavedState> saved = scene.save();
    demand(static_cast<bool>(saved), "what was loaded can be saved", saved.error().message);
    const Result<io::RestoredState> again = scene.load(saved->text);
    demand(static_cast<bool>(again), "what was saved loads", again.error().message);
    scene.registry.clear();
    scene.tick(2);
    return 0;
}
