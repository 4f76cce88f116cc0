// The small values of a DragonBones file. As everywhere in this reader, the classes are templates so that a game which
// reads no rigs does not compile them.
#pragma once

#include <kineo/io/detail/json/reader.hpp>
#include <kineo/io/rig_set.hpp>

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// What the parts of the reader share during one load.
template <class Unused> class DragonBonesValues {
public:
    std::string file{};
    std::string prefix{};
    std::string rig{}; ///< The one that is being read, for warnings.
    std::vector<std::string> warnings{};

    /// Each cause is told once for each rig, and only the first hundred.
    void warn(const std::string& cause) {
        constexpr std::size_t mostTold = 100;
        if (told_.size() > mostTold) return;
        std::string text = rig.empty() ? cause : "rig " + shown(rig) + ": " + cause;
        if (!told_.insert(text).second) return;
        warnings.push_back(remark(file, told_.size() > mostTold ? "there are more warnings" : text));
    }

    /// Warns if `object` gives a member that Kineo leaves out, with another number than the one that does nothing.
    void warnIfUsed(Json object, const char* member, double neutral, const char* feature) {
        if (object[member].numberOr(neutral) != neutral)
            warn(std::string{feature} + " (\"" + member + "\") is not supported, and is left out");
    }

    /// Counts values that the file spells once and the rigs hold many times, against `limits::jsonValues`.
    bool copy(Json cause, std::size_t values) {
        copied_ += values;
        if (copied_ > limits::jsonValues) cause.fail("it repeats " + moreThan(limits::jsonValues, "values"));
        return !cause.failed();
    }

    static std::string name(Json value) {
        std::string text = value.textOr();
        if (text.size() <= limits::rigNameBytes) return text;
        value.fail("a name has " + moreThan(limits::rigNameBytes, "bytes"));
        return {};
    }

    /// Exporters write booleans as strings and numbers too.
    static bool flag(Json value, bool fallback) {
        if (value.kind() == JsonKind::Number) return value.number() != 0;
        if (value.kind() != JsonKind::String) return value.booleanOr(fallback);
        const std::string text = lowerCase(value.text());
        if (text != "true" && text != "false") value.failExpecting("true or false");
        return text == "true";
    }

    static Vec2 point(Json object, float fallback = 0) {
        return {object["x"].realOr(fallback), object["y"].realOr(fallback)};
    }

    static std::vector<float> numbers(Json array) {
        return array.list([](Json item) { return item.real(); });
    }

    static std::vector<Vec2> points(Json array) {
        const std::vector<float> flat = numbers(array);
        if (flat.size() % 2 != 0) array.fail("expected pairs of numbers");
        std::vector<Vec2> pairs;
        for (std::size_t at = 0; at + 1 < flat.size(); at += 2) pairs.push_back({flat[at], flat[at + 1]});
        return pairs;
    }

    static RigTransform transform(Json object) {
        const bool direct = object["rotate"] || object["skew"];
        const float rotation = object[direct ? "rotate" : "skY"].realOr(0);
        const float skew = direct ? object["skew"].realOr(0) : object["skX"].realOr(0) - rotation;
        return {point(object), rotation, skew, {object["scX"].realOr(1), object["scY"].realOr(1)}};
    }

    Color color(Json object) {
        for (const char* offset : {"rO", "gO", "bO", "aO"}) warnIfUsed(object, offset, 0, "a colour offset");
        const auto part = [&](const char* member) { return object[member].realOr(100) / 100; };
        return {part("rM"), part("gM"), part("bM"), part("aM")};
    }

    static RigEasing easing(Json key) {
        using Kind = RigEasing::Kind;
        if (std::vector<Vec2> curve = points(key["curve"]); !curve.empty()) {
            const bool hasEnds = curve.size() % 3 == 1 && curve.front() == Vec2{} && curve.back() == Vec2{1, 1};
            if (hasEnds) curve = {curve.begin() + 1, curve.end() - 1};
            if (curve.size() % 3 != 2) key["curve"].fail("expected 4 numbers, and 6 for each further piece");
            return {Kind::Bezier, 1, std::move(curve)};
        }
        const Json tween = key["tweenEasing"];
        if (!tween || (tween.kind() == JsonKind::String && tween.text() == "NaN")) return {Kind::Step};
        const float amount = tween.real();
        if (amount == 0) return {Kind::Linear};
        if (amount < 0) return {Kind::InQuad, -amount};
        return amount <= 1 ? RigEasing{Kind::OutQuad, amount} : RigEasing{Kind::InOutSine, amount - 1};
    }

    /// An entry of a list of events or actions.
    struct Cue {
        enum class Kind { Play, Event, Sound };

        Kind kind = Kind::Play;
        SkeletonEvent details{}; ///< For `Play`, the name is that of the clip.
    };

    /// `list` is a name or an array. Its entries are of `kind` unless they say otherwise.
    std::vector<Cue> cues(Json list, typename Cue::Kind kind) {
        std::vector<Cue> all;
        if (list.kind() == JsonKind::String) {
            all.push_back({kind, {.name = name(list)}});
        } else {
            for (const Json& entry : list.items()) addCue(entry, kind, all);
        }
        std::erase_if(all, [](const Cue& cue) { return cue.details.name.empty(); });
        return all;
    }

    /// The clip that a list of actions ends up playing, or else the empty name.
    std::string clipToPlay(Json actions) {
        std::string clip;
        for (const Cue& cue : cues(actions, Cue::Kind::Play)) {
            if (cue.kind == Cue::Kind::Play) clip = cue.details.name;
        }
        return clip;
    }

private:
    void addCue(Json entry, typename Cue::Kind kind, std::vector<Cue>& all) {
        const Json played = entry["gotoAndPlay"], type = entry["type"];
        const std::string code = played ? "0" : type.kind() == JsonKind::String ? lowerCase(type.text()) : type.json();
        if (code == "0" || code == "play") {
            kind = Cue::Kind::Play;
        } else if (code == "10" || code == "frame") {
            kind = Cue::Kind::Event;
        } else if (code == "11" || code == "sound") {
            kind = Cue::Kind::Sound;
        } else if (type) {
            return warn("an action of type " + shown(code) + " is not supported, and is left out");
        }
        all.push_back({kind,
                       {.name = name(played ? played : entry["name"]),
                        .bone = name(entry["bone"]),
                        .slot = name(entry["slot"]),
                        .ints = entry["ints"].list([](Json item) { return item.integer(); }),
                        .floats = numbers(entry["floats"]),
                        .strings = entry["strings"].list([](Json item) { return item.text(); })}});
    }

    std::set<std::string> told_;
    std::size_t copied_ = 0;
};

} // namespace kineo::io::detail
