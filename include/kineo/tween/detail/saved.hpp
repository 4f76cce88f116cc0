// The state as checksums, dumps and state files list it, and what must hold of one that was read from a file.
#pragma once

#include <kineo/tween/detail/tree.hpp>

#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

namespace kineo::detail::tweening {

/// Lists a value of a property, or of an offset on it. One that is being read takes its type from the property.
void visitValue(const char* label, const AnyValue& value, const Property& property, bool isOffset, auto& field) {
    if (property.form == Nothing || (property.form == ForCallback && inFile(field))) return skipField(field, label);
    if (!property.type) return property.parts == 1 ? field(label, value.parts[0]) : field(label, value.parts);
    const ValueType& type = isOffset ? *property.type->offsets : *property.type;
    if constexpr (requires { field.owner; }) {
        type.visit(label, value, field);
    } else {
        field(label, type.hash(value));
    }
}

void visitFields(const Increment& increment, auto& field) {
    field("step", increment.step);
    field("leads", increment.leads);
    field("measured", increment.measured);
}

/// A file has a path's points, and a checksum or a dump their digest.
void visitPath(const Path& path, auto& field) {
    const auto& shape = shapeOf(path);
    if (!inFile(field)) return field("digest", shape->digest);
    auto kind = shape ? shape->kind : PathKind::Lines;
    auto points = shape ? shape->points : std::vector<Vec2>{};
    field("pathKind", kind);
    field("points", points);
    whenRead(field, shape, [&](auto& read) { read = PathShape::make(kind, points); });
}

inline const char* Record::loss() const {
    if (handlers && phase != Cancelled) return "its handlers; use notify or notifyRewind with onNotice, or thenDestroy";
    if (!live()) return nullptr;
    if (extra->onValue) return "its callback; use tweens.timeScale, or tween a member of a listed component";
    if (extra->curve || easing.function()) return "its curve, which is a function; use an EasingType or a CubicBezier";
    const bool again = hasStepsLeft() || (extra->factories && stays && !kept);
    return again ? "the steps that its factories have yet to make; use a chain, made with then" : nullptr;
}

inline std::string Record::label() const {
    return Message{entity == Entity{} ? "" : labelOf(entity) + ": ", "tween ", index};
}

void Record::visit(const Place& at, auto& field) const {
    field("phase", phase);
    if (phase == Vacant) return;
    whenRead(field, extra, [](SomeExtra& read) { read.edit(); });
    field("serial", serial);
    field("kind", kind);
    field("entity", entity);
    if constexpr (requires { field.owner; }) {
        field.owner = entity;
        if (const char* lost = field.inFile() ? loss() : nullptr) field.warn(label() + " cannot be saved with " + lost);
    }
    field("notice", notice);
    field("rewindNotice", rewindNotice);
    field("destroys", doomed);
    if (!live()) return field("expiring", expiring);
    field("paused", paused);
    field("backward", backward);
    field("finishing", finishing);
    field("kept", kept);
    field("stays", stays);
    field("clocked", clocked);
    field("driven", driven);
    field("speed", speed);
    field("group", group);
    field("loop", loop);
    field("passes", passes);
    field("pass", at.pass);
    visitFineTime("elapsed", "elapsedFraction", at.elapsed, field);
    visitFineTime("delay", "delayFraction", delay, field);
    field("parent", parentIndex);
    field("after", previousIndex);
    visitFineTime("leadIn", "leadInFraction", leadIn, field);
    if (!single()) {
        field("early", early);
        field("lostMember", lostMember);
        field("nextStep", extra->nextStep);
        return visitFineTime("dropped", "droppedFraction", dropped, field);
    }
    visitFineTime("duration", "durationFraction", length, field);
    if (!easing.function()) field("easing", easing);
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
    if (kind == Springing) field("spring", extra->spring), field("aimed", aimed), field("unmeasured", unmeasured);
    if (kind == OnPath) field("facingAngle", extra->facingAngle), visitPath(extra->path, field);
    if (!stays) return;
    const auto& [turn, move] = extra->found;
    field("foundTurn", turn.made);
    field("foundMove", move.made);
    if (turn.made) value("beforeTurn", turn.value);
    if (move.made) value("beforeMove", move.value);
    field("increments", extra->increments);
}

void visitFields(const Record& tween, auto& field) {
    tween.visit(tween.place, field);
}

void visitFields(const Offset& offset, auto& field) {
    if (offset.ended) return;
    field("tween", offset.tween);
    field("entity", offset.entity);
    field("property", offset.property);
    visitValue("amount", offset.amount, offset.property, true, field);
    field("applied", offset.applied);
    if (!offset.applied) return;
    visitValue("base", offset.base, offset.property, false, field);
    visitValue("shown", offset.shown, offset.property, false, field);
}

void visitFields(const DueCall& call, auto& field) {
    field("tween", call.tween);
    field("kind", call.kind);
}

/// The file may have been damaged or forged.
inline const char* Record::fault() const {
    const auto within = [](auto... times) { return ((times >= 0 && times <= forever) && ...); };
    if (phase != Vacant && (serial == 0 || !within(serial))) return "serial: it is out of range";
    if (!live()) return nullptr;
    if (!isFinite(speed) || speed < 0) return "speed: it must be finite and not negative";
    if (!within(length, delay, leadIn, dropped, std::abs(place.elapsed)))
        return "duration: a time is negative or too long";
    if (passes > INT32_MAX || (loop == None && passes != 1) || (passes == 0 && length == 0 && single()))
        return "passes: they need a loop mode, and an endless loop a duration above zero";
    if (!within(place.pass) || (passes != 0 && place.pass >= passes)) return "pass: it is beyond the last";
    if (!easing.valid()) return "easing: the curve is not valid";
    if (property.form == OfTimeScale)
        return kind == Plain && !adds() ? nullptr : "property: a time scale needs a single tween that does not add";
    if (property.form != Nothing && entity == Entity{}) return "entity: a tween of a property needs one";
    if (kind == OnPath ? !extra->path.valid() || property.form < PathPlace : property.form > Nothing)
        return "points: a path needs its property, and 2 to 65536 finite points or 4 for a bezier";
    if (extra->shake.swings < 1 || extra->shake.swings > mostSwings) return "shake.swings: it is out of range";
    if (kind == Springing && (extra->spring.fault() || length > extra->spring.longest() || property.type || adds()))
        return "spring: it does not fit the tween, or its period or damping is out of range";
    return (clocked || backward) && (kind == Springing || kind == Sequence) ? "kind: it only plays forward" : nullptr;
}

/// All of the state, as a snapshot and a state file hold it.
template <class Lazy> struct State final : SavedPart {
    std::vector<Record> list;    ///< By index. A new tween takes the first that is vacant.
    std::vector<Offset> offsets; ///< From the lowest up.
    std::vector<DueCall> due;
    Count lastSerial = 0;
    Routes<Lazy>* routes = nullptr; ///< For reading a file.

    PartFields fields() override { return {fieldOf(*this)}; }
    void reset() override { list.clear(), offsets.clear(), due.clear(), lastSerial = 0; }

    friend void visitFields(const State& state, auto& field) {
        field("list", state.list);
        field("offsets", state.offsets);
        field("due", state.due);
        field("lastSerial", state.lastSerial);
    }

    void check(FieldVisitor& reader) override {
        lastSerial = smaller(larger(lastSerial, 0), forever);
        for (Index index = 0; Record & tween : list) {
            tween.index = index++;
            if (const char* fault = tween.fault()) return reader.refuse(Message{"list[", tween.index, "].", fault});
            lastSerial = larger(lastSerial, tween.serial);
            if (tween.kind == Springing && tween.live()) tween.spring().findRates();
            if (tween.kind == Sequence) tween.passes = passesUpTo(tween.place); // it has no factories
            if (tween.property.form == ByName && !routes->of(tween.property).type)
                reader.warn(tween.label() + " moves nothing, since the property " +
                            routes->context.quoted(tween.property.name()) + " is not bound");
        }
        Nodes<Lazy> nodes;
        if (!nodes.load(list))
            return reader.refuse("list: the links between compositions and their members are not sound");
        for (const Offset& offset : offsets) {
            const Node* const tween = nodes.at(offset.tween);
            if (offset.tween != none &&
                !(tween && tween->adds() && tween->property == offset.property && tween->entity == offset.entity))
                return reader.refuse("offsets: each needs a tween of the same entity and property that adds or shakes");
        }
        for (const DueCall& call : due) {
            if (call.tween >= list.size() || list[call.tween].phase == Vacant)
                return reader.refuse("due: a tween neither runs nor has just ended");
        }
    }
};

} // namespace kineo::detail::tweening
