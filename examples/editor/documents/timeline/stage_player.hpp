// A timeline's preview: an entity for each actor, run by the library's own systems.
#pragma once

#include "editor/documents/timeline/art_files.hpp"

namespace kineo::editor {

/// An actor at one moment.
struct ActorLook {
    std::string childPath{};
    Transform place{}; ///< As its tracks write it.
    Transform space{}; ///< What `place` is relative to: the world or, for an actor on the screen, the camera's view.
    Sprite sprite{};
    Pose pose{}; ///< Of its rig, from the actor's own origin.
    std::optional<Camera> camera{};

    /// `place`, in the world.
    Transform world() const;
};

/// What a stage shows, apart from rigs.
struct StageNeeds {
    std::vector<std::string> clips{}; ///< References. Each shows after `loadClip` and the next `seek`.
    std::set<std::string> images{};   ///< Full paths, which are the names of their textures.
};

class StagePlayer {
public:
    StagePlayer();
    StagePlayer(const StagePlayer&) = delete;
    StagePlayer& operator=(const StagePlayer&) = delete;
    ~StagePlayer();

    /// Takes a new version of the document, and keeps its place. Properties that only a game knows are left out.
    StageNeeds load(const TimelineDocument& document, const Cast& cast, const ArtFiles& art);

    /// Takes the rigs of the cast. Call it when they or their files have changed, before `load`.
    void loadRigs(const Document& document, const Cast& cast, const ArtFiles& art);

    /// One with no frames shows nothing.
    void loadClip(SpriteAnimClip clip);

    /// Shows what playing from the start would, whatever was shown before. The time is clamped into the timeline.
    void seek(Time time);
    Time time() const;

    bool playing() const;

    /// From the end, it starts again.
    void setPlaying(bool playing);

    /// Returns the names of the cues that fired. With `repeat`, a timeline that plays once starts again at its end.
    /// A marker that pauses does so.
    std::vector<std::string> update(Time dt, bool repeat);

    /// From back to front.
    std::vector<ActorLook> looks() const;

    /// From the pixels of the view to the world, by the first camera that is on.
    Transform screenSpace() const;

    /// The names in the library's property table.
    std::vector<std::string> properties() const;

    /// Whether a game can play the property without binding it.
    bool knows(const std::string& property) const;

    /// What an actor's property is now. None if there is no such actor, or no such property in the table.
    std::optional<float> value(const std::string& childPath, const std::string& property) const;

private:
    struct Stage;

    std::unique_ptr<Stage> stage_;
};

} // namespace kineo::editor
