#pragma once

#include <kineo/scene/components.hpp>
#include <kineo/sprite/detail/motion.hpp>

#include <cstdint>

namespace kineo::detail {

/// On an entity whose clip a timeline has borrowed. Its animator waits until this is gone.
template <class AnyEntity, class Target> struct ClipLoan {
    AnyEntity player{}; ///< The entity that plays the timeline.
    Name timeline{};
    Name lockedClip{};        ///< The clip of the locked track that holds it now, if one does.
    bool paceChanged = false; ///< A track has set the speed or the loop, so the next one starts from those of `before`.
    MotionBookmark before{};  ///< What it played until the timeline's first clip.
    Sprite spriteBefore{};    ///< What it showed, for when that was no clip.

    friend void visitFields(const ClipLoan& loan, auto& field) {
        field("player", loan.player);
        field("timeline", loan.timeline);
        field("lockedClip", loan.lockedClip);
        field("paceChanged", loan.paceChanged);
        field("before", loan.before);
        field("spriteBefore", loan.spriteBefore);
    }
};

} // namespace kineo::detail
