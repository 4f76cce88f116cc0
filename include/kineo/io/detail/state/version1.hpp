// Rewrites the sections of a state file of version 1 as those of version 2. It knows both only as JSON.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/io/detail/json/reader.hpp>
#include <kineo/io/detail/state/spelling.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// Faults go to the document of the old sections.
template <class = void> class Version1 {
public:
    explicit Version1(Json sections) : old_{sections} {
        for (const Json& asset : old_["assets"].items())
            outlines_.insert_or_assign({asset["kind"].textOr("clip"), asset["name"].textOr()}, asset);
    }

    JsonTree sections() && {
        const JsonTree textures = textureUses();
        for (int layer = 1; layer <= static_cast<int>(old_.size()) && layer <= mostLayers; ++layer)
            migrateLayer(layer == 1 ? "" : Message{'#', layer});
        migrate("TimelinePlayer", [](const std::string&, Json player, JsonTree& row) {
            constexpr std::array<const char*, 3> statuses{"unplayed entering", "entering", ""};
            row["status"] = statuses[player["stage"] ? player["stage"].choice("rewound placed moving") : 0];
            row["pass"] = player["returning"].booleanOr(false) ? 1 : 0;
            erase(row, {"stage", "returning"});
        });
        migrate("TimelineBindings", [](const std::string&, Json bindings, JsonTree& row) {
            row["children"] = bindings["children"].list([](Json child) {
                const bool gone = child["value"]["livesAgo"].numberOr(0) != 0;
                return JsonTree{{"name", child["name"].textOr()},
                                {"value", {{"entity", gone ? "none" : child["value"]["entity"].textOr("none")}}}};
            });
        });
        new_.emplace_back("assets", old_["assets"].list([](Json asset) {
            JsonTree parts = asset["parts"].list(&Json::text);
            for (const char* kind : {"floats", "bools", "triggers", "states"}) {
                for (const Json& name : asset[kind].items()) parts.push_back(name.text());
            }
            return JsonTree{{"kind", asset["kind"].textOr("clip")},
                            {"name", asset["name"].textOr()},
                            {"digest", digestOf(asset)},
                            {"parts", parts}};
        }));
        new_.emplace_back("textures", textures);
        for (const Json& section : old_.unasked()) new_.emplace_back(section.key(), section.copy());
        return objectOf(std::move(new_));
    }

private:
    using Rows = std::map<std::string, Json>;

    static constexpr int mostLayers = 256;

    static void erase(JsonTree& object, std::initializer_list<const char*> keys) {
        for (const char* key : keys) object.erase(key);
    }

    static JsonTree digestOf(Json asset) { return asset["digest"] ? asset["digest"].copy() : JsonTree(0); }

    /// Calls `visit(id, component)` for each row of a pool.
    void eachRow(const std::string& label, auto visit) const {
        for (const Json& row : old_[label].items()) {
            const JsonList pair = row.items();
            if (pair.size() != 2 || !pair[1].isObject()) row.failExpecting("an array of an id and a component");
            if (!row.failed()) visit(pair[0].text(), pair[1]);
        }
    }

    Rows rowsOf(const std::string& label) const {
        Rows rows;
        eachRow(label, [&](const std::string& id, Json component) { rows.insert_or_assign(id, component); });
        return rows;
    }

    /// The component of an id, or a value that is not there.
    Json find(const Rows& rows, const std::string& id) const { return rows.contains(id) ? rows.at(id) : old_.absent(); }

    Json outlineOf(const char* kind, const std::string& name) const {
        const auto found = outlines_.find({kind, name});
        return found == outlines_.end() ? old_.absent() : found->second;
    }

    /// Copies a pool, and has `change(id, old, copy)` bring each component up to date.
    void migrate(const std::string& label, auto change) {
        JsonItems rows;
        eachRow(label, [&](const std::string& id, Json component) {
            JsonTree copy = component.copy();
            change(id, component, copy);
            rows.push_back(JsonTree::array({id, std::move(copy)}));
        });
        add(label, std::move(rows));
    }

    void add(const std::string& label, JsonItems rows) {
        if (!rows.empty()) new_.emplace_back(label, std::move(rows));
    }

    /// Version 1 did not say which assets show a texture, but a sprite's clip does.
    JsonTree textureUses() {
        const Rows animators = rowsOf("SpriteAnimator");
        std::map<std::string, TextSet> clips;
        migrate("Sprite", [&](const std::string& id, Json sprite, JsonTree&) {
            clips[sprite["texture"].textOr()].insert(find(animators, id)["clip"].textOr());
        });
        JsonItems uses;
        for (const auto& [path, names] : clips) uses.push_back({{"path", path}, {"shownBy", names}});
        return uses;
    }

    /// The new words for the flags in `status`. Each entry of `renamed` is an old word and its new ones.
    static std::string wordsOf(Json status, const char* usual,
                               std::initializer_list<std::pair<std::string_view, const char*>> renamed) {
        std::string words;
        const std::string text = status.textOr(usual);
        for (std::string_view rest = text; !rest.empty();) {
            std::string_view word = takeWord(rest);
            for (const auto& [was, now] : renamed) word = word == was ? now : word;
            append(words, word);
        }
        return words;
    }

    static void append(std::string& words, std::string_view more) {
        words.append(words.empty() || more.empty() ? "" : " ").append(more);
    }

    void migrateLayer(const std::string& layer) {
        const Rows animators = rowsOf("Animator" + layer), loans = rowsOf("ClipLoan" + layer);
        migrate("Animation" + layer, [](const std::string&, Json strip, JsonTree& row) {
            row["carryTime"] = strip["carryTime"].booleanOr(false);
        });
        migrate("SpriteAnimator" + layer, [&](const std::string& id, Json animator, JsonTree& row) {
            const Json loan = find(loans, id), driver = find(animators, id);
            const bool driven = loan["paceChanged"].booleanOr(false) ||
                                (driver["currentState"] && driver["phase"].textOr() != "arriving");
            migrateFlipbook(animator, driven, loan["lockedClip"].textOr(), row);
        });
        migrate("ClipLoan" + layer, [](const std::string&, Json loan, JsonTree& row) {
            const Json mark = loan["before"];
            std::string status = mark["finished"].booleanOr(false) ? "finished paused"
                                 : mark["playing"].booleanOr(true) ? ""
                                                                   : "paused";
            append(status, mark["loop"].booleanOr(true) ? "" : "once");
            row["before"] = objectOf({{"clip", mark["clip"].textOr()},
                                      {"speed", mark["speed"] ? mark["speed"].copy() : JsonTree(1)},
                                      {"time", mark["time"].numberOr(0)},
                                      {"status", status}});
            erase(row, {"lockedClip", "paceChanged"});
        });
        if (layer.empty()) migrateSkeletons(loans);
        migrateAnimators(layer);

        std::map<std::string, JsonTree> stops;
        eachRow("Freeze" + layer,
                [&](const std::string& id, Json freeze) { stops[id]["clip"] = freeze["left"].numberOr(0); });
        if (layer.empty())
            eachRow("TimeFreeze",
                    [&](const std::string& id, Json freeze) { stops[id]["entity"] = freeze["left"].numberOr(0); });
        JsonItems rows;
        for (auto& [id, stop] : stops) rows.push_back(JsonTree::array({id, std::move(stop)}));
        add("HitStop" + layer, std::move(rows));
    }

    /// Version 1 held a frame and the time on it. The file's outline of the clip turns those into a time in the clip.
    void migrateFlipbook(Json animator, bool driven, const std::string& lockedClip, JsonTree& row) {
        const std::string clip = animator["clip"].textOr(), old = animator["status"].textOr();
        const auto has = [&](const char* word) { return old.find(word) != old.npos; };
        const std::vector<std::int64_t>& starts = frameStartsOf(clip);
        const bool seated = has("seated") && !animator["clipAssigned"].booleanOr(false) && starts.size() > 1;
        std::string status = seated ? "loose" : "loose unposed unplayed entering";
        std::int64_t time = 0;
        if (seated) {
            const auto frame =
                static_cast<std::size_t>(animator["currentFrame"].integerOr(0, 0, static_cast<int>(starts.size()) - 2));
            const std::int64_t timer = Time{animator["frameTimer"].numberOr(0)}.units();
            time = larger(has("backward") ? starts[frame + 1] - timer : starts[frame] + timer, 0);
            append(status, has("entering") && !has("starting") ? "placed" : "");
        }
        append(status,
               wordsOf(animator["status"], "",
                       {{"seated", ""}, {"starting", "unplayed"}, {"frozen", ""}, {"lapped", ""}, {"steady", ""}}));
        if (driven) {
            const bool locked = !clip.empty() && lockedClip == clip;
            if (!locked && animator["speed"]) row["clipSpeed"] = animator["speed"].copy();
            append(status, locked ? "locked" : "");
            append(status, animator["loop"].booleanOr(true) ? "" : "once");
            erase(row, {"speed", "loop"});
        }
        row["status"] = status;
        row["currentFrame"] = time >> 32;
        row["frameTimer"] = Time::fromUnits(time & UINT32_MAX).seconds();
    }

    const std::vector<std::int64_t>& frameStartsOf(const std::string& clip) {
        const auto [entry, isNew] = frameStarts_.try_emplace(clip, 1, 0);
        for (const Json& frame : isNew ? outlineOf("clip", clip)["frames"].items() : JsonList{}) {
            const Time duration{frame.number()};
            if (duration < Time{} || duration.units() > UINT32_MAX) frame.fail("no frame lasts that long");
            if (!frame.failed()) entry->second.push_back(entry->second.back() + duration.units());
        }
        return entry->second;
    }

    void migrateSkeletons(const Rows& loans) {
        migrate("Skeleton", [&](const std::string& id, Json skeleton, JsonTree& row) {
            const std::string lockedClip = find(loans, id)["lockedClip"].textOr();
            row["playheads"] = skeleton["playheads"].list([&](Json old) {
                std::string status = wordsOf(old["status"], "unplayed entering",
                                             {{"noLoop", "once"},
                                              {"watchedExit", "watched"},
                                              {"watchedFrames", "traced"},
                                              {"requested", ""},
                                              {"finished", "finished paused"}});
                JsonTree head = old.isObject() ? old.copy() : JsonTree::object();
                if (!lockedClip.empty() && old["clip"].textOr() == lockedClip && old["layer"].integerOr(0) == 0 &&
                    old["speed"].json() == "0") {
                    append(status, "locked");
                    head.erase("speed");
                }
                head["status"] = status;
                return head;
            });
        });
    }

    /// Version 1 spread an animator over three pools, and left out the parameters that were 0.
    void migrateAnimators(const std::string& layer) {
        const Rows many = rowsOf("AnimatorParameters" + layer), lifetimes = rowsOf("TriggerLifetimes" + layer);
        JsonItems records;
        migrate("Animator" + layer, [&](const std::string& id, Json animator, JsonTree& row) {
            const std::string controller = animator["boundTo"].textOr(animator["controller"].textOr());
            const Json outline = outlineOf("controller", controller);
            const Json values = (find(many, id) ? find(many, id) : animator)["parameters"];
            const auto valueOf = [&](const std::string& key) {
                const Json value = values[key];
                return value.kind() == JsonKind::Boolean ? JsonTree(value.boolean() ? 1 : 0)
                       : value                           ? value.copy()
                                                         : JsonTree(0);
            };
            JsonItems parameters;
            for (const std::string type : {"float", "bool", "trigger"}) {
                const std::string list = type + 's';
                for (const Json& each : outline[list].items()) {
                    const std::string name = each.text(), key = spellName(name, name.starts_with('(') ? "" : name);
                    parameters.push_back({{"name", key},
                                          {"type", type},
                                          {"value", valueOf(key)},
                                          {"lifetime", find(lifetimes, id)["triggers"][key].copy()}});
                }
            }
            const JsonTree record{{"controller", controller},
                                  {"digest", digestOf(outline)},
                                  {"state", animator["currentState"].textOr()},
                                  {"phase", animator["phase"].textOr("running")},
                                  {"parameters", parameters},
                                  {"facing", {{"x", valueOf("(facingX)")}, {"y", valueOf("(facingY)")}}},
                                  {"awake", animator["awake"].booleanOr(false)},
                                  {"cameBy", animator["cameBy"].numberOr(0)},
                                  {"cameFrom", animator["cameFrom"].textOr()}};
            if (animator["currentState"]) records.push_back(JsonTree::array({id, record}));
            erase(row, {"boundTo", "currentState", "phase", "awake", "parameters", "cameBy", "cameFrom"});
        });
        add("AnimatorRecord" + layer, std::move(records));
    }

    Json old_;
    JsonMembers new_;
    std::map<std::pair<std::string, std::string>, Json> outlines_; ///< By kind and name.
    std::map<std::string, std::vector<std::int64_t>> frameStarts_;
};

} // namespace kineo::io::detail
