// The state as checksums, dumps and state files list it, and what must hold of one that was read from a file.
#pragma once

#include <kineo/tween/detail/routes.hpp>
#include <kineo/tween/detail/tree.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

/// What a slot stands for, in any registry.
inline Property propertyOf(Slot slot, const std::vector<Property>& listed) {
    if (slot >= firstListedSlot) return listed[slot - firstListedSlot];
    return {PropertyLabel{static_cast<TweenTarget>(slot)}.text};
}

/// Lists a value of a property, or of an offset on it. One that is being read takes its type from the property.
void visitValue(const char* label, const AnyValue& value, const Property& property, bool isOffset, auto& field) {
    const Member& member = property.member;
    if (const ValueType* type = member.type && isOffset ? member.type->offsets : member.type) {
        if constexpr (std::same_as<decltype(field), Hasher&>) {
            type->hash(value, field);
        } else {
            type->visit(label, value, field);
        }
    } else if (member.parts > 1) {
        field(label, value.parts);
    } else if (member.parts == 1 || !property.name.empty()) {
        field(label, value.parts[0]);
    } else {
        skipField(field, label);
    }
}

void visitFields(const Increment& increment, auto& field) {
    field("step", increment.step);
    field("leads", increment.leads);
    field("measured", increment.measured);
}

void visitFields(const DueCall& call, auto& field) {
    field("tween", call.tween);
    field("kind", call.kind);
}

/// A file has a path's points, and a checksum or a dump their digest.
void visitPath(const Extra& extra, auto& field) {
    field("face", extra.facing.face);
    field("angle", extra.facing.angle);
    if (!inFile(field)) return field("digest", extra.path->digest);
    PathKind kind = extra.path ? extra.path->kind : PathKind::Lines;
    std::vector<Vec2> points;
    if (extra.path) points = extra.path->points;
    field("pathKind", kind);
    field("points", points);
    whenRead(field, extra, [&](Extra& read) { read.path = PathShape::make(kind, points); });
}

/// Lists a node, with what its indices lead to. It makes no difference whether it has an extra of its own.
void visitTween(const Node& node, const Extra& extra, const Property& property, const Ends& ends, const Easing& easing, auto& field) {
    field("phase", node.phase);
    if (node.phase == Phase::Vacant) return;
    field("serial", node.serial);
    field("kind", node.kind);
    field("entity", node.entity);
    field("flags", NamedBits{node.flags, flagNames});
    field("notice", extra.notice);
    if (!node.live()) return;
    field("speed", node.speed);
    field("group", extra.group);
    field("loop", node.loop);
    field("passes", node.passes);
    field("pass", node.place.pass);
    visitFineTime("elapsed", "elapsedFraction", node.place.elapsed, field);
    visitFineTime("delay", "delayFraction", extra.delay, field);
    field("parent", node.parent);
    if (node.parent != none) {
        field("after", node.previous);
        visitFineTime("leadIn", "leadInFraction", extra.leadIn, field);
    }
    if (!node.single()) {
        field("nextStep", extra.nextStep);
        return visitFineTime("dropped", "droppedFraction", extra.dropped, field);
    }
    visitFineTime("duration", "durationFraction", node.length, field);
    field("easing", easing);
    field("overlap", node.overlap);
    if (node.kind != Kind::Path) visitFields(property, field);
    const Property typed = node.kind == Kind::Path ? Property{{}, valueMember<Vec3>()} : property;
    visitValue("from", ends[0], typed, node.adds(), field);
    visitValue("to", ends[1], typed, node.adds(), field);
    field("fromKind", node.fromKind);
    field("toKind", node.toKind);
    if (node.kind == Kind::Shake) field("shake", extra.shake);
    if (node.kind == Kind::Spring) field("spring", extra.spring);
    if (node.kind == Kind::Path) visitPath(extra, field);
    if (node.is(FoundTurn)) visitValue("beforeTurn", extra.beforeTurn, typed, node.adds(), field);
    if (node.is(FoundMove)) visitValue("beforeMove", extra.beforeMove, typed, node.adds(), field);
    bool incremented = extra.increments[0].measured;
    field("incremented", incremented);
    if (incremented) field("increments", extra.increments);
}

