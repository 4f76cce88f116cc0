// The outline and the handles by which an actor is moved, turned and scaled on the stage.
#pragma once

#include "editor/timeline/sequencer.hpp"
#include "editor/ui/canvas.hpp"

#include <array>

namespace kineo::editor {

/// A part of a gizmo.
struct Grip {
    enum class Kind { Move, Turn, Scale };

    Kind kind = Kind::Move;
    ImVec2 side{}; ///< Of a handle: -1, 0 or 1 for left, middle or right, and the same from top to bottom.
};

/// One actor as it stood when this was made, so a drag can measure from it. Places are on the screen.
class Gizmo {
public:
    /// A camera's outline is its frame, of the shape of `view`.
    Gizmo(ActorLook look, const Pictures& pictures, Vec2 view);

    const ActorLook& look() const { return look_; }

    /// Whether it has nothing to draw but its outline.
    bool empty() const { return empty_; }

    /// In the world, clockwise from its own top left.
    std::array<ImVec2, 4> corners() const;
    Area bounds() const;

    /// A camera is hit only on its frame, so that what it sees can be reached.
    bool isAt(const Canvas& canvas, ImVec2 place) const;
    std::optional<Grip> handleAt(const Canvas& canvas, ImVec2 place) const;

    void drawOutline(const Canvas& canvas, ImU32 color) const;
    void drawHandles(const Canvas& canvas) const;

    /// What dragging a grip between two places of the world gives the actor. A move lands on whole pixels, and ignores
    /// less than `slack` along either axis. `constrained` keeps it to one axis, and a turn to steps of 15 degrees.
    PropertyValues drag(const Grip& grip, ImVec2 from, ImVec2 to, float slack, bool constrained) const;

private:
    std::vector<Grip> handles() const;
    ImVec2 ownPlaceOf(ImVec2 side) const;
    ImVec2 placeOf(const Canvas& canvas, const Grip& handle) const;

    PropertyValues moved(ImVec2 by, float slack, bool constrained) const;
    PropertyValues turned(ImVec2 from, ImVec2 to, bool constrained) const;
    PropertyValues scaled(ImVec2 side, ImVec2 by) const;

    ActorLook look_;
    Transform world_;
    Area box_; ///< Around the actor's origin, before it is scaled and turned.
    bool empty_ = false;
};

} // namespace kineo::editor
