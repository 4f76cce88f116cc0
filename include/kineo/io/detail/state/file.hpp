// Between a snapshot and the text of a state file. Saving writes a snapshot out. Loading reads the file into one, and
// restores that only once all of it has been checked, so a file that is refused changes nothing.
#pragma once

#include <kineo/io/detail/state/assets.hpp>
#include <kineo/io/detail/state/envelope.hpp>
#include <kineo/io/detail/state/version1.hpp>
#include <kineo/io/detail/state/version1_tweens.hpp>
#include <kineo/io/state.hpp>
#include <kineo/rollback/detail/rewinder.hpp>
#include <kineo/skeleton/components.hpp>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io {

namespace detail {

template <class> class StateFile {
    using Entry = kineo::detail::SavedState::Entry;

public:
    explicit StateFile(StateCalls<StateFile>& call)
        : call_{call}, saved_{*stateOf(call.snapshot)}, ids_{call.context.world.foreign} {
        StateMembers& members = call.members;
        members.add<Transform>("Transform");
        members.add<VisualOffset>("VisualOffset");
        members.add<Sprite>("Sprite");
        members.add<Camera>("Camera");
        members.add<Flash>("Flash");
        members.add<TimeScale>("TimeScale");
        members.add<TimelinePlayer>("TimelinePlayer");
        members.add<Skeleton>("Skeleton");
    }

    /// Each warning of the writer is of something that the file loses.
    Result<SavedState> write(const SaveOptions& options) {
        call_.context.eachService([this](Service& service) { service.prepareFile(saved_); });
        if (saved_.ids.entities.table.generations.size() > limits::stateEntities)
            return fault(call_.file,
                         "entities: an id has an index of " + moreThan(limits::stateEntities - 1, "for a state file"));
        Texts typeNames;
        for (const TypeId key : call_.listed) {
            const std::string_view name = saved_.find(key)->label;
            const std::size_t scope = name.rfind("::", name.find('<'));
            typeNames.emplace_back(name.substr(scope == std::string_view::npos ? 0 : scope + 2));
        }

        StateWriter writer{*saved_.names, ids_, faults_};
        writer.members = &call_.members;
        addSection("entities", writer.valueOf("entities", fieldOf(ids_.list(saved_.ids.entities))).dump());
        addSection("listed", JsonTree(typeNames).dump());
        for (const Section& section : sections()) writeSection(writer, section);
        addSection("assets", writer.valueOf("assets", fieldOf(outlinesOf(saved_, writer))).dump());
        if (const Texts& losses = faults_.warnings; !losses.empty() && !options.dropUnsaveable) {
            const Message others = losses.size() == 1 ? "" : Message{" and ", losses.size() - 1, " more"};
            return Error{losses[0] + " (dropUnsaveable saves without this" + others + ')'};
        }
        return faults_.outcome(SavedState{closeSections(text_, faults_), faults_.warnings});
    }

    Result<RestoredState> read(std::string_view bytes) {
        JsonDocument document{bytes, faults_};
        const Json root{document};
        const std::string damage = openSections(root);
        const bool intact = root["checks"] && damage.empty();
        if (root["version"].integer() == 1 && !root.failed()) {
            JsonTree upgraded = Version1{root["sections"]}.sections();
            migrateTweens(root["sections"], upgraded);
            document.parse(objectOf({{"sections", std::move(upgraded)}}).dump());
        }
        StateReader reader{root["sections"], *saved_.names, ids_};
        reader.members = &call_.members;
        readSections(reader);

        // A game may well have made a cycle, which the scene reports and breaks, so a file that is as it was saved
        // keeps it.
        const auto& parents = saved_.template pool<Parent>();
        if (const auto place =
                intact || reader.refused() ? std::nullopt : ids_.findCycle(parents.owners, parents.values))
            faults_.fail({"sections.Parent[", *place, "]: ", labelOf(parents.owners[*place]), " is its own ancestor"});
        if (!damage.empty()) faults_.fail(damage);
        if (faults_.error) return *faults_.error;
        for (const Json& section : root["sections"].unasked()) {
            faults_.warn({shortened(section.key()), ": it is left out, since ",
                          section.key().starts_with("game")
                              ? "fewer components are listed than at the save"
                              : "no system here has it; add the layer or the skeletons first"});
        }

        const Call call{call_.context}; // an exception waits until the flag is down again
        call_.context.loadingFile = true;
        call_.context.template share<Rewinder<>>().restore(&saved_);
        call_.context.loadingFile = false;
        return RestoredState{faults_.warnings};
    }

private:
    struct Section {
        Entry& entry;
        PartFields fields;
        std::string label;
    };

    void addSection(const std::string& label, const std::string& value) {
        text_ += Message{text_.empty() ? "\n" : ",\n", jsonString(label), ':', value};
    }

    /// The parts that have fields. A listed component is "game1" and so on, and a layer's labels are numbered, as in
    /// "SpriteAnimator#2".
    std::vector<Section> sections() const {
        std::vector<Section> all;
        std::map<std::string, int> repeats;
        for (Entry& entry : saved_.entries) {
            const PartFields fields = entry.part->fields();
            if (!fields.values.type) continue;
            const auto listed = std::ranges::find(call_.listed, entry.key) - call_.listed.begin();
            std::string label = entry.makePart                   ? Message{"game", listed + 1}
                                : entry.kind == PoolKind::Target ? "Target"
                                                                 : Message{entry.label};
            if (const int repeat = ++repeats[label]; repeat > 1) label += Message{'#', repeat};
            all.push_back({entry, fields, std::move(label)});
        }
        return all;
    }

    /// A pool has a line for each component. Only one of those is in memory as a tree at a time.
    void writeSection(StateWriter<>& writer, const Section& section) {
        const auto& [values, owners] = section.fields;
        if (!owners) return addSection(section.label, writer.valueOf(section.label, values).dump());
        if (owners->empty()) return;
        if (!storable(*values.type))
            return faults_.warn(
                {section.entry.label, ": it cannot be saved; give it a visitFields and a default constructor"});
        std::string rows;
        const Entity* owner = owners->data();
        eachItem(values, [&](const Field& component) {
            rows.append(rows.empty() ? "\n[\"" : ",\n[\"").append(StateIds::text(writer.owner = *owner++)) += "\",";
            rows.append(
                writer
                    .valueOf(section.label, component, section.entry.kind >= PoolKind::Game, section.fields.values.type)
                    .dump()) += ']';
        });
        addSection(section.label, '[' + rows + ']');
        writer.owner = {};
    }

    void readSections(StateReader<>& reader) {
        saved_.ids.saveNumber = 0;
        Texts typeNames; // they are for people
        reader.readSection("listed", fieldOf(typeNames));
        EntityLists entities;
        if (!reader.readSection("entities", fieldOf(entities))) faults_.fail("sections.entities: it is missing");
        ids_.assign(entities, saved_.ids.entities, faults_);
        std::vector<AssetOutline> outlines;
        reader.readSection("assets", fieldOf(outlines));
        compareAssets(outlines, saved_, faults_);

        for (const Section& section : sections()) {
            section.entry.passedOver = !storable(*section.fields.values.type);
            if (section.entry.passedOver) continue;
            section.entry.part->reset();
            const bool found = reader.readSection(section.label, section.fields.values,
                                                  section.entry.kind >= PoolKind::Game, section.fields.owners);
            if (found && !reader.refused()) section.entry.part->check(reader);
        }
    }

    StateCalls<StateFile>& call_;
    kineo::detail::SavedState& saved_;
    StateIds ids_;
    Faults faults_{call_.file};
    std::string text_; ///< Of the sections that have been written.
};

inline constexpr std::string_view stateInHandler =
    "a state cannot be saved or loaded from inside a handler; do it after the update";

template <class Engine> bool StateCalls<Engine>::busy() const {
    return context.busy();
}

template <class Engine> Result<SavedState> StateCalls<Engine>::write(const SaveOptions& options) {
    return snapshot.empty() ? fault(file, stateInHandler) : Engine{*this}.write(options);
}

template <class Engine> Result<RestoredState> StateCalls<Engine>::read(std::string_view text) {
    return snapshot.empty() ? fault(file, stateInHandler) : Engine{*this}.read(text);
}

} // namespace detail

