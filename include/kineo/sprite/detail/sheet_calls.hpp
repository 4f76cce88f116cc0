// Between a document and its clip.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/detail/spelling.hpp>
#include <kineo/scene/frame_writer.hpp>
#include <kineo/sprite/sheet.hpp>

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace kineo {
KINEO_DETAIL_API
AnimClipAssetData createAnimClip(std::string texture, int cellWidth, int cellHeight, int pageWidth, int pageHeight) {
    return {.sheet = AnimClipSheetData{std::move(texture), cellWidth, cellHeight, 0, 0, pageWidth, pageHeight}};
}

KINEO_DETAIL_API
Result<SpriteAnimClip> parseAnimClipData(const std::string& name, const AnimClipAssetData& data) {
    SpriteAnimClip clip{.name = name, .loop = data.loop, .loopStart = data.loopStart, .labels = data.labels};
    const auto fault = [&](const detail::Message& what) { return Error{"clip " + detail::quote(name) + ": " + what}; };
    if (!(data.fps > 0)) return fault("fps must be above 0");
    if (const auto& sheet = data.sheet) {
        if (sheet->cellWidth <= 0 || sheet->cellHeight <= 0 || sheet->pageWidth <= 0 || sheet->pageHeight <= 0)
            return fault("the sheet's cell and page sizes must be above 0");
        if (sheet->margin < 0 || sheet->spacing < 0) return fault("the sheet's margin or spacing is negative");
    }
    clip.frames.reserve(data.frames.size());
    for (const AnimClipFrameData& source : data.frames) {
        const auto frameFault = [&](const char* what) { return fault({"frame ", clip.frames.size(), what}); };
        SpriteAnimFrame frame{.texture = source.texture,
                              .rect = source.atlasFrame ? source.atlasFrame->rect : IntRect{},
                              .duration = source.duration.value_or(Time::frames(1, data.fps)),

                              .pivot = source.pivot ? source.pivot : data.pivot,
                              .move = source.move};
        detail::copyLayout(source, frame);
        if (detail::showsCell(data, source)) {
            if (*source.cell < 0) return frameFault(" has a negative cell");
            frame.texture = data.sheet->texture;
            frame.rect = animClipCellRect(*data.sheet, *source.cell);
        } else if (source.texture.empty() && !source.atlasFrame && !source.blank) {
            return frameFault(source.cell ? " has a cell, but there is no sheet" : " needs a cell or a texture");
        }
        for (const AnimClipBoxData& box : source.boxes) frame.boxes.push_back({box.name, box.rect});
        for (const AnimClipPointData& point : source.points)
            frame.points.push_back({point.name, point.position, point.angle, point.zIndex});
        clip.frames.push_back(std::move(frame));
    }
    for (const AnimClipEventData& event : data.events) clip.events.push_back({event.frame, event.name, event.data});
    if (const auto valid = validateClip(clip); !valid) return valid.error();
    return clip;
}

KINEO_DETAIL_API
AnimClipAssetData toAnimClipData(const SpriteAnimClip& clip, const std::vector<TextureSource>& textures) {
    std::map<std::string, int> widths, heights;
    for (const TextureSource& texture : textures)
        widths[texture.name] = texture.width, heights[texture.name] = texture.height;
    AnimClipAssetData data{.loop = clip.loop, .loopStart = clip.loopStart, .labels = clip.labels};
    for (const SpriteAnimFrame& source : clip.frames) {
        const int width = widths[source.texture], height = heights[source.texture];
        AnimClipFrameData frame{.texture = source.texture,
                                .duration = source.duration,
                                .pivot = source.pivot,

                                .move = source.move};
        detail::copyLayout(source, frame);
        if (source.rect != IntRect{} || source.texture.empty()) {

            frame.atlasFrame = AnimClipAtlasFrame{source.rect, detail::larger(width, 1), detail::larger(height, 1)};
        }
        // Boxes and points are placed by the size of the frame, which must then be known without the image.
        if (source.rect.empty() && frame.sourceSize == Vec2{} && !(source.boxes.empty() && source.points.empty())) {

            frame.sourceSize = detail::vec2Of(width, height);
        }
        for (const FrameBox& box : source.boxes) frame.boxes.push_back({box.name, box.rect});
        for (const FramePoint& point : source.points)
            frame.points.push_back({point.name, point.position, {}, point.angle, point.zIndex});
        data.frames.push_back(std::move(frame));
    }
    for (const SpriteAnimEvent& event : clip.events) data.events.push_back({event.frame, event.name, event.data});
    return data;
}

} // namespace kineo
