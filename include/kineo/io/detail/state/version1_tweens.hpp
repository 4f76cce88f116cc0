// Rewrites the tweens of a state file of version 1 as those of version 2. It knows both only as JSON.
#pragma once

#include <kineo/io/detail/json/reader.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// Version 1 listed tweens by id, and gave each member of a reversible composition a direction of its own. Version 2
/// lists them by index, and such a composition has one playhead, which the engine finds from its members' times.
/// Faults go to the document of the old section. What is only copied is checked as version 2 is read.
template <class = void> class Version1Tweens {
public:
    explicit Version1Tweens(Json section) : old_{section} {
        std::size_t count = 0;
        for (const char* list : {"list", "ended", "expiring", "nextIndices"}) count += old_[list].size();
        tweens_.resize(count + 1, {old_.absent(), old_.absent()});
        for (const Json& tween : old_["list"].items()) at(tween["id"]).old = tween;
        for (const Json& offset : old_["offsets"].items()) at(offset["tween"]).offset = offset;
        tweens_.back().old = old_.absent();
        for (const Json& old : old_["list"].items()) {
            const std::string group = old["group"].textOr();
            forHolders(at(old["id"]), [&](Tween& holder) {
                holder.forwardOnly |= old["spring"] || old["kind"].textOr() == "sequence" || old["links"]["lostMember"];
                if (!holder.group && (!group.empty() || (old["entity"] && !old["kind"]))) holder.group = group;
            });
        }
    }

    JsonTree section() {
        JsonItems list(tweens_.size(), JsonTree::object());
        for (const Json& tween : old_["list"].items()) list[indexOf(tween["id"])] = record(at(tween["id"]));
        for (const std::string when : {"ended", "expiring"}) {
            for (const Json& tween : old_[when].items()) {
                list[indexOf(tween["id"])] =
                    JsonTree{{"phase", tween["cancelled"].booleanOr(false) ? "cancelled" : "completed"},
                             {"serial", idOf(tween["id"]) >> 32},
                             {"expiring", when == "expiring"}};
            }
        }
        const JsonTree due = old_["due"].list([&](Json call) {
            copy(call, list[indexOf(call["tween"])], {"entity", "notice"});
            return JsonTree{{"tween", indexOf(call["tween"])}, {"kind", call["kind"].textOr("completed")}};
        });
        list.pop_back();
        JsonItems offsets;
        for (const Json& each : old_["offsets"].items()) {
            if (!has(at(each["tween"]).old, "waiting") || each["applied"]) offsets.push_back(offset(each));
        }
        return {{"list", list}, {"offsets", offsets}, {"due", due}, {"lastSerial", idOf(old_["lastGeneration"])}};
    }

private:
    struct Tween {
        Json old, offset;
        std::optional<std::string> group{}; ///< That of its first member that has a clock.
        bool forwardOnly = false;
    };

    static std::uint64_t idOf(Json id) {
        const auto number = wholeNumber<std::uint64_t>(id.spelling());
        if (id && !number) id.failExpecting("a whole number");
        return number.value_or(0);
    }

    /// The last entry stands for no tween.
    std::size_t indexOf(Json id) const {
        const std::uint64_t bits = idOf(id), index = bits & UINT32_MAX, none = tweens_.size() - 1;
        if (bits != 0 && index >= none) id.fail("there is no such tween");
        return bits == 0 || index >= none ? none : index;
    }

    Tween& at(Json id) { return tweens_[indexOf(id)]; }

    /// Visits a tween and the compositions around it. A cycle is left for the reader to refuse.
    void forHolders(Tween& tween, auto visit) {
        Tween* holder = &tween;
        for (int depth = 0; depth <= 1000 && holder->old; ++depth, holder = &at(holder->old["links"]["parent"]))
            visit(*holder);
    }

    static bool has(Json tween, const char* word) { return tween["status"].textOr().find(word) != std::string::npos; }

    static void copy(Json from, JsonTree& to, std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
            if (from[key]) to[key] = from[key].copy();
        }
    }

    /// The four parts of a value times those of `weights`, if any, in the form that the property has.
    static JsonTree floatsOf(Json parts, Json property, std::optional<Json> weights = {}) {
        const auto read = [](Json list) {
            std::vector<double> all = list.list([](Json part) { return part.isNumber() ? part.number() : 0; });
            all.resize(4);
            return all;
        };
        std::vector<double> all = read(parts);
        for (std::size_t part = 0; weights && *weights && part < 4; ++part) all[part] *= read(*weights)[part];
        return property["parts"] ? JsonTree(all) : JsonTree(all[0]);
    }

    static bool isBoxed(Json property) { return property["parts"].json() == "0"; }

    static JsonTree propertyOf(Json property) {
        JsonTree row{{"form", property["form"].textOr("named")}};
        copy(property, row, {"name", "member"});
        return row;
    }

    JsonTree offset(Json old) {
        const Json property = old["property"];
        JsonTree row{{"property", propertyOf(property)}};
        if (old["tween"]) row["tween"] = indexOf(old["tween"]);
        copy(old, row, {"entity", "applied"});
        if (!isBoxed(property)) {
            row["amount"] = floatsOf(old["amount"], property, old["strength"]);
        } else if (old["shownValue"].isNumber()) {
            row["amount"] = old["shownValue"].number() - old["baseValue"].number();
        }
        for (const std::string key : {"base", "shown"}) {
            const std::string typed = key + "Value";
            if (old["applied"]) row[key] = isBoxed(property) ? old[typed].copy() : floatsOf(old[key], property);
        }
        return row;
    }

    JsonTree record(Tween& tween) {
        const Json old = tween.old, links = old["links"], reversal = old["reversal"], history = reversal["history"];
        bool clocked = false, inReel = false;
        forHolders(tween, [&](Tween& holder) {
            const bool fits = holder.old["kind"] && holder.old["reversal"] && !holder.forwardOnly;
            clocked |= fits;
            inReel |= fits && &holder != &tween;
        });
        const std::string rest = reversal["rest"].textOr();
        const double elapsed = old["elapsed"].numberOr(0);
        const bool atEnd = has(old, "backward") && rest.empty() && inReel &&
                           (has(old, "waiting") || elapsed > old["duration"].numberOr(0));
        const bool starts = has(old, "unshown") || (has(old, "unbegun") && elapsed >= 0);
        const char* phase = elapsed < 0 ? "delayed" : "moving";
        if (old["kind"] ? clocked && !inReel : starts) phase = "opening";
        if (has(old, "waiting") || rest == "start") phase = "waiting";
        if (atEnd || rest == "end" || (rest == "start" && !links["parent"])) phase = "resting";
        const bool foundTurn = clocked && (history["inTurn"] || history["shifted"]);
        const bool foundMove = foundTurn && (history["shifted"] || !has(old, "unbegun"));

        JsonTree row{{"phase", phase},
                     {"serial", idOf(old["id"]) >> 32},
                     {"kind", old["kind"].textOr(old["shake"]    ? "shake"
                                                 : old["spring"] ? "spring"
                                                 : old["path"]   ? "path"
                                                                 : "single")},
                     {"paused", has(old, "paused")},
                     {"finishing", has(old, "finishing")},
                     {"backward", !links["parent"] && (reversal["rewinding"] || rest == "start")},
                     {"kept", bool{reversal["kept"]}},
                     {"stays", bool{reversal}},
                     {"clocked", clocked},
                     {"group", tween.group.value_or("")},
                     {"loop", old["loop"]["mode"].textOr("none")}};
        copy(old, row, {"entity", "notice", "speed", "elapsed", "elapsedFraction", "delay", "delayFraction"});
        copy(old["loop"], row, {"passes", "pass"});
        copy(links, row, {"leadIn", "leadInFraction"});
        for (const char* key : {"parent", "after"}) {
            if (links[key]) row[key] = indexOf(links[key]);
        }
        if (old["kind"]) {
            copy(links, row, {"nextStep", "dropped", "droppedFraction"});
            row["lostMember"] = links["lostMember"] && row["kind"] != "sequence";
            return row;
        }
        addMotion(tween, row);
        if (!reversal) return row;
        const bool boxed = isBoxed(old["property"]);
        row["foundTurn"] = foundTurn;
        row["foundMove"] = foundMove;
        for (const auto& [key, found] : {std::pair{"beforeTurn", foundTurn}, {"beforeMove", foundMove}}) {
            if (found && boxed) copy(old, row, {key});
            if (found && !boxed) row[key] = floatsOf(history[key], old["property"]);
        }
        if (!history["increments"]) return row;
        row["increments"] = history["increments"].list([&](Json increment) {
            JsonTree copied{{"leads", 1}}; // what is not made of floats always leads
            copy(increment, copied, {"step", "measured"});
            if (!boxed || tween.offset) copy(increment, copied, {"leads"});
            return copied;
        });

        return row;
    }

    static void addMotion(const Tween& tween, JsonTree& row) {
        const Json old = tween.old, offset = tween.offset;
        row["property"] = propertyOf(old["property"]);
        if (old["spring"]) row["duration"] = old["spring"]["period"].copy(); // unless it has been measured
        copy(old, row,
             {"duration", "durationFraction", "easing", "overlap", "from", "to", "fromKind", "toKind", "shake",
              "spring"});
        copy(old["path"], row, {"facingAngle", "points"});
        if (old["path"]["kind"]) row["pathKind"] = old["path"]["kind"].copy();
        if (offset["strength"]) row["to"] = floatsOf(offset["strength"], old["property"]);
        if (!offset["to"].isNumber()) return;

        // The ends of an offset on a number were kept as they were given.
        const auto amount = [&](const char* end, const std::string& kind) {
            return kind == "current" ? 0 : offset[end].number() * (kind == "minus" ? -1 : 1);
        };
        const std::string toKind = offset["toKind"].textOr();
        const double from = amount("from", offset["fromKind"].textOr());
        row["from"] = from;
        row["to"] = amount("to", toKind) + (toKind == "plus" || toKind == "minus" ? from : 0);
    }

    Json old_;
    std::vector<Tween> tweens_; ///< By index.
};

/// `sections` holds copies of the `old` ones.
template <class = void> void migrateTweens(Json old, JsonTree& sections) {
    if (old["tweens"]) sections["tweens"] = Version1Tweens{old["tweens"]}.section();
    for (auto& [label, rows] : sections.get_ref<JsonTree::object_t&>()) {
        if (!rows.is_array() || !(label == "Tween" || label.starts_with("Tween<") || label.starts_with("game")))
            continue;
        for (JsonTree& row : rows) {
            if (!row.is_array() || row.size() != 2 || !row[1].contains("target")) continue;
            JsonTree& target = row[1]["target"];
            if (!target.contains("isMember")) continue;
            target["form"] = target["isMember"] == true ? "member" : "named";
            target.erase("isMember");
        }
    }
}

} // namespace kineo::io::detail