KINEO_DETAIL_API Result<StateSummary> summarizeState(std::string_view text, const std::filesystem::path& path) {
    using namespace detail;
    Faults faults{pathText(path)};
    JsonDocument document{text, faults};
    const Json root{document};
    if (const std::string damage = openSections(root); !damage.empty()) faults.fail(damage);
    const Json sections = root["sections"];
    StateSummary summary{root["version"].integer(), static_cast<bool>(root["checks"]),
                         sections["entities"]["living"].size()};
    for (const Json& tween : sections["tweens"]["list"].items()) {
        const std::string phase = tween["phase"].textOr();
        summary.tweens += tween["id"] || (!phase.empty() && phase != "completed" && phase != "cancelled") ? 1U : 0U;
    }
    for (const Json& asset : sections["assets"].items())
        summary.assets.push_back(asset["kind"].textOr("clip") + ' ' + shown(asset["name"].textOr()));
    const std::vector<Json> listed = sections["listed"].items();
    for (const Json& pool : sections.unasked()) {
        std::string name{pool.key()};
        const std::size_t number =
            name.starts_with("game") ? wholeNumber<std::size_t>(pool.key().substr(4)).value_or(0) : 0;
        if (number != 0 && number <= listed.size()) name += " (" + listed[number - 1].text() + ')';
        if (pool.kind() == JsonKind::Array) summary.components.push_back({std::move(name), pool.size()});
    }
    return faults.outcome(summary);
}

} // namespace kineo::io
