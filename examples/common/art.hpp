// What several examples do alike with the sheets in examples/art.
#pragma once

#include <kineo/sprite/sheet.hpp>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace example {

/// Ends the program with the error, if there is one.
template <class Value> void check(const kineo::Result<Value>& result) {
    if (result) return;
    std::fprintf(stderr, "%s\n", result.error().message.c_str());
    std::exit(EXIT_FAILURE);
}

/// One row of a grid of square cells, as a looping clip. It names no texture, so each sprite keeps its own.
inline kineo::SpriteAnimClip rowClip(const std::string& name, int row, int cellSize, int frames, double fps) {
    kineo::AnimClipAssetData data =
        kineo::createAnimClip("", cellSize, cellSize, frames * cellSize, (row + 1) * cellSize);
    data.fps = fps;
    for (int frame = 0; frame < frames; ++frame) data.frames.push_back({.cell = row * frames + frame});
    return *kineo::parseAnimClipData(name, data);
}

/// The rows of cat.png and hat.png.
inline const kineo::SpriteAnimClip catIdle = rowClip("idle", 0, 48, 6, 7), catWalk = rowClip("walk", 1, 48, 6, 12),
                                   catJump = rowClip("jump", 2, 48, 6, 10), catThrow = rowClip("throw", 3, 48, 6, 10);

} // namespace example
