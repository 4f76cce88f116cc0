// The state as checksums, dumps and state files list it, and what must hold of one that was read from a file.
#pragma once

#include <kineo/tween/detail/tree.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

/// Lists a value of a property, or of an offset on it. One that is being read takes its type from the property.
void visitValue(const char* label, const AnyValue& value, const Property& property, bool isOffset, auto& field) {
    if (property.key.form == Nothing || (property.key.form == ForCallback && inFile(field)))
        return skipField(field, label);
    if (property.type) return (isOffset ? property.type->offsets : property.type)->visit(label, value, field);
    property.parts == 1 ? field(label, value.parts[0]) : field(label, value.parts);
}

void visitFields(const Increment& increment, auto& field) {
    field("step", increment.step);
    field("leads", increment.leads);
    field("measured", increment.measured);
}

/// A file has a path's points, and a checksum or a dump their digest.
void visitPath(const PathShape::Shared& path, auto& field) {
    if (!inFile(field)) return field("digest", path->digest);
    auto kind = path ? path->kind : PathKind::Lines;
    auto points = path ? path->points : std::vector<Vec2>{};
    field("pathKind", kind);
    field("points", points);
    whenRead(field, path, [&](auto& read) { read = PathShape::make(kind, points); });
}

inline const char* Record::loss() const {
    if (phase == Cancelled) return nullptr;
    if (extra->onComplete || (live() && extra->onRewind)) return "its handlers (use notify and onNotice)";
    if (!live()) return nullptr;
    if (extra->onValue) return "its callback (tween a member of a listed component)";
    if (extra->curve || EasingParts::isCustom(easing))
        return "its curve, which is a function (use an EasingType or a CubicBezier)";
    const bool again = hasStepsLeft() || (extra->factories && is(Stays) && !is(Kept));
    return again ? "the steps that its factories have yet to make (use a chain, made with then)" : nullptr;
}

inline std::string Record::label() const {
    return (entity == Entity{} ? "" : labelOf(entity) + ": ") + "tween " + std::to_string(index);
}

template <class Visitor> void Record::visit(const Place& at, Visitor& field) const {
    field("phase", phase);
    if (phase == Vacant) return;
    whenRead(field, extra, [](SomeExtra& read) { read.edit(); });
    field("serial", serial);
    field("kind", kind);
    field("entity", entity);
    if constexpr (requires { field.owner; }) {
        field.owner = entity;
        if (const char* lost = field.inFile() ? loss() : nullptr) field.warn(label() + " is saved without " + lost);
    }
    field("flags", NamedBits{flags, flagNames});
    field("notice", extra->notice);
    if (!live()) return;
    field("speed", speed);
    field("group", extra->group);
    field("loop", loop);
    field("passes", span.passes);
    field("pass", at.pass);
    visitFineTime("elapsed", "elapsedFraction", at.elapsed, field);
    visitFineTime("delay", "delayFraction", extra->delay, field);
    field("parent", parentIndex);
    field("after", previousIndex);
    visitFineTime("leadIn", "leadInFraction", extra->leadIn, field);
    if (!single()) {
        field("nextStep", extra->nextStep);
        return visitFineTime("dropped", "droppedFraction", extra->dropped, field);
    }
    visitFineTime("duration", "durationFraction", span.length, field);
    if (!EasingParts::isCustom(easing)) field("easing", easing);
    field("overlap", overlap);
    field("property", property);
    const auto value = [&](const char* name, const AnyValue& listed) {
        visitValue(name, listed, property, adds(), field);
    };
    value("from", ends[0]);
    value("to", ends[1]);
    field("fromKind", fromKind);
    field("toKind", toKind);
    if (kind == Shaking) field("shake", extra->shake);
    if (kind == Springing) field("spring", extra->spring);
    if (kind == OnPath) field("facingAngle", extra->facingAngle), visitPath(extra->path, field);
    if (is(FoundTurn)) value("beforeTurn", extra->beforeTurn);
    if (is(FoundMove)) value("beforeMove", extra->beforeMove);
    if (is(Stays)) field("increments", extra->increments);
}

void visitFields(const Record& tween, auto& field) {
    tween.visit(tween.place, field);
}

void visitFields(const OffsetRecord& offset, auto& field) {
    field("tween", offset.tween);
    field("entity", offset.entity);
    field("property", offset.property);
    visitValue("amount", offset.amount, offset.property, true, field);
    field("applied", offset.applied);
    if (offset.applied) visitValue("base", offset.base, offset.property, false, field);
    if (offset.applied) visitValue("shown", offset.shown, offset.property, false, field);
}

void visitFields(const DueCall& call, auto& field) {
    field("tween", call.tween);
    field("kind", call.kind);
}

void visitFields(const State<>& state, auto& field) {
    field("list", state.list);
    field("offsets", state.offsets);
    field("due", state.due);
    field("lastSerial", state.lastSerial);
}

