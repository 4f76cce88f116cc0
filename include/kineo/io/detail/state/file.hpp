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

    Result<SavedState> write() {
        call_.context.eachService([this](kineo::detail::Service& service) { service.prepareFile(saved_); });
        const std::optional<EntityLists> entities = ids_.list(saved_.ids.entities);
        if (!entities)
            return fault(call_.file,
                         "entities: an id has an index of " + moreThan(limits::stateEntities - 1, "for a state file"));
        std::vector<std::string> typeNames;
        for (const kineo::detail::TypeId key : call_.listed) {
            const std::string_view name = saved_.find(key)->label;
            const std::size_t scope = name.rfind("::", name.find('<'));
            typeNames.emplace_back(name.substr(scope == std::string_view::npos ? 0 : scope + 2));
        }

        StateWriter writer{*saved_.names, ids_};
        writer.members = &call_.members;
        StateText text;
        text.addSection("entities", writer.valueOf("entities", fieldOf(*entities)));
        text.addSection("listed", typeNames);
        for (const Section& section : sections()) writeSection(writer, text, section);
        text.addSection("assets", writer.valueOf("assets", fieldOf(outlinesOf(saved_, writer))));
        if (!writer.tooLong().empty())
            return fault(call_.file, writer.tooLong() + ": it holds " + moreThan(limits::items, "items"));
        Result<std::string> whole = std::move(text).finish(call_.file);
        if (!whole) return whole.error();
        return SavedState{std::move(*whole), writer.warnings.take()};
    }

    Result<RestoredState> read(std::string_view bytes) {
        Result<FlatJson> tree = parseJson(bytes, call_.file);
        if (!tree) return tree.error();
        JsonDocument document{std::move(*tree), call_.file};
        const Json root{document}, old = openSections(document);
        const std::optional<std::string> damage = root.failed() ? std::nullopt : findDamage(document);
        const bool intact = root["checks"] && !damage;
        if (!root.failed() && root["version"].integer() == 1) upgrade(document, old);

        StateReader reader{document, *saved_.names, ids_};
        reader.members = &call_.members;
        readSections(reader);
        // A game may well have made a cycle, which the scene reports and breaks, so a file that is as it was saved
        // keeps it.
        const auto& parents = saved_.template pool<Parent>();
        if (const auto place =
                intact || reader.refused() ? std::nullopt : ids_.findCycle(parents.owners, parents.values))
            reader.refuseAt("Parent[" + std::to_string(*place) + "]: entity " + StateIds::text(parents.owners[*place]) +
                            " is its own ancestor");
        if (damage) root.fail(*damage);
        if (document.error) return *document.error;
        reader.warnOfUnread();

        RestoredState restored;
        for (const std::string& warning : reader.warnings.take())
            restored.warnings.push_back(remark(call_.file, warning));
        const kineo::detail::Call call{call_.context}; // an exception waits until the flag is down again
        call_.context.loadingFile = true;
        call_.context.template share<kineo::detail::Rewinder<>>().restore(&saved_);
        call_.context.loadingFile = false;
        return restored;
    }

