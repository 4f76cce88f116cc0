// The previews: each is one entity, run by the library's own systems.
#pragma once

#include "editor/documents/machine.hpp"
#include "editor/documents/pose.hpp"

#include <kineo/io/rig_set.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/sprite/clip.hpp>

#include <map>
#include <memory>

namespace kineo::editor {

struct PreviewScene;

class Player {
public:
    Player();
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    virtual ~Player();

    /// Returns the names of the events that fired.
    std::vector<std::string> update(Time dt);

    const Sprite& sprite() const;
    int frame() const;

    /// Of the clip that plays. Empty if there is none.
    std::string clipName() const;

    /// The frame on show, for its boxes and points, or null. Valid until a clip is loaded.
    const SpriteAnimFrame* shownFrame() const;

    /// What actions have done to the entity. Root motion is left out, so that the preview stays in its box.
    const Transform& transform() const;

    /// How far root motion would have carried the entity, in pixels.
    Vec2 travel() const;

    /// Makes the entity show one rig of a set, or clips of frames again if `name` is empty. A new version of the rig on
    /// show keeps its place. Returns true if the entity had to start afresh.
    bool showRig(const io::RigSet& set, const std::string& name);

    /// Empty unless it shows a rig.
    Pose pose() const;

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

/// Plays a rig's clips one at a time. Every call needs a rig on show.
class RigPlayer : public Player {
public:
    /// From its start. The empty name gives the set-up pose.
    void play(const std::string& clip, Time fade = {});

    /// From the start of the clip, within a lap if it is endless.
    Time time() const;
    void setTime(Time time);

    bool finished() const;
    void setSkin(const std::string& skin);
};

/// What a rig looks like over all its clips.
struct RigSurvey {
    FloatRect bounds{};                   ///< Holds the poses that were sampled.
    std::map<std::string, Pose> stills{}; ///< The middle of each clip by its name, and the set-up pose by none.
};

RigSurvey surveyRig(const io::RigSet& set, const Rig& rig);

/// The smallest rectangle around the pictures of a pose, or around its bones if it has no pictures.
FloatRect boundsOf(const Pose& pose);

/// Why a graph's preview is where it is. States go by their paths, such as "ground/run".
struct PreviewStatus {
    struct Taken {
        std::string from{}, to{};
        std::string reason{}; ///< Such as "speed > 1".
        MachinePath source{}; ///< The node that it is drawn from, in the version of the graph that plays.
        int index = 0;        ///< Among that node's transitions.
    };

    struct Stop {
        int index = 0; ///< Among a blend's thresholds or directions.
        std::string clip{};
    };

    std::optional<float> progress{};     ///< Through what the state plays, from 0 to 1.
    std::optional<Taken> last{};         ///< The last transition.
    std::vector<std::string> triggers{}; ///< Those that were fired, and that no transition has used yet.
    std::optional<Stop> stop{};          ///< The one in use, if the state is a blend.
};

/// The preview of a controller or of a state machine.
class GraphPlayer : public Player {
public:
    /// A clip with no frames stands for one that the editor can't find: it shows nothing, and lasts a second.
    void loadClip(SpriteAnimClip clip);

    /// Goes back to the initial state and the default values.
    virtual void restart() = 0;

    /// The path of the active state. Empty if there is none.
    virtual std::string state() const = 0;
    virtual void setState(const std::string& path) = 0;

    /// Fires a trigger, or takes it back.
    virtual void setTrigger(const std::string& name, bool waiting) = 0;

    virtual PreviewStatus status() const = 0;
};

class ControllerPlayer final : public GraphPlayer {
public:
    /// The state and the parameters last where their names do. A controller with faults is refused, and the last good
    /// one plays on. A Spine motion shows nothing, and lasts a second.
    bool load(const AnimatorControllerDef& controller);

    void restart() override;
    std::string state() const override;
    void setState(const std::string& path) override;
    void setTrigger(const std::string& name, bool waiting) override;
    PreviewStatus status() const override;

    /// A bool is 0 or 1. A parameter that the loaded controller lacks reads as its default.
    float value(const AnimatorParam& parameter) const;

    /// Any value fires a trigger.
    void set(const AnimatorParam& parameter, float value);
};

} // namespace kineo::editor