void visitOffset(const Offset& offset, const Property& property, auto& field) {
    field("tween", offset.tween);
    field("entity", offset.entity);
    bool onPath = offset.slot == pathSlot || offset.slot == facingSlot;
    field("onPath", onPath);
    if (!onPath) visitFields(property, field);
    const Property typed = onPath ? Property{{}, valueMember<Vec3>()} : property;
    visitValue("amount", offset.amount, typed, true, field);
    field("applied", offset.applied);
    if (offset.applied) visitValue("base", offset.base, typed, false, field);
    if (offset.applied) visitValue("shown", offset.shown, typed, false, field);
    whenRead(field, offset, [&](Offset& read) { read.slot = onPath ? pathSlot : noSlot; });
}

inline Easing easingOf(const Node& node, const Extra& extra) {
    return inTable(node.curve) ? Easing{node.curve} : extra.easing;
}

/// A node in a dump or a file: the same records, side by side.
struct ListedTween {
    Node node{};
    Extra extra{};
    Property property{};
    Ends ends{};
    Easing easing{};
    const char* loss = nullptr; ///< What a file cannot hold of it.

    friend void visitFields(const ListedTween& tween, auto& field) {
        Easing easing = tween.easing;
        Property property = tween.property;
        if constexpr (requires { field.owner; }) {
            field.owner = tween.node.entity;
            if (tween.loss && field.inFile()) field.warn(tween.describe(tween.loss));
            if (field.inFile() && EasingParts::isCustom(easing)) easing = {};
            if (field.inFile() && property.member.owner == 0) property.member = {};
        }
        visitTween(tween.node, tween.extra, property, tween.ends, easing, field);
        whenRead(field, tween, [&](ListedTween& read) { read.easing = easing, read.property = property; });
    }

    std::string describe(std::string_view problem) const {
        return (node.entity == Entity{} ? "" : EntityLabel{node.entity}.text() + ": ") + "tween " + std::to_string(node.lane) + ' ' + std::string{problem};
    }
};

struct ListedOffset {
    Offset offset{};
    Property property{};

    friend void visitFields(const ListedOffset& listed, auto& field) { visitOffset(listed.offset, listed.property, field); }
};

struct Listing {
    std::vector<ListedTween> list; ///< By index.
    std::vector<ListedOffset> offsets;
    std::vector<DueCall> due;
    std::int64_t lastSerial = 0;

    friend void visitFields(const Listing& all, auto& field) {
        field("list", all.list);
        field("offsets", all.offsets);
        field("due", all.due);
        field("lastSerial", all.lastSerial);
    }
};

/// The field of a node that is wrong, and why, or null. The file may have been damaged or forged.
inline const char* faultOf(const ListedTween& tween) {
    const Node& node = tween.node;
    const Extra& extra = tween.extra;
    const auto within = [](FineTime time, FineTime least) { return time >= least && time <= forever; };
    if (node.phase > Phase::Resting || node.kind > Kind::Sequence || node.loop > LoopMode::Incremental) return "kind: it is unknown";
    if (node.phase != Phase::Vacant && (!within(node.serial, 1) || static_cast<std::uint32_t>(node.serial) == 0)) return "serial: it is out of range";
    if (!(isFinite(node.speed) && node.speed >= 0)) return "speed: it must be finite and not negative";
    if (!within(node.length, 0) || !within(extra.delay, 0) || !within(extra.leadIn, 0) || !within(extra.dropped, 0))
        return "duration: a time is negative or too long";
    if (!within(node.place.elapsed, -forever)) return "elapsed: it is too long";
    if (node.passes > INT32_MAX || (node.loop == LoopMode::None && node.passes != 1)) return "passes: they need a loop mode, and must be below 2^31";
    if (!within(node.place.pass, 0) || (node.passes != 0 && node.place.pass >= node.passes)) return "pass: it is beyond the last";
    if (!node.single()) return nullptr;
    if (node.passes == 0 && node.length == 0) return "passes: an endless loop needs a duration above zero";
    if (!tween.easing.valid()) return "easing: the curve is not valid";
    if (node.kind == Kind::Path && !(extra.path && isFinite(extra.facing.angle))) return "points: it needs 2 to 65536 finite points, or 4 for a bezier";
    if (extra.shake.swings == 0 || extra.shake.swings > INT32_MAX) return "shake.swings: it is out of range";
    if (node.kind != Kind::Spring) return node.is(Aimed | Unmeasured) ? "flags: they do not fit its kind" : nullptr;
    if (extra.spring.fault() || node.length > extra.spring.longest()) return "spring: the period or the damping is out of range";
    return tween.property.member.type || node.adds() || node.is(Clocked | Backward) ? "spring: it does not fit its property or its flags" : nullptr;
}

