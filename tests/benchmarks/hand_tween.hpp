// The tween that a user would write by hand, and the curves that both sides of a comparison use.
#pragma once

#include <kineo/entt.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/tween/easing.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace kineo::bench {

inline constexpr float tick = 1.f / 60;
inline constexpr float longRun = 20'000; ///< Seconds: no tween ends while it is measured.
inline constexpr std::array mixedCurves{EasingType::Linear,        EasingType::EaseInQuad,    EasingType::EaseOutQuad,
                                        EasingType::EaseInOutQuad, EasingType::EaseOutCubic,  EasingType::EaseOutBack,
                                        EasingType::EaseInElastic, EasingType::EaseOutElastic};

struct HandTween {
    entt::entity target{};
    float from = 0, to = 0, duration = 1, elapsed = 0;
    EasingType curve = EasingType::Linear;
};

inline float handEase(EasingType curve, float t) {
    constexpr float third = 2.0943951f, back = 1.70158f;
    const float rest = 1 - t;
    switch (curve) {
    case EasingType::EaseInQuad: return t * t;
    case EasingType::EaseOutQuad: return 1 - rest * rest;
    case EasingType::EaseInOutQuad: return t < 0.5f ? 2 * t * t : 1 - 2 * rest * rest;
    case EasingType::EaseOutCubic: return 1 - rest * rest * rest;
    case EasingType::EaseOutBack: return 1 + rest * rest * (back - (back + 1) * rest);
    case EasingType::EaseInElastic: return std::exp2(-10 * rest) * std::cos(10 * rest * third);
    case EasingType::EaseOutElastic: return 1 - std::exp2(-10 * t) * std::cos(10 * t * third);
    default: return t;
    }
}

/// The tweens have a registry of their own, as one of EnTT's holds only 2^20 entities.
inline void stepByHand(entt::registry& tweens, entt::registry& world) {
    auto& transforms = world.storage<Transform>();
    for (auto [self, tween] : tweens.view<HandTween>().each()) {
        const float t = std::min((tween.elapsed += tick) / tween.duration, 1.f);
        if (transforms.contains(tween.target)) {
            transforms.get(tween.target).position.x = tween.from + (tween.to - tween.from) * handEase(tween.curve, t);
        }
        if (t >= 1) tweens.destroy(self);
    }
}

} // namespace kineo::bench