/// The file may have been damaged or forged.
inline const char* Record::fault() const {
    const auto within = [](FineTime time, FineTime least = 0) { return time >= least && time <= forever; };
    const auto [length, passes] = span;
    const Form form = property.key.form;
    if (phase > Resting || kind > Sequence || loop > Incremental) return "kind: it is unknown";
    if (phase != Vacant && !within(serial, 1)) return "serial: it is out of range";
    if (!live()) return nullptr;
    if (!isFinite(speed) || speed < 0) return "speed: it must be finite and not negative";
    if (!within(length) || !within(extra->delay) || !within(extra->leadIn) || !within(extra->dropped) ||
        !within(place.elapsed, -forever))
        return "duration: a time is negative or too long";
    if (passes > INT32_MAX || (loop == None && passes != 1) || (passes == 0 && length == 0 && single()))
        return "passes: they need a loop mode, and an endless loop a duration above zero";
    if (!within(place.pass) || (passes != 0 && place.pass >= passes)) return "pass: it is beyond the last";
    if (!easing.valid()) return "easing: the curve is not valid";
    if (form != Nothing && entity == Entity{}) return "entity: a tween of a property needs one";
    if (kind == OnPath ? !extra->path || (form != PathPlace && form != PathPose) : form > Nothing)
        return "points: a path needs its property, and 2 to 65536 finite points or 4 for a bezier";
    if (extra->shake.swings == 0 || extra->shake.swings > mostSwings) return "shake.swings: it is out of range";
    if (kind == Springing ? extra->spring.fault() || length > extra->spring.longest() || property.type || adds()
                          : is(Aimed | Unmeasured))
        return "spring: it does not fit the tween, or its period or damping is out of range";
    return is(Clocked | Backward) && (kind == Springing || kind == Sequence) ? "flags: they do not fit its kind"
                                                                             : nullptr;
}

/// Links the nodes of a state to their compositions. Returns what is wrong with the links, or null.
template <class Lazy> const char* linkMembers(Nodes<Lazy>& nodes) {
    const auto live = [&](Index index) {
        return index < nodes.taken.size() && nodes.all[index]->live() ? nodes.all[index].get() : nullptr;
    };
    bool sound = true;
    nodes.forEach([&](Node& node) {
        node.parent = live(node.parentIndex);
        node.previous = live(node.previousIndex);
        if (!node.parent || node.parent->single() ||
            (node.previous && node.previous->parentIndex != node.parentIndex)) {
            sound &= node.parentIndex == none && !node.previous;
        } else {
            sound &= !std::exchange(node.previous ? node.previous->next : node.parent->first, &node);
        }
    });
    // No node has two links to it, so none is reached twice. One that lies in a cycle is not reached at all.
    std::size_t reached = 0;
    const auto walk = [&](const auto& self, Node& node, int depth) -> void {
        ++reached;
        const int inherited = node.parent && node.parent->is(Clocked) ? node.parent->flags : 0;
        sound &= depth <= deepestNesting && !(node.parent && node.is(Backward)) &&
                 (inherited != 0     ? ((inherited ^ node.flags) & (Clocked | Driven)) == 0
                  : node.is(Clocked) ? !node.single()
                                     : !node.is(Driven));
        for (Node* member = node.first; member && sound; member = member->next) {
            self(self, *(node.last = member), depth + 1);
            if (member->phase != Resting) ++node.running;
        }
        sound &= node.kind == Sequence ? node.first == node.last : node.single() || node.first;
    };
    nodes.forEach([&](Node& node) {
        if (sound && !node.parent) walk(walk, node, 0);
    });
    return sound && reached == nodes.liveCount ? nullptr
                                               : "list: the links between compositions and their members are not sound";
}

/// The tweens' share of a snapshot.
template <class Lazy> struct SavedTweens final : SavedPart {
    State<Lazy> state;
    Routes<Lazy>* routes = nullptr; ///< For reading a file.

    PartFields fields() override { return {fieldOf(state)}; }
    void reset() override { state = {}; }

    void check(FieldVisitor& reader) override {
        Nodes<Lazy> nodes;
        for (Record& tween : state.list) {
            tween.index = static_cast<Index>(nodes.taken.size());
            if (const char* fault = tween.fault())
                return reader.refuse("list[" + std::to_string(tween.index) + "]." + fault);
            nodes.append(tween);
            state.lastSerial = greater(lesser(state.lastSerial, forever), tween.serial);
            if (tween.kind == Springing && tween.live()) tween.spring().findRates();
            if (tween.kind == Sequence) tween.span.passes = passesUpTo(tween.place); // it has no factories
            if (tween.property.key.form == ByName && !routes->of(tween.property).type)
                reader.warn(tween.label() + " moves nothing, since the property " +
                            quote(routes->context.names->text(tween.property.key.name())) + " is not bound");
        }
        state.lastSerial = lesser(greater(state.lastSerial, 0), forever);
        if (const char* fault = linkMembers(nodes)) return reader.refuse(fault);
        for (const OffsetRecord& offset : state.offsets) {
            const Record* tween = offset.tween < state.list.size() ? &state.list[offset.tween] : nullptr;
            if (offset.tween != none && !(tween && tween->live() && tween->adds() &&
                                          tween->property == offset.property && tween->entity == offset.entity))
                return reader.refuse("offsets: each needs a tween of the same entity and property that adds or shakes");
        }
        for (const DueCall& call : state.due) {
            if (call.tween >= state.list.size() || state.list[call.tween].phase == Vacant)
                return reader.refuse("due: a tween neither runs nor has just ended");
        }
    }
};

} // namespace kineo::detail::tweening
