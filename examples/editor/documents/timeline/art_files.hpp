// The sheets, clips, rigs and images that a timeline's actors can show.
#pragma once

#include "editor/documents/players.hpp"
#include "editor/documents/rig_file.hpp"
#include "editor/documents/timeline/cast.hpp"

#include <set>

namespace kineo::editor {

/// One thing in a file that can be dropped on the stage.
struct ArtChoice {
    std::string name{};
    Art art{};
    std::optional<SpriteAnimFrame> picture{}; ///< None for a rig's clip, which has a still in the `survey`.

    /// What a clip track says to play it. Empty for an image.
    std::string trackClip() const { return art.kind == Art::Kind::Frames ? art.ref : art.rigClip; }
};

struct ArtFile {
    FileWatch watch;
    std::vector<ArtChoice> choices{}; ///< Empty if the file won't load.
    std::vector<TextureSource> textures{};
    std::optional<RigFile> rigs{};
    RigSurvey survey{}; ///< Of its main rig.
    std::string problem{};
};

class ArtFiles {
public:
    /// Looks at the files in the document's folder, those that were added and those of the cast. Returns true if any
    /// is new, has changed or has gone.
    bool refresh(const Document& document, const Cast& cast);

    /// Offers a file from anywhere, from the next `refresh` on. It fails if the file holds no art.
    Result<void> add(const Document& document, const Path& file);

    const std::map<Path, ArtFile>& files() const { return files_; }

    /// False for a file that won't load, and for an image that is only there as the page of a sheet, a clip or a rig.
    bool isOnOffer(const Path& file) const;

    /// The file that holds an actor's art, and its rig if it is one. Each is null if there is none.
    const ArtFile* fileOf(const Document& document, const Art& art) const;
    const Rig* rigOf(const Document& document, const Art& art) const;

    /// The cast, in which each actor with no art has a rig or a sheet that holds all the clips which its tracks name
    /// with no file, if there is one.
    Cast dress(const Document& document, const TimelineDef& timeline, Cast cast) const;

    /// The clip that a track of an actor means: a name that is in no file is looked for in the actor's own sheet.
    std::string clipMeant(const Document& document, const Actor& actor, const std::string& clip) const;

    /// What an actor's clip tracks can play: the clips of its rig, or else those of all files, its own first.
    std::vector<std::string> clipsFor(const Document& document, const Actor& actor) const;

    /// References to the images.
    std::vector<std::string> images() const;

private:
    std::map<Path, ArtFile> files_;
    std::set<Path> added_, pages_;
};

} // namespace kineo::editor
