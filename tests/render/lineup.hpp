#pragma once

#include "support/world.hpp"

#include <kineo/render.hpp>

#include <span>
#include <string>

namespace kineo::test {

struct Overlay : Sprite {};

/// Sprites that are told apart by their textures, which are single letters, in a view of 100 by 100.
struct Lineup : World {
    using Link = BasicParent<TestEntity>;

    DrawList list;
    float alpha = 1;

    static Sprite lettered(char letter, int zIndex = 0) {
        return {.texture = std::string(1, letter), .zIndex = zIndex};
    }

    TestEntity put(char letter, int zIndex = 0, float z = 0) {
        return spawn(lettered(letter, zIndex), Transform{{0, 0, z}});
    }

    std::span<const DrawBatch> build(bool cull = true) {
        DrawView view = viewOf(registry, {100, 100}, alpha);
        view.cull = cull;
        list.build<Overlay>(registry, view, [](Name) { return TextureInfo{{8, 8}}; });
        return list.batches();
    }

    /// A letter for each sprite, and "!" for what the game draws.
    std::string order() {
        std::string letters;
        for (const DrawBatch& batch : build())
            letters += batch.isCustom() ? "!" : std::string((batch.indices.size() + 3) / 6, batch.texture.text().at(0));
        return letters;
    }
};

} // namespace kineo::test
