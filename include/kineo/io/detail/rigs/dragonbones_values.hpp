// The small values of a DragonBones file. The classes of this reader are templates so that a game which reads no rigs
// does not compile them.
#pragma once

#include <kineo/io/detail/sheets/sheet_page.hpp>
#include <kineo/io/rig_set.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// It is empty if it is not there.
inline std::string readName(Json value) {
    if (value.spelling().size() > limits::rigNameBytes)
        value.fail("a name has " + moreThan(limits::rigNameBytes, "bytes"));
    return value.failed() ? "" : value.textOr();
}

/// That of a skin or an animation.
inline std::string readNameOrDefault(Json value) {
    return value.spelling().empty() ? readName(value) + "default" : readName(value);
}

/// Exporters write booleans as strings and numbers too.
inline bool readFlag(Json value, bool fallback) {
    if (value.isNumber()) return value.number() != 0;
    if (!value.isText()) return value.booleanOr(fallback);
    const std::string text = lowerCase(value.text());
    if (text.empty() || placeOfWord("false 0 nan null undefined", text)) return false;
    if (text != "true" && text != "1") value.failExpecting("true or false");
    return true;
}

/// They write a kind as a word in any case, or as its number. This gives either as text.
inline std::string readKind(Json value, const char* fallback) {
    return value.isNumber() ? value.json() : lowerCase(value.textOr(fallback));
}

inline Vec2 readPoint(Json object, float fallback = 0) {
    return {object["x"].realOr(fallback), object["y"].realOr(fallback)};
}

/// Exporters write a null for a NaN, and it counts as 0.
inline std::vector<float> readReals(Json array) {
    return array.list([](Json item) { return item.realOr(0); });
}

/// A last number with no partner is left out.
inline std::vector<Vec2> readPoints(Json array) {
    const std::vector<float> flat = readReals(array);
    std::vector<Vec2> pairs;
    for (std::size_t at = 0; at + 1 < flat.size(); at += 2) pairs.push_back({flat[at], flat[at + 1]});
    return pairs;
}

/// The same angle, above -180 and up to 180.
inline double wrappedAngle(double degrees) {
    const double wrapped = std::remainder(degrees, 360.0); // which is exact
    return wrapped == -180 ? 180 : wrapped;
}

inline RigTransform readTransform(Json object) {
    const bool direct = object["rotate"] || object["skew"];
    const float rotation = object[direct ? "rotate" : "skY"].realOr(0);
    return {readPoint(object),
            rotation,
            direct ? object["skew"].realOr(0) : object["skX"].realOr(0) - rotation,
            {object["scX"].realOr(1), object["scY"].realOr(1)}};
}

/// That of a key before 5.5, whose two angles are each wrapped.
inline RigTransform readKeyTransform(Json key) {
    const Json object = key["transform"];
    RigTransform made = readTransform(object);
    made.rotation = static_cast<float>(wrappedAngle(made.rotation));
    made.skew = object["rotate"] || object["skew"]
                    ? static_cast<float>(wrappedAngle(made.skew))
                    : static_cast<float>(wrappedAngle(object["skX"].realOr(0))) - made.rotation;
    return made;
}

/// An entry of a list of events or actions. With `plays`, its name is that of a clip.
struct RigCue : SkeletonEvent {
    bool plays = false;
};

