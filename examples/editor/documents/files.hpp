// Makes documents from files. Nothing here needs a window.
#pragma once

#include "editor/documents/document.hpp"

#include <kineo/io/clip_set.hpp>

#include <memory>

namespace kineo::editor {

using Documents = std::vector<std::unique_ptr<Document>>;

struct Opened {
    Documents documents{}; ///< Never empty. A sheet gives one for each of its clips.
    std::vector<std::string> warnings{};
};

/// Options with every reader that this build has.
io::LoadOptions everyFormat();

/// Opens a clip, a controller, a state machine, a timeline or a rig; starts a clip from an image; or imports a sheet,
/// or a folder of frames.
Result<Opened> openFile(const Path& path);

/// The clip that a reference in a graph names, whatever kind of file holds it. One from a sheet is imported alone.
Result<std::unique_ptr<ClipDocument>> openReferredClip(const Document& graph, const std::string& ref);

/// The files that hold clips, apart from images.
std::vector<std::string> clipExtensions();

/// What `openFile` reads.
std::vector<std::string> openableExtensions();

/// The size of an image, and a guess at its grid. The sheet's `texture` is left empty.
Result<AnimClipSheetData> sliceImage(const Path& image);

/// A clip with no frames, on the same sheet as another and with its frame rate and pivot.
std::unique_ptr<ClipDocument> newClipLike(const ClipDocument& other);

std::unique_ptr<ControllerDocument> newController(const Path& folder);
std::unique_ptr<MachineDocument> newMachine(const Path& folder);
std::unique_ptr<TimelineDocument> newTimeline(const Path& folder);

/// A controller with no states, whose preview shows one rig of a file.
std::unique_ptr<ControllerDocument> newControllerFor(const Path& rigFile, const std::string& rig);

/// The clip as a game would get it, with the full path of each texture. Events and labels past the last frame, which
/// a game would refuse, are left out.
Result<SpriteAnimClip> playableClip(const ClipDocument& document);

struct ReferredClip {
    SpriteAnimClip clip{}; ///< No frames if the reference is a bare name, which a game's code registers.
    std::vector<TextureSource> textures{};
};

Result<ReferredClip> loadReferredClip(const Document& graph, const std::string& ref);

/// A reference to each clip of a file: one for an .esanim, and those like "cat.json#walk" for a sheet.
Result<std::vector<std::string>> clipRefsIn(const Document& graph, const Path& file);

/// A short name for a reference: "walk" for "clips/walk.esanim" and for "cat.json#walk".
std::string clipName(const Document& graph, const std::string& ref);

} // namespace kineo::editor
