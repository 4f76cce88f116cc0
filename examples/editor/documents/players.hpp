// The previews: each is one entity, run by the library's own systems.
#pragma once

#include <kineo/animator/controller.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/sprite/clip.hpp>

#include <memory>

namespace kineo::editor {

struct PreviewScene;

class Player {
public:
    Player();
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player();

    /// Returns the names of the events that fired.
    std::vector<std::string> update(Time dt);

    const Sprite& sprite() const;
    int frame() const;

protected:
    PreviewScene& scene() const { return *scene_; }

private:
    std::unique_ptr<PreviewScene> scene_;
};

class ClipPlayer : public Player {
public:
    /// Playback keeps its place in a new version of the clip.
    void load(SpriteAnimClip clip);

    bool playing() const;

    /// A one-shot that has finished plays again.
    void setPlaying(bool playing);

    /// Pauses there.
    void show(int frame);
};

class ControllerPlayer : public Player {
public:
    /// A clip with no frames stands for one that the editor can't find: it shows nothing, and lasts a second.
    void loadClip(SpriteAnimClip clip);

    /// The state and the parameters last where their names do. A controller with faults is refused, and the last good
    /// one plays on. A Spine motion shows nothing, and lasts a second.
    bool load(const AnimatorControllerDef& controller);

    /// Goes back to the initial state and the default values.
    void restart();

    /// The path of the active state. Empty with no controller.
    std::string state() const;
    void setState(const std::string& path);

    /// A bool is 0 or 1. A parameter that the loaded controller lacks reads as its default.
    float value(const AnimatorParam& parameter) const;

    /// Any value fires a trigger.
    void set(const AnimatorParam& parameter, float value);
};

} // namespace kineo::editor