/// What the parts of the reader share during one load.
template <class = void> class DragonBonesLoad : public Load {
public:
    using Load::Load;

    Rig* rig = nullptr; ///< The one that is being read.

    void warnOfRig(const Message& cause) { warn({rig ? "rig " + shown(rig->name) + ": " : "", cause}); }

    /// Whether `name` is new to `known`, which then has it. Of two parts with one name, the first counts.
    bool isFirst(TextSet& known, const char* kind, const std::string& name) {
        const bool first = known.insert(name).second;
        if (!first) warnOfRig({"two ", kind, "s are called ", shown(name), "; the first is used"});
        return first;
    }

    /// Whether `name` is among `known`. If not, it warns of that between the other two texts.
    bool isKnown(const TextSet& known, const Message& before, const char* kind, const std::string& name,
                 const char* after) {
        if (known.contains(name)) return true;
        if (warnings.size() <= mostWarnings) warnOfRig({before, " the unknown ", kind, ' ', shown(name), after});
        return false;
    }

    /// Warns if `object` gives a member that Kineo leaves out, with another number than the one that does nothing.
    void warnIfUsed(Json object, const char* member, double neutral, const char* feature) {
        if (object[member].numberOr(neutral) != neutral)
            warnOfRig({feature, " (\"", member, "\") is not supported, and is left out"});
    }

    /// Counts values that the file spells once and the rigs hold many times. False after any fault.
    bool copy(Json cause, std::size_t values) {
        if ((copied_ += values) > limits::jsonValues)
            cause.fail("it repeats " + moreThan(limits::jsonValues, "values"));
        return !error;
    }

    RigIkSetting ikSetting(Json object) {
        const float written = object["weight"].realOr(1), weight = std::clamp(written, 0.f, 1.f);
        if (weight != written) warnOfRig("an IK weight lies outside 0 to 1, and is clamped");
        return {weight, readFlag(object["bendPositive"], true)};
    }

    RigEasing easing(Json key) {
        using enum RigEasing::Kind;
        constexpr float noTween = -2;
        if (key["curve"].size() != 0) return curve(readPoints(key["curve"]));
        const float amount = key["tweenEasing"].realOr(noTween);
        if (amount == noTween || amount == 0) return {amount == 0 ? Linear : Step};
        return amount > 1 ? RigEasing{InOutSine, amount - 1}
                          : RigEasing{amount < 0 ? InQuad : OutQuad, std::fabs(amount)};
    }

    Color color(Json object) {
        for (const char* offset : {"rO", "gO", "bO", "aO"}) warnIfUsed(object, offset, 0, "a colour offset");
        const auto part = [&](const char* member) { return object[member].realOr(100) / 100; };
        return {part("rM"), part("gM"), part("bM"), part("aM")};
    }

    /// `list` is a name or an array. Its entries are of `kind` ("play", "frame" or "sound") unless they say otherwise.
    /// An old action is a pair, as in ["gotoAndPlay", "walk"].
    std::vector<RigCue> cues(Json list, const char* kind = "play") {
        std::vector<RigCue> all;
        if (list && !list.isText() && list.kind() != JsonKind::Array) {
            warnOfRig({shown(list.key()), " is neither a name nor a list, and is left out"});
            return all;
        }
        for (const Json& item : list.isText() ? std::vector{list} : list.items()) {
            const Json entry = item.isObject() ? item : item.absent();
            const bool isPair = !item.isObject() && item.size() > 1 && item.items()[0].spelling() == "gotoAndPlay";
            const Json played = isPair ? item.items()[1] : entry["gotoAndPlay"];
            const std::string type = played ? "play" : readKind(entry["type"], kind);
            const auto word = placeOfWord("play 0 frame 10 sound 11", type);
            if (!word) warnOfRig({"an action of type ", shown(type), " is not supported, and is left out"});
            RigCue cue{{{},
                        readName(item.isText() ? item : played.orElse(entry["name"])),
                        word >= 4U,
                        readName(entry["bone"]),
                        readName(entry["slot"]),
                        entry["ints"].list([](Json each) { return each.integer(); }),
                        readReals(entry["floats"]),
                        entry["strings"].list([](Json each) { return std::string{each.spelling()}; })},
                       word < 2U};
            if (word && !cue.name.empty()) all.push_back(std::move(cue));
        }
        return all;
    }

    /// The clip that a list of actions ends up playing, or else the empty name.
    std::string clipToPlay(Json actions) {
        std::string clip;
        for (const RigCue& cue : cues(actions)) clip = cue.plays ? cue.name : clip;
        return clip;
    }

private:
    /// Some exports spell out the two ends of a curve.
    RigEasing curve(std::vector<Vec2> points) {
        const bool hasEnds = points.size() % 3 == 1 && points.size() > 1;
        bool sound = !hasEnds || (points.front() == Vec2{} && points.back() == Vec2{1, 1});
        if (hasEnds) points = {points.begin() + 1, points.end() - 1};
        if (points.size() % 3 != 2) {
            warnOfRig("a curve lacks some of its numbers, and is taken as a straight line");
            return {};
        }
        float reached = 0;
        for (std::size_t joint = 2; joint < points.size(); joint += 3) {
            reached = std::clamp(points[joint].x, reached, 1.f);
            sound = std::exchange(points[joint].x, reached) == reached && sound;
        }
        if (!sound) warnOfRig("a curve does not run from (0, 0) forward to (1, 1), and is made to");
        return {RigEasing::Kind::Bezier, 1, std::move(points)};
    }

    std::size_t copied_ = 0;
};

} // namespace kineo::io::detail
