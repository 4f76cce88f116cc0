// The small values of a DragonBones file. The classes of this reader are templates so that a game which reads no rigs
// does not compile them.
#pragma once

#include <kineo/io/detail/sheets/sheet_page.hpp>
#include <kineo/io/rig_set.hpp>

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
    if (text != "true" && text != "false") value.failExpecting("true or false");
    return text == "true";
}

/// They write a kind as a word in any case, or as its number. This gives either as text.
inline std::string readKind(Json value, const char* fallback) {
    return value.isNumber() ? value.json() : lowerCase(value.textOr(fallback));
}

inline Vec2 readPoint(Json object, float fallback = 0) {
    return {object["x"].realOr(fallback), object["y"].realOr(fallback)};
}

inline std::vector<Vec2> readPoints(Json array) {
    const std::vector<float> flat = array.list(&Json::real);
    if (flat.size() % 2 != 0) array.fail("expected pairs of numbers");
    std::vector<Vec2> pairs;
    for (std::size_t at = 0; at + 1 < flat.size(); at += 2) pairs.push_back({flat[at], flat[at + 1]});
    return pairs;
}

inline RigTransform readTransform(Json object) {
    const bool direct = object["rotate"] || object["skew"];
    const float rotation = object[direct ? "rotate" : "skY"].realOr(0);
    return {readPoint(object),
            rotation,
            direct ? object["skew"].realOr(0) : object["skX"].realOr(0) - rotation,
            {object["scX"].realOr(1), object["scY"].realOr(1)}};
}

inline RigIkSetting readIkSetting(Json object) {
    return {object["weight"].realOr(1), readFlag(object["bendPositive"], true)};
}

inline RigEasing readEasing(Json key) {
    using enum RigEasing::Kind;
    if (std::vector<Vec2> curve = readPoints(key["curve"]); !curve.empty()) {
        if (curve.size() % 3 == 1 && curve.front() == Vec2{} && curve.back() == Vec2{1, 1})
            curve = {curve.begin() + 1, curve.end() - 1};
        if (curve.size() % 3 != 2) key["curve"].fail("expected 4 numbers, and 6 for each further piece");
        return {Bezier, 1, std::move(curve)};
    }
    const Json tween = key["tweenEasing"];
    if (!tween || tween.spelling() == "NaN") return {Step};
    const float amount = tween.real();
    if (amount == 0) return {Linear};
    return amount > 1 ? RigEasing{InOutSine, amount - 1} : RigEasing{amount < 0 ? InQuad : OutQuad, std::fabs(amount)};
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

    Color color(Json object) {
        for (const char* offset : {"rO", "gO", "bO", "aO"}) warnIfUsed(object, offset, 0, "a colour offset");
        const auto part = [&](const char* member) { return object[member].realOr(100) / 100; };
        return {part("rM"), part("gM"), part("bM"), part("aM")};
    }

    /// `list` is a name or an array. Its entries are of `kind` ("play", "frame" or "sound") unless they say otherwise.
    std::vector<RigCue> cues(Json list, const char* kind = "play") {
        std::vector<RigCue> all;
        for (const Json& item : list.isText() ? std::vector{list} : list.items()) {
            const Json entry = list.isText() ? list.absent() : item, played = entry["gotoAndPlay"];
            const std::string type = played ? "play" : readKind(entry["type"], kind);
            const auto word = placeOfWord("play 0 frame 10 sound 11", type);
            if (!word) warnOfRig({"an action of type ", shown(type), " is not supported, and is left out"});
            RigCue cue{{{},
                        readName(list.isText() ? list : played.orElse(entry["name"])),
                        word >= 4U,
                        readName(entry["bone"]),
                        readName(entry["slot"]),
                        entry["ints"].list([](Json each) { return each.integer(); }),
                        entry["floats"].list(&Json::real),
                        entry["strings"].list(&Json::text)},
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
    std::size_t copied_ = 0;
};

} // namespace kineo::io::detail