private:
    struct Section {
        Entry& entry;
        kineo::detail::PartFields fields;
        std::string label;
    };

    static void upgrade(JsonDocument& document, Json old) {
        JsonTree sections = Version1{old}.sections();
        migrateTweens(old, sections);
        if (document.error) return;
        Result<FlatJson> tree = parseJson(objectOf({{"sections", std::move(sections)}}).dump(), document.file);
        tree ? void(document.tree = std::move(*tree)) : void(document.error = tree.error());
    }

    /// The parts that have fields. A listed component is "game1" and so on, and a layer's labels are numbered, as in
    /// "SpriteAnimator#2".
    std::vector<Section> sections() const {
        std::vector<Section> all;
        std::map<std::string, int> repeats;
        for (Entry& entry : saved_.entries) {
            const kineo::detail::PartFields fields = entry.part->fields();
            if (fields.values.type == nullptr) continue;
            const auto listed = std::find(call_.listed.begin(), call_.listed.end(), entry.key) - call_.listed.begin();
            std::string label = entry.makePart                   ? "game" + std::to_string(listed + 1)
                                : entry.kind == PoolKind::Target ? "Target"
                                                                 : std::string{entry.label};
            if (const int repeat = ++repeats[label]; repeat > 1) label += '#' + std::to_string(repeat);
            all.push_back({entry, fields, std::move(label)});
        }
        return all;
    }

    static void writeSection(StateWriter<>& writer, StateText<>& text, const Section& section) {
        const auto& [values, owners] = section.fields;
        if (owners == nullptr) return text.addSection(section.label, writer.valueOf(section.label, values));
        if (owners->empty()) return;
        if (!storable(*values.type)) {
            return writer.warnings.add(remark(section.entry.label,
                                              "it is not saved, and a load leaves it as it is; to save it, give it a "
                                              "visitFields and a default constructor"));
        }
        std::vector<Field> components;
        kineo::detail::eachItem(values, [&](const Field& component) { components.push_back(component); });
        text.addRows(section.label, components.size(), [&](std::size_t place) {
            JsonTree::array_t row(1, StateIds::text(writer.owner = (*section.fields.owners)[place]));
            row.push_back(writer.valueOf(section.label, components[place], section.entry.kind >= PoolKind::Game,
                                         section.fields.values.type));
            return row;
        });
        writer.owner = {};
    }

    void readSections(StateReader<>& reader) {
        saved_.ids.saveNumber = 0; // the file is older than any subscription, so those on ids that it lacks are dropped
        std::vector<std::string> typeNames; // they are for people
        reader.readSection("listed", fieldOf(typeNames));
        EntityLists entities;
        if (!reader.readSection("entities", fieldOf(entities))) reader.refuseAt("entities: it is missing");
        if (const std::optional<std::string> cause = ids_.assign(entities, saved_.ids.entities))
            reader.refuseAt(*cause);
        std::vector<AssetOutline> outlines;
        reader.readSection("assets", fieldOf(outlines));
        compareAssets(outlines, saved_, reader.warnings);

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
};

inline constexpr std::string_view stateInHandler =
    "a state cannot be saved or loaded from inside a handler; do it after the update";

template <class Engine> bool StateCalls<Engine>::busy() const {
    return context.busy();
}

template <class Engine> Result<SavedState> StateCalls<Engine>::write() {
    return snapshot.empty() ? fault(file, stateInHandler) : Engine{*this}.write();
}

template <class Engine> Result<RestoredState> StateCalls<Engine>::read(std::string_view text) {
    return snapshot.empty() ? fault(file, stateInHandler) : Engine{*this}.read(text);
}

} // namespace detail

KINEO_DETAIL_API Result<StateSummary> summarizeState(std::string_view text, const std::filesystem::path& path) {
    Result<detail::FlatJson> tree = detail::parseJson(text, detail::pathText(path));
    if (!tree) return tree.error();
    detail::JsonDocument document{std::move(*tree), detail::pathText(path)};
    const detail::Json root{document}, sections = detail::openSections(document);
    if (const auto damage = root.failed() ? std::nullopt : detail::findDamage(document)) root.fail(*damage);

    StateSummary summary{root["version"].integer(), static_cast<bool>(root["checks"]),
                         sections["entities"]["living"].size()};
    for (const detail::Json& tween : sections["tweens"]["list"].items()) {
        const std::string phase = tween["phase"].textOr();
        summary.tweens += tween["id"] || (!phase.empty() && phase != "completed" && phase != "cancelled") ? 1U : 0U;
    }
    for (const detail::Json& asset : sections["assets"].items())
        summary.assets.push_back(asset["kind"].textOr("clip") + ' ' + detail::shown(asset["name"].textOr()));
    const std::vector<detail::Json> listed = sections["listed"].items();
    for (const detail::Json& pool : sections.unasked()) {
        std::string name{pool.key()};
        const std::size_t number =
            name.starts_with("game") ? detail::wholeNumber<std::size_t>(pool.key().substr(4)).value_or(0) : 0;
        if (number != 0 && number <= listed.size()) name += " (" + listed[number - 1].text() + ')';
        if (pool.kind() == detail::JsonKind::Array) summary.components.push_back({std::move(name), pool.size()});
    }
    if (document.error) return *document.error;
    return summary;
}

} // namespace kineo::io
