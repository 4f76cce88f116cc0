// Drives spine-cpp, which the game brings under its own licence.
#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/detail/spelling.hpp>
#include <kineo/ecs/entity.hpp>
#include <kineo/scene/spine_driver.hpp>

#include <spine/Animation.h>
#include <spine/AnimationState.h>
#include <spine/AnimationStateData.h>
#include <spine/SkeletonData.h>

#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo {

/// Sets animations on one track of each entity's `spine::AnimationState`. The game owns those states, and updates and
/// applies them as it would without Kineo.
template <class Id> class BasicSpineCppDriver final : public BasicSpineDriver<Id> {
public:
    /// Gives an entity's state, or null if it has none or is gone.
    using StateFinder = std::function<spine::AnimationState*(Id)>;

    explicit BasicSpineCppDriver(StateFinder findState, std::size_t track = 0)
        : findState_{std::move(findState)}, track_{track} {}

    /// A negative speed plays in reverse. After an error, the animation from before runs on.
    Result<void> play(Id entity, std::string_view animation, bool loop, float speed) override {
        spine::AnimationState* state = stateOf(entity);
        if (!state) return Error{"there is no spine::AnimationState to play " + detail::quote(animation) + " on"};
        if (!detail::isFinite(speed)) return Error{"the speed of " + detail::quote(animation) + " is NaN or infinite"};

        // spine-cpp asserts on a name that is unknown or empty.
        auto& animations = deref(deref(state->getData()).getSkeletonData()).getAnimations();
        for (std::size_t index = 0; index < animations.size(); ++index) {
            if (nameOf(*animations[index]) != animation) continue;
            laps_.erase(entity);
            spine::TrackEntry& entry = deref(state->setAnimation(track_, animations[index]->getName(), loop));
            entry.setTimeScale(std::fabs(speed));
            entry.setReverse(speed < 0);
            return {};
        }
        std::vector<std::string> known;
        for (std::size_t index = 0; index < animations.size(); ++index) known.emplace_back(nameOf(*animations[index]));
        return Error{detail::unknownName("Spine animation", animation, std::move(known))};
    }

    /// Clears the track, which leaves the skeleton in its pose.
    void stop(Id entity) override {
        laps_.erase(entity);
        if (spine::AnimationState* state = stateOf(entity)) state->clearTrack(track_);
    }

    /// An empty track counts as completed, so that an animator is never left waiting for nothing.
    bool completed(Id entity) override {
        spine::AnimationState* state = stateOf(entity);
        if (!state) return false;
        spine::TrackEntry* entry = track_ < state->getTracks().size() ? state->getTracks()[track_] : nullptr;
        if (!entry) return true;
        const float duration = entry->getAnimationEnd() - entry->getAnimationStart();
        if (!entry->getLoop() || duration <= 0) return entry->isComplete();

        forgetTheGone();
        const float laps = std::floor(entry->getTrackTime() / duration);
        return laps > std::exchange(laps_[entity], laps);
    }

private:
    /// spine-cpp 4.2 returns pointers where 4.3 returns references.
    template <class T> static T& deref(T* object) { return *object; }
    template <class T> static T& deref(T& object) { return object; }

    static std::string_view nameOf(spine::Animation& animation) {
        return {animation.getName().buffer(), animation.getName().length()};
    }

    spine::AnimationState* stateOf(Id entity) const { return findState_ ? findState_(entity) : nullptr; }

    /// Nothing tells a driver that an entity was destroyed, so it looks each time its table has doubled.
    void forgetTheGone() {
        if (laps_.size() < tidyAt_) return;
        std::erase_if(laps_, [&](const auto& entry) { return !stateOf(entry.first); });
        tidyAt_ = 2 * laps_.size() + 64;
    }

    StateFinder findState_;
    std::size_t track_;
    std::unordered_map<Id, float> laps_; ///< Whole laps of a loop, when `completed` was last asked.
    std::size_t tidyAt_ = 64;
};

using SpineCppDriver = BasicSpineCppDriver<Entity>;

} // namespace kineo