/// The tweens' share of a snapshot.
template <class Lazy> class SavedTweens final : public SavedPart {
public:
    Tree<Lazy> state;
    BasicContext<Lazy>* context = nullptr; ///< For reading a file.

    PartFields fields() override {
        listing_ = {{}, {}, state.due, state.lastSerial};
        for (Index index = 0; index < state.nodes.size(); ++index) {
            const Node& node = state[index];
            ListedTween& tween = listing_.list.emplace_back();
            if (node.phase == Phase::Vacant) continue;
            tween = {node, state.peek(index), propertyOf(node.slot, state.properties), state.ends(index), easingOf(node, state.peek(index)), lossOf(index)};
            tween.node.lane = index;
        }
        for (const Offset& offset : state.offsets) listing_.offsets.push_back({offset, propertyOf(offset.slot, state.properties)});
        return {fieldOf(listing_)};
    }

    void reset() override { state = {}; }

    /// It trusts no link, and works out again whatever follows from the rest.
    void check(FieldVisitor& reader) override {
        const auto each = [&](const char* label, std::size_t count, auto step) {
            for (Index index = 0; index < count && !reader.refused(); ++index) {
                if (const char* fault = step(index)) reader.refuse(label + ('[' + std::to_string(index)) + "]." + fault);
            }
        };
        state = {};
        state.due = listing_.due;
        state.lastSerial = std::clamp<std::int64_t>(listing_.lastSerial, 0, forever);
        const std::size_t count = listing_.list.size();
        each("list", count, [&](Index index) { return addTween(index, reader); });
        each("list", count, [&](Index index) { return link(index); });
        each("list", count, [&](Index index) { return state[index].live() && state[index].parent == none ? walk(index, 0) : nullptr; });
        each("list", count, [&](Index index) { return state[index].live() && state[index].lane == 0 ? "parent: it lies in a cycle" : nullptr; });
        each("offsets", listing_.offsets.size(), [&](Index index) { return addOffset(listing_.offsets[index]); });
        each("due", state.due.size(), [&](Index index) {
            const Index node = state.due[index].tween;
            return node < count && state[node].phase != Phase::Vacant ? nullptr : "tween: it neither runs nor has just ended";
        });
        listing_ = {};
    }

private:
    const char* lossOf(Index index) {
        const Node& node = state[index];
        const Extra& extra = state.peek(index);
        bool due = node.live(), loops = false;
        for (const DueCall& call : state.due) due = due || call.tween == index;
        for (Index at = node.live() ? index : none; at != none; at = state[at].parent) loops = loops || state[at].passes != 1;
        if (due && (extra.onComplete || extra.onRewind)) return "is saved without its handlers (use notify and onNotice)";
        if (!node.live()) return nullptr;
        if (extra.onValue) return "is saved without its callback (tween a member of a listed component)";
        if (extra.curve || EasingParts::isCustom(easingOf(node, extra)))
            return "is saved without its curve, which is a function (use an EasingType or a CubicBezier)";
        return extra.factories && (loops || extra.nextStep < extra.factories->size())
                   ? "is saved without the steps that its factories have yet to make (use a chain, made with then)" : nullptr;
    }

    /// `noSlot` if the property is gone.
    Slot slotOf(const Property& property) {
        if (property.member.owner == 0) {
            const std::optional<PropertyIndex> index = context->template share<BasicPropertyList<Lazy>>().find(property.name);
            if (!index || *index < noSlot) return static_cast<Slot>(index.value_or(noSlot));
        }
        std::size_t at = 0;
        while (at < state.properties.size() && state.properties[at] != property) ++at;
        if (at == state.properties.size()) state.properties.push_back(property);
        return static_cast<Slot>(firstListedSlot + at);
    }

    const char* addTween(Index index, FieldVisitor& reader) {
        ListedTween& tween = listing_.list[index];
        if (const char* fault = faultOf(tween)) return fault;
        tween.node.lane = index;
        Node& node = state.nodes.emplace_back(tween.node);
        node.lane = 0; // until a walk from a root has reached it
        node.set(Stays | InIdleList | InReelList, false);
        if (node.phase == Phase::Vacant) return nullptr;
        state.extra(index) = tween.extra;
        state.lastSerial = std::max<std::int64_t>(state.lastSerial, node.serial);
        if (node.kind == Kind::Sequence) node.passes = static_cast<std::uint32_t>((node.place.pass &= INT32_MAX / 2) + 1); // it has no factories
        if (!node.live() || !node.single()) return nullptr;

        node.slot = node.kind != Kind::Path ? slotOf(tween.property) : tween.extra.facing.face ? facingSlot : pathSlot;
        node.curve = EasingParts::isNamed(tween.easing) ? EasingParts::type(tween.easing) : EasingType::CubicBezier;
        state.extra(index).easing = tween.easing;
        state.setEnds(index, tween.ends);
        if (node.kind == Kind::Spring) state.extra(index).spring.findRates();
        if (node.slot != noSlot) return node.entity == Entity{} ? "entity: a tween of a property needs one" : nullptr;

        // It keeps only its timing, so that what waits for it still starts on time.
        if (!tween.property.name.empty())
            reader.warn(tween.describe("moves nothing, since the property " + quote(context->names->text(tween.property.name)) + " is not bound"));
        if (node.kind == Kind::Spring && node.mustRead()) node.length = normalRate;
        node.kind = Kind::Single;
        node.overlap = Overlap::Cover;
        node.fromKind = node.toKind = EndKind::Given;
        node.set(Aimed | Unmeasured, false);
        return nullptr;
    }

    const char* link(Index index) {
        const Node& node = state[index];
        if (node.parent == none) return nullptr;
        const auto isLive = [&](Index at) { return at < state.nodes.size() && state[at].live(); };
        if (!isLive(node.parent) || state[node.parent].single()) return "parent: it is no composition in the list";
        if (node.previous != none && (!isLive(node.previous) || state[node.previous].parent != node.parent))
            return "after: it is no member of the same composition";
        Index& link = node.previous == none ? state.extra(node.parent).first : state[node.previous].next;
        return std::exchange(link, index) == none ? nullptr : "after: another member has the same place";
    }

    /// No node has two links to it, so none is reached twice.
    const char* walk(Index index, int depth) {
        Node& node = state[index];
        Extra& extra = state.extra(index);
        node.lane = 1;
        if (depth > deepestNesting) return "parent: compositions lie too deep inside one another";
        const bool reelHolds = depth != 0 && state[node.parent].is(Clocked);
        if (reelHolds) node.set(Clocked);
        node.set(Driven, reelHolds ? state[node.parent].is(Driven) : node.is(Driven) && node.is(Clocked));
        if (node.is(Clocked) && (node.kind == Kind::Sequence || node.kind == Kind::Spring || (node.single() && !reelHolds)))
            return "flags: it cannot be clocked";
        if (node.is(Backward) && (depth != 0 || !(node.single() || node.is(Clocked)))) return "flags: it cannot play backward";
        for (Index at = extra.first; at != none; at = state[at].next) {
            if (const char* fault = walk(extra.last = at, depth + 1)) return fault;
            if (state[at].phase != Phase::Resting) ++extra.running;
        }
        const bool fits = node.kind == Kind::Sequence ? extra.first == extra.last : node.single() || extra.first != none;
        return fits ? nullptr : "kind: a composition has no members, or a sequence two steps at once";
    }

    const char* addOffset(ListedOffset& listed) {
        Offset& offset = listed.offset;
        const bool onPath = offset.slot == pathSlot;
        if (!onPath) offset.slot = slotOf(listed.property);
        if (offset.slot == noSlot) return nullptr;
        const Node* node = offset.tween < state.nodes.size() ? &state[offset.tween] : nullptr;
        if (onPath && node && node->kind == Kind::Path) offset.slot = node->slot;
        if (offset.tween != none && !(node && node->live() && node->adds() && node->slot == offset.slot && node->entity == offset.entity))
            return "tween: it must be a tween of the same entity and property that adds or shakes";
        state.offsets.push_back(offset);
        return offset.entity == Entity{} ? "entity: an offset needs one" : nullptr;
    }

    Listing listing_;
};

} // namespace kineo::detail::tweening
