// What is wrong with a controller or a state machine, node by node.
#pragma once

#include "editor/documents/machine.hpp"

#include <kineo/sprite/clip.hpp>

#include <functional>
#include <map>

namespace kineo::editor {

struct Problem {
    MachinePath node{}; ///< Ends in a state or in `anyState`. Empty for the document as a whole.
    std::string message{};
    bool error = false; ///< A game would refuse the document. Otherwise this is a warning.

    bool operator==(const Problem&) const = default;
};

struct KnownClip {
    SpriteAnimClip clip{}; ///< No frames if there is no file, or a `problem`.
    std::string problem{};
    std::string version{}; ///< Says which file, or which revision of an open clip, it is from.
};

/// By reference, as the graph spells it.
using KnownClips = std::map<std::string, KnownClip>;

/// Errors first: the library's own checks, and clips that won't load. Then warnings of what is probably a slip.
std::vector<Problem> findProblems(const Controller& controller, const KnownClips& clips = {});

/// Says why a game would refuse an action, or nothing.
using ActionCheck = std::function<std::string(const MachineAction&)>;

std::vector<Problem> findProblems(const MachineDef& machine, const KnownClips& clips, const ActionCheck& faultOf);

/// Whether nothing holds a transition back.
bool isHasty(const AnimatorTransition& transition);
bool isHasty(const MachineTransition& transition);

/// Whether `path` is `ancestor`, or inside it.
bool isWithin(const MachinePath& path, const MachinePath& ancestor);

/// Such as "speed > 20, hop, at end".
std::string describe(const AnimatorTransition& transition);
std::string describe(const MachineTransition& transition);

/// Such as ">" or "is true".
std::string operatorText(AnimatorOp op);
std::string operatorText(GuardOp op);

} // namespace kineo::editor
