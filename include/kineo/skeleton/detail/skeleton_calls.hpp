#pragma once

#include <kineo/core/detail/text.hpp>
#include <kineo/scene/detail/bounds.hpp>
#include <kineo/skeleton/detail/rig_check.hpp>
#include <kineo/skeleton/detail/rig_compiler.hpp>
#include <kineo/skeleton/detail/rig_edits.hpp>
#include <kineo/skeleton/detail/rigs.hpp>
#include <kineo/skeleton/validate.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace kineo {

namespace detail {

using RigFault = std::optional<std::string>;

/// Runs `apply(skeleton, seat)` on a layer, which returns its fault if it has changed nothing.
template <class Engine, class Apply>
void changeSkeleton(Engine& rigs, Entity entity, const char* call, int layer, Apply apply) {
    const Pass pass{rigs.context};
    Skeleton* skeleton = rigs.context.require(rigs.skeletons, entity, call, "Skeleton");
    if (!skeleton) return;
    rigs.settle(entity, *skeleton);
    Seat seat;
    seat.layer = static_cast<std::uint8_t>(layer);
    const bool known = layer >= 0 && layer < RigPlayhead::layerCount && rigs.read(entity, seat);
    if (const RigFault fault = known ? apply(*skeleton, seat) : "the layer must be from 0 to 15")
        rigs.context.reportOn(entity, call + (": " + *fault));
    rigs.context.events.deliver();
}

inline RigFault faultOf(const SkeletonPlayOptions& options, const CompiledRig* rig, const NameBook& names) {
    const Time fade = options.fade.value_or(Time{});
    if (fade < Time{} || fade > rigLimits::duration) return "the fade must be from 0 to 3600 s";
    if (const char* fault = numberFault({.weight = options.weight.value_or(1)})) return fault;
    if (!isFinite(options.speed.value_or(1))) return "the speed is NaN or infinite";
    const Name mask = options.mask.value_or(Name{});
    if (!rig || mask.empty() || rig->maskOf(mask) != BoneMask{}) return {};
    Texts known = namesOf(rig->source.masks);
    for (const RigBone& each : rig->source.bones) known.push_back(each.name);
    return names.unknown("mask or bone", mask, std::move(known));
}

inline FloatRect boundsOf(std::span<const Vec2> corners) {
    const auto [low, high] = Bounds::around(corners);
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

/// Whether a ray to the right of the point crosses an odd number of sides. As in a `FloatRect`, the left and top edges
/// are inside.
inline bool encloses(std::span<const Vec2> corners, Vec2 point) {
    bool inside = false;
    Vec2 from = corners.back() - point;
    for (const Vec2 corner : corners) {
        const Vec2 to = corner - point;
        const double area = Affine{from.x, from.y, to.x, to.y}.determinant();
        if ((from.y > 0) != (to.y > 0) && (to.y > 0 ? area > 0 : area < 0)) inside = !inside;
        from = to;
    }
    return inside;
}

/// What plays on a layer. It has no clip if there is none.
template <class Engine> Seat seatOn(const Engine& rigs, Entity entity, int layer) {
    Seat seat;
    seat.layer = static_cast<std::uint8_t>(layer);
    if (layer >= 0 && layer < RigPlayhead::layerCount) rigs.read(entity, seat);
    return seat;
}

} // namespace detail

template <class Engine> SkeletonCalls<Engine>::SkeletonCalls(const detail::Binding& binding) : detail::System{binding} {
    engine();
}

template <class Engine> detail::Channel& SkeletonCalls<Engine>::channel() const {
    return engine().channel;
}

template <class Engine> void SkeletonCalls<Engine>::operator()(Time dt) {
    Engine& rigs = engine();
    runUpdate(dt, &rigs, [&] {
        rigs.update();
        rigs.player.callOut(false);
        rigs.player.showFollowers();
    });
}

template <class Engine> bool SkeletonCalls<Engine>::registerRig(const Rig& rig) {
    const detail::RigCheck check{rig};
    if (const auto valid = check.result(); !valid) return context().report(valid.error().message);
    const auto compiled = std::make_shared<detail::CompiledRig>(rig);
    detail::RigCompiler{*compiled}.run();
    compiled->digest = check.digest();
    engine().anySprings |= !rig.springs.empty();
    return engine().shop.rigs.add(rig.name, detail::textsOf(rig), compiled);
}

template <class Engine> const Rig* SkeletonCalls<Engine>::getRig(Name name) const {
    const auto* rig = engine().shop.rigs.template find<detail::CompiledRig>(name);
    return rig ? &rig->source : nullptr;
}

template <class Engine>
void SkeletonCalls<Engine>::start(Entity entity, const char* call, Name clip, const SkeletonPlayOptions& options,
                                  bool rewinds) {
    Engine& rigs = engine();
    changeSkeleton(rigs, entity, call, options.layer, [&](Skeleton& skeleton, const detail::Seat& seat) {
        detail::RigFault fault = detail::faultOf(options, rigs.rigOf(&skeleton), *context().names);
        detail::ClipRequest request{.clip = clip,
                                    .speed = options.speed,
                                    .restart = rewinds,
                                    .layer = seat.layer,
                                    .fade = options.fade.value_or(Time{}),
                                    .weight = options.weight,
                                    .mask = options.mask,
                                    .additive = options.additive};
        request.chooseLoop(options.loop);
        if (fault) return fault;
        rigs.player.play(entity, rigs, request);
        if (options.fade) rigs.hurry(entity, skeleton, seat.layer, *options.fade);
        return fault;
    });
}

template <class Engine> void SkeletonCalls<Engine>::pause(AnyEntity entity, int layer) {
    Engine& rigs = engine();
    changeSkeleton(rigs, entity, "pause", layer, [&](Skeleton&, detail::Seat& seat) -> detail::RigFault {
        if (seat.clip.empty()) return "no clip plays on layer " + std::to_string(layer);
        seat.set(detail::Paused);
        rigs.write(entity, seat);
        return {};
    });
}

template <class Engine> void SkeletonCalls<Engine>::setTime(AnyEntity entity, Time time, Cues cues, int layer) {
    Engine& rigs = engine();
    changeSkeleton(rigs, entity, "setTime", layer, [&](Skeleton&, const detail::Seat& seat) -> detail::RigFault {
        if (seat.clip.empty()) return "no clip plays on layer " + std::to_string(layer);
        if (time < Time{}) return "the time must be finite and not negative";
        rigs.player.setTime(entity, rigs, seat, time, cues);
        return {};
    });
}

template <class Engine> Name SkeletonCalls<Engine>::clip(AnyEntity entity, int layer) const {
    return seatOn(engine(), entity, layer).clip;
}

template <class Engine> Time SkeletonCalls<Engine>::time(AnyEntity entity, int layer) const {
    const detail::Seat seat = seatOn(engine(), entity, layer);
    return Time::fromUnits(seat.asset ? seat.position(seat.asset->course) : seat.time);
}

template <class Engine> bool SkeletonCalls<Engine>::finished(AnyEntity entity, int layer) const {
    return seatOn(engine(), entity, layer).has(detail::Finished);
}

template <class Engine>
void SkeletonCalls<Engine>::edit(Entity entity, const char* call, const Edit& wanted, bool keep) {
    Engine& rigs = engine();
    changeSkeleton(rigs, entity, call, 0, [&](Skeleton& skeleton, const detail::Seat&) -> detail::RigFault {
        std::vector<Edit>& edits = skeleton.internal.edits;
        const auto old = std::ranges::find_if(
            edits, [&](const Edit& each) { return each.kind == wanted.kind && each.part == wanted.part; });
        if (!keep && old != edits.end()) {
            edits.erase(old);
        } else {
            const detail::CompiledRig* rig = rigs.rigOf(&skeleton);
            if (const char* fault = detail::numberFault(wanted.bone)) return fault;
            if (detail::RigFault fault = rig ? detail::nameFault(*rig, wanted, *context().names) : std::nullopt)
                return fault;
            if (keep) (old == edits.end() ? edits.emplace_back() : *old) = wanted;
        }
        rigs.showNested(entity, skeleton);
        return {};
    });
}

template <class Engine> std::optional<Affine> SkeletonCalls<Engine>::bone(AnyEntity entity, Name name) const {
    const detail::Pass pass{context()};
    const auto subject = engine().posing.subjectOf(entity);
    const auto index = subject.rig ? subject.rig->boneIndex.find(name) : nullptr;
    if (!index) return std::nullopt;
    const Affine toWorld = ownLookOf(context(), entity).toWorld;
    return (detail::BoneMatrix::of(toWorld) * engine().posing.bonesOf(subject, toWorld).matrices[*index]).affine();
}

template <class Engine>
void SkeletonCalls<Engine>::eachBone(AnyEntity entity, detail::Visitor<const RigBone&, const Affine&> visit) const {
    const detail::Pass pass{context()};
    const auto subject = engine().posing.subjectOf(entity);
    if (!subject.rig) return;
    const Affine toWorld = ownLookOf(context(), entity).toWorld;
    const detail::RigPoses::Loan copy{engine().shop.poses};
    copy->bones = engine().posing.bonesOf(subject, toWorld);
    for (std::size_t place = 0; place < subject.rig->bones.size(); ++place)
        visit(subject.rig->source.bones[place],
              (detail::BoneMatrix::of(toWorld) * copy->bones.matrices[place]).affine());
}

template <class Engine>
void SkeletonCalls<Engine>::eachPart(AnyEntity entity, detail::Visitor<const SkeletonPart&> visit) const {
    const detail::Pass pass{context()};
    const detail::OwnLook look = ownLookOf(context(), entity);
    const auto show = [&](const detail::PosedRig& posed, std::span<const detail::ShownArt> slots) {
        const detail::ShownArt& shown = slots[0];
        const auto give = [&](std::span<const Vec2> vertices) {
            visit({posed.pathOf(shown), shown.art->texture, vertices, shown.art->texels, shown.art->triangles,
                   posed.colorOf(shown), shown.art->blend});
        };
        if (shown.is(detail::Art::Kind::Image)) give(shown.art->cornersOn(posed.bones, posed.placement));
        if (shown.is(detail::Art::Kind::Mesh)) give(posed.verticesOf(shown));
        return 1U;
    };
    if (look.visible) engine().posing.walk(entity, look.toWorld, look.color, detail::PoseUse::Visit, show);
}

template <class Engine> std::optional<FloatRect> SkeletonCalls<Engine>::box(AnyEntity entity, Name slot) const {
    std::optional<FloatRect> found;
    engine().posing.eachBox(entity, detail::PoseUse::Ask, [&](Name name, std::span<const Vec2> corners) {
        if (name == slot) found = detail::boundsOf(corners);
    });
    return found;
}

template <class Engine> bool SkeletonCalls<Engine>::contains(AnyEntity entity, Name slot, Vec2 point) const {
    bool inside = false;
    engine().posing.eachBox(entity, detail::PoseUse::Ask, [&](Name name, std::span<const Vec2> corners) {
        if (name == slot) inside = detail::encloses(corners, point);
    });
    return inside;
}

template <class Engine>
void SkeletonCalls<Engine>::eachBox(AnyEntity entity, detail::Visitor<const std::string&, FloatRect> visit) const {
    eachPolygon(entity, [&](const std::string& name, std::span<const Vec2> corners) {
        visit(name, detail::boundsOf(corners));
    });
}

template <class Engine>
void SkeletonCalls<Engine>::eachPolygon(AnyEntity entity,
                                        detail::Visitor<const std::string&, std::span<const Vec2>> visit) const {
    engine().posing.eachBox(entity, detail::PoseUse::Visit, visit);
}

} // namespace kineo
