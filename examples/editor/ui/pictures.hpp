// Textures by their full path, and how frames are drawn with them.
#pragma once

#include "editor/documents/document.hpp"
#include "editor/documents/pose.hpp"
#include "editor/ui/geometry.hpp"

#include <kineo/scene/components.hpp>
#include <kineo/sfml/textures.hpp>

namespace kineo::editor {

/// Where a frame is on screen.
struct FramePlace {
    ImVec2 pivot{};
    float zoom = 1;
};

class Pictures {
public:
    /// Loads the images of a document that are not loaded yet.
    void loadFor(const ClipDocument& document);

    /// The same for what a reader found.
    void load(const std::vector<TextureSource>& sources);

    /// Loads an image, under the name of its full path, unless that has been done.
    void loadImage(const std::string& path);

    /// Loads again each image whose file has changed.
    void refresh();

    /// Null if the file is missing or broken.
    const sf::Texture* find(Name path) const { return textures_.find(path); }

    /// The size of the untrimmed frame.
    ImVec2 frameSize(const Sprite& sprite) const;

    /// The area around the pivot that holds every frame of a clip, with its boxes.
    Area boundsOf(const SpriteAnimClip& clip) const;

    void draw(const Sprite& sprite, FramePlace place, ImU32 tint = IM_COL32_WHITE) const;

    /// The same, with the sprite's colour, and moved, scaled and turned by `transform`.
    void drawEntity(const Sprite& sprite, const Transform& transform, FramePlace place) const;

    /// The boxes and points of a frame, over the sprite that shows it.
    void drawMarks(const SpriteAnimFrame& frame, const Sprite& sprite, FramePlace place) const;

    /// As large as fits.
    void drawThumbnail(const SpriteAnimFrame& frame, const Area& area, bool withMarks = false) const;

    /// A part whose image is missing shows as the outlines of its triangles.
    void draw(const Pose& pose, FramePlace place) const;
    void drawThumbnail(const Pose& pose, const Area& area) const;

private:
    void drawPart(const PosePart& part, FramePlace place) const;
    void drawQuad(const Sprite& sprite, const Transform& transform, FramePlace place, ImU32 tint) const;
    void loadIfChanged(const std::string& path);

    sfml::Textures textures_;
    std::map<std::string, FileWatch> watches_;
};

/// Boxes and points of one name have one colour.
ImU32 boxColor(const std::string& name);

/// The way that an angle points, as a unit vector. It is in degrees, clockwise from the right.
ImVec2 directionOf(float angle);

/// The sprite that shows a frame.
Sprite spriteOf(const SpriteAnimFrame& frame);

/// The place that puts an area around the pivot in the middle of `room`, as large as fits.
FramePlace placeToFit(const Area& bounds, const Area& room);

} // namespace kineo::editor
