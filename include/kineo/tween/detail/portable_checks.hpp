// What must hold of one tween or offset in a state file, which may have been damaged or forged. Each check returns the
// field and what is wrong with it, or null.
#pragma once

#include <kineo/tween/detail/portable_tween.hpp>
#include <kineo/tween/detail/springs.hpp>

#include <algorithm>
#include <cstdint>

namespace kineo::detail {

inline constexpr FineTime longestTweenTime = fineTime(Time::fromUnits(INT64_MAX));

inline bool finiteParts(const Parts& parts) {
    return isFinite(parts[0]) && isFinite(parts[1]) && isFinite(parts[2]) && isFinite(parts[3]);
}

/// A member that is gone is no fault: its tween only keeps its timing.
inline const char* propertyFault(const PortableProperty& property) {
    const char* const wrongParts = "property.parts: it does not fit the property";
    switch (property.form) {
    case PropertyForm::Named: return property.parts == 1 ? nullptr : wrongParts;
    case PropertyForm::Member: return property.parts <= mostParts ? nullptr : wrongParts;
    case PropertyForm::None: return property.parts == 0 ? nullptr : wrongParts;
    case PropertyForm::Path: return property.parts == 2 ? nullptr : wrongParts;
    case PropertyForm::FacingPath: return property.parts == 3 ? nullptr : wrongParts;
    }
    return "property.form: it is unknown";
}

template <class Entity> const char* singleFault(const PortableTween<Entity>& tween) {
    if (const char* fault = propertyFault(tween.property)) return fault;
    const PropertyForm form = tween.property.form;
    if (form != PropertyForm::None && !tween.entity) return "entity: a tween of a property needs one";
    if (tween.duration < 0 || tween.duration > longestTweenTime) return "duration: it is negative or too long";
    if (-longestFineTime > tween.elapsed || tween.elapsed > (tween.reversal ? longestFineTime : tween.duration))
        return "elapsed: it lies outside the tween";
    if (tween.loop && tween.loop->passes == 0 && tween.duration == 0 &&
        !(tween.spring && (tween.flags() & TweenFlags::unbegun) != 0))
        return "loop.passes: an endless loop needs a duration above zero";
    if (!tween.easing.valid()) return "easing: the curve is not valid";
    if (tween.fromKind != EndKind::Read && !(finiteParts(tween.ends.from) && finiteParts(tween.ends.to)))
        return "to: an end is NaN or infinite";
    if (tween.shake.has_value() + tween.spring.has_value() + tween.path.has_value() >
        (form == PropertyForm::None ? 0 : 1))
        return "property: it can have only one of a shake, a spring and a path, and none without a property";
    if (tween.path.has_value() != (form == PropertyForm::Path || form == PropertyForm::FacingPath))
        return "path: it does not fit the property";
    if (tween.path && !isFinite(tween.path->facingAngle)) return "path.facingAngle: it is NaN or infinite";
    if (tween.shake && (tween.shake->swings == 0 || tween.shake->swings > INT32_MAX))
        return "shake.swings: it is out of range";
    if (!tween.spring) return nullptr;
    if (springFault(tween.spring->period, tween.spring->damping))
        return "spring: the period or the damping is out of range";
    if (tween.property.parts == 0) return "spring: the property is not made of floats";
    return tween.duration <= longestSpring(*tween.spring) ? nullptr : "duration: it is too long for the spring";
}

template <class Entity> const char* nodeFault(const PortableTween<Entity>& tween) {
    const bool reversible = (tween.flags() & TweenFlags::reversible) != 0;
    if (tween.kind > TweenKind::Sequence) return "kind: it is unknown";
    if (!(isFinite(tween.speed) && tween.speed >= 0)) return "speed: it must be finite and not negative";
    if (tween.delay < 0 || tween.delay > longestFineTime) return "delay: it is negative or too long";
    if (reversible != tween.reversal.has_value()) return "reversal: it goes with the status \"reversible\"";
    if (!reversible && (tween.flags() & TweenFlags::backward) != 0)
        return "status: only what is reversible plays backward";
    if (reversible && tween.reversal->rest != TweenRest::None && (tween.flags() & TweenFlags::queued) == 0)
        return "reversal.rest: what rests needs the status \"waiting\"";
    if (const auto& loop = tween.loop) {
        if (loop->mode == LoopMode::None || loop->passes > INT32_MAX)
            return "loop: it needs a mode, and fewer than 2^31 passes";
        if (loop->pass >= (loop->passes == 0 ? longestFineTime : loop->passes))
            return "loop.pass: it is beyond the last";
        if (tween.kind != TweenKind::Single && !reversible) return "loop: a composition that loops must be reversible";
    }
    if (const auto& links = tween.links) {
        if (std::min<FineTime>(links->leadIn, links->dropped) < 0 ||
            std::max<FineTime>(links->leadIn, links->dropped) > longestFineTime)
            return "links: a time is negative or too long";
    }
    if (tween.kind == TweenKind::Single) return singleFault(tween);
    return (tween.flags() & (TweenFlags::unbegun | TweenFlags::unshown)) == 0 ? nullptr
                                                                              : "status: it does not fit a composition";
}

template <class Entity> const char* offsetFault(const PortableOffset<Entity>& offset) {
    if (const char* fault = propertyFault(offset.property)) return fault;
    if (offset.property.form == PropertyForm::None) return "property: an offset needs one";
    return (offset.values.form == OffsetForm::Boxed) == (offset.property.parts == 0)
               ? nullptr
               : "form: it does not fit the property";
}

} // namespace kineo::detail
