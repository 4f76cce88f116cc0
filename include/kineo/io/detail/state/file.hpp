// Between a snapshot and the text of a state file. Saving writes a snapshot out. Loading reads the file into one, and
// restores that only once all of it has been checked, so a file that is refused changes nothing.
#pragma once

#include <kineo/io/detail/state/assets.hpp>
#include <kineo/io/detail/state/envelope.hpp>
#include <kineo/io/detail/state/sections.hpp>
#include <kineo/io/detail/state/textures.hpp>
#include <kineo/io/detail/state/version1.hpp>
#include <kineo/io/detail/state/version1_tweens.hpp>
#include <kineo/io/state.hpp>
#include <kineo/rollback/detail/rewinder.hpp>
#include <kineo/skeleton/components.hpp>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io {

namespace detail {

/// The type of the game's component that a section holds. Empty for any other section.
inline std::string listedTypeOf(std::string_view label, Json sections) {
    const std::size_t number = label.starts_with("game") ? wholeNumber<std::size_t>(label.substr(4)).value_or(0) : 0;
    return number != 0 && number <= sections["listed"].size() ? sections["listed"].items()[number - 1].text() : "";
}

template <class> class StateFile {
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
        addListedMembers();
        StateWriter writer{*saved_.names, ids_, faults_};
        writer.members = &call_.members;
        addSection("entities", writer.valueOf("entities", fieldOf(ids_.list(saved_.ids.entities))).dump());
        addSection("listed", JsonTree(sections_.listedTypes()).dump());
        addSection("numbered", writer.valueOf("numbered", fieldOf(sections_.numberedTypes())).dump());
        for (const StateSection& section : sections_.all()) writeSection(writer, section);
        addSection("textures", writer.valueOf("textures", fieldOf(textureUsesOf(saved_, writer.textures()))).dump());
        addSection("assets", writer.valueOf("assets", fieldOf(outlinesOf(saved_, writer))).dump());
        if (const Texts& losses = faults_.warnings; !faults_.error && !losses.empty() && !options.dropUnsaveable) {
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
        const int version = root["version"].integer();
        if (version == 1 && !root.failed()) {
            JsonTree upgraded = Version1{root["sections"]}.sections();
            migrateTweens(root["sections"], upgraded);
            document.parse(objectOf({{"sections", std::move(upgraded)}}).dump());
        }
        StateReader reader{root["sections"], ids_};
        reader.members = &call_.members;
        readSections(reader, version);

        // A game may well have made a cycle, which the scene reports and breaks, so a file that is as it was saved
        // keeps it.
        const auto& parents = saved_.template pool<Parent>();
        if (const auto place =
                intact || reader.refused() ? std::nullopt : ids_.findCycle(parents.owners, parents.values))
            faults_.fail({"sections.Parent[", *place, "]: ", labelOf(parents.owners[*place]), " is its own ancestor"});
        if (!damage.empty()) faults_.fail(damage);
        if (faults_.error) return *faults_.error;
        for (const Json& section : root["sections"].unasked()) {
            const std::string type = listedTypeOf(section.key(), root["sections"]);
            faults_.warn({shortened(section.key()), ": it is left out, since ",
                          type.empty() ? "no system here has it; add the layer or the skeletons first"
                                       : shown(type) + " is not listed"});
        }

        const Call call{call_.context}; // an exception waits until the flag is down again
        call_.context.loadingFile = true;
        call_.context.template share<Rewinder<>>().restore(&saved_);
        call_.context.loadingFile = false;
        return RestoredState{faults_.warnings};
    }

private:
    void addSection(const std::string& label, const std::string& value) {
        text_ += Message{text_.empty() ? "\n" : ",\n", jsonString(label), ':', value};
    }

    void addListedMembers() {
        for (std::size_t place = 0; place < call_.listed.size(); ++place) {
            const std::string label = sections_.listedLabel(place);
            if (!label.empty()) (call_.members.*call_.listed[place].addMembers)(label);
        }
    }

    /// A pool has a line for each component. Only one of those is in memory as a tree at a time.
    void writeSection(StateWriter<>& writer, const StateSection& section) {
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

    void readSections(StateReader<>& reader, int version) {
        saved_.ids.saveNumber = 0;
        Texts listed;
        std::vector<SectionTypes> numbered;
        reader.readSection("listed", fieldOf(listed));
        reader.readSection("numbered", fieldOf(numbered));
        sections_.match(listed, numbered, version, faults_);
        addListedMembers();
        EntityLists entities;
        if (!reader.readSection("entities", fieldOf(entities))) faults_.fail("sections.entities: it is missing");
        ids_.assign(entities, saved_.ids.entities, faults_);
        std::vector<TextureUse> uses;
        reader.readSection("textures", fieldOf(uses));
        TextureMover<> mover{uses, saved_};
        reader.findTexture = [&](std::string_view path) { return mover.find(path); };
        std::vector<AssetOutline> outlines;
        reader.readSection("assets", fieldOf(outlines));
        compareAssets(outlines, saved_, faults_);

        for (const StateSection& section : sections_.all()) {
            section.entry.passedOver = !storable(*section.fields.values.type);
            if (section.entry.passedOver) continue;
            section.entry.part->reset();
            const bool found = !section.label.empty() &&
                               reader.readSection(section.label, section.fields.values,
                                                  section.entry.kind >= PoolKind::Game, section.fields.owners);
            if (found && !reader.refused()) section.entry.part->check(reader);
        }
    }

    StateCalls<StateFile>& call_;
    kineo::detail::SavedState& saved_;
    StateIds ids_;
    StateSections<> sections_{saved_, call_.listed};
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
    for (const char* other : {"listed", "numbered", "textures"}) sections[other].items();
    for (const Json& pool : sections.unasked()) {
        std::string name{pool.key()};
        if (const std::string type = listedTypeOf(name, sections); !type.empty()) name += " (" + type + ')';
        if (pool.kind() == JsonKind::Array) summary.components.push_back({std::move(name), pool.size()});
    }
    return faults.outcome(summary);
}

} // namespace kineo::io
