// What is wrong with a controller, node by node.
#pragma once

#include "editor/documents/machine.hpp"

#include <kineo/sprite/clip.hpp>

#include <map>

namespace kineo::editor {

struct Problem {
    MachinePath node{}; ///< Ends in a state or in `anyState`. Empty for the controller as a whole.
    std::string message{};
    bool error = false; ///< A game would refuse the controller. Otherwise this is a warning.

    bool operator==(const Problem&) const = default;
};

struct KnownClip {
    SpriteAnimClip clip{}; ///< No frames if there is no file, or a `problem`.
    std::string problem{};
    std::string version{}; ///< Differs when the clip may have changed.
};

/// By reference, as the controller spells it.
using KnownClips = std::map<std::string, KnownClip>;

/// Errors first: the library's own checks, and clips that won't load. Then warnings of what is probably a slip.
std::vector<Problem> findProblems(const Controller& controller, const KnownClips& clips = {});

/// Whether nothing holds a transition back.
bool isHasty(const AnimatorTransition& transition);

/// Whether `path` is `ancestor`, or inside it.
bool isWithin(const MachinePath& path, const MachinePath& ancestor);

/// Such as "speed > 20, hop, at end".
std::string describe(const AnimatorTransition& transition);

/// Such as ">" or "is true".
std::string operatorText(AnimatorOp op);

} // namespace kineo::editor
