// Between a snapshot and the text of a state file. Saving writes a snapshot out. Loading reads the file into one, and
// restores that only once all of it has been checked, so a file that is refused changes nothing.
#pragma once

#include <kineo/io/detail/state_forms.hpp>
#include <kineo/rollback/rewinder.hpp>
#include <kineo/timeline/detail/bound_player.hpp>

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace kineo::io::detail {

/// A component that the game has listed.
struct GameComponent {
    kineo::detail::TypeId key; ///< Of its part in a snapshot.
    std::string_view typeName;
};

/// "game1" for the first of the list.
inline std::string gameLabel(std::size_t place) {
    return "game" + std::to_string(place + 1);
}

/// One use of a snapshot that `Systems::save` has just filled.
template <class AnyRegistry> class StateFile {
    using Access = kineo::detail::Adapter<AnyRegistry>;
    using Entity = EntityOf<AnyRegistry>;
    using Entry = kineo::detail::SavedState::Entry;
    using Tweens = kineo::detail::SavedTweens<AnyRegistry>;

public:
    StateFile(kineo::detail::Context<AnyRegistry>& context, Snapshot& snapshot, std::span<const GameComponent> listed,
              const StateMembers& members)
        : context_{context}, saved_{static_cast<kineo::detail::SavedRegistry<AnyRegistry>&>(
                                 *kineo::detail::SnapshotAccess::state(snapshot))},
          listed_{listed}, forms_{context, members} {}

    Result<std::string> write(const std::string& file, std::vector<std::string>& warnings);

    /// Puts the file in the place of what the snapshot held.
    Result<void> read(std::string_view bytes, const std::string& file, std::vector<std::string>& warnings);

private:
    struct Section {
        Entry& entry;
        kineo::detail::PartFields fields;
        std::string label;
        SectionOf of;

        std::vector<Entity>* owners() const { return static_cast<std::vector<Entity>*>(fields.owners.value); }
    };

    /// The parts that have fields. A layer's labels are numbered, as in "SpriteAnimator#2".
    std::vector<Section> sections() const {
        std::vector<Section> all;
        std::map<std::string, int> repeats;
        for (Entry& entry : saved_.entries) {
            const kineo::detail::PartFields fields = entry.part ? entry.part->fields() : kineo::detail::PartFields{};
            if (fields.label.empty()) continue;
            const auto listed = std::find_if(listed_.begin(), listed_.end(),
                                             [&](const GameComponent& each) { return each.key == entry.key; });
            // The only components of the game that a system declares are the targets of its frames.
            const bool isTarget = fields.owners.type != nullptr && !fields.values.type->item->ofLibrary;
            const bool ofGame = entry.restoreInto != nullptr || isTarget;
            std::string label = entry.restoreInto ? gameLabel(static_cast<std::size_t>(listed - listed_.begin()))
                                : isTarget        ? "Target"
                                                  : std::string{fields.label};
            if (const int repeat = ++repeats[label]; repeat > 1) label += '#' + std::to_string(repeat);
            all.push_back({entry, fields, std::move(label), ofGame ? SectionOf::Game : SectionOf::Library});
        }
        return all;
    }

    template <class Part> Part* findPart() const {
        Entry* entry = saved_.find(kineo::detail::typeId<Part>());
        return entry ? static_cast<Part*>(entry->part.get()) : nullptr;
    }

    /// On EnTT, a timeline's binding counts the entities that have had its child's id. That count differs between
    /// registries, so a file holds its distance from the present one. Doing this twice undoes it.
    void countLivesBack() const {
        auto* bindings = findPart<kineo::detail::SavedPool<AnyRegistry, kineo::detail::TimelineBindings<Entity>>>();
        for (std::size_t place = 0; bindings != nullptr && place < bindings->values.size(); ++place) {
            for (auto& [path, child] : bindings->values[place].children)
                child.life = Access::life(context_.registry, child.entity) - child.life;
        }
    }

    kineo::detail::TweenFileLinks tweenLinks() const {
        kineo::detail::TweenFileLinks links;
        links.canWrite = [this](const MemberRef& member) { return forms_.members.pathOf(member) != nullptr; };
        links.text = [this](Name name) { return context_.names->text(name); };
        links.entityLimit = limits::stateEntities;
        return links;
    }

    void writeSection(StateWriter& writer, const Section& section) {
        if (section.owners() == nullptr) return writer.section(section.label, section.fields.values);
        if (section.owners()->empty()) return;
        if (!storable(*section.fields.values.type)) {
            return writer.warnings.add(remark(section.fields.label,
                                              "it is not saved, and a load leaves it as it is; to save it, give it a "
                                              "visitFields and a default constructor"));
        }
        auto owner = section.owners()->begin();
        writer.pool(section.label, section.of, section.fields.values,
                    [&] { return forms_.ids.text(forms_.owner = *owner++); });
    }

    void readSection(StateInput& input, const Section& section) {
        section.entry.inUse = true;
        if (section.owners() == nullptr) {
            section.entry.part->reset();
            input.readSection(section.label, section.fields.values);
        } else if (storable(*section.fields.values.type)) {
            section.owners()->clear();
            forms_.ids.nextPool();
            input.readPool(section.label, section.of, section.fields.values, [&](std::string_view id) {
                section.owners()->push_back(forms_.owner = forms_.ids.claimOwner(id, input));
            });
        } else {
            section.entry.passedOver = true;
        }
    }

    void writeTweens(StateWriter& writer) {
        const Tweens* tweens = findPart<Tweens>();
        if (tweens == nullptr) return;
        kineo::detail::TweenFileLinks links = tweenLinks();
        forms_.owner = Access::none;
        writer.section("tweens", fieldOf(kineo::detail::toPortable<AnyRegistry>(tweens->records, links)));
        for (std::string& warning : links.warnings) writer.warnings.add(std::move(warning));
    }

    void readTweens(StateInput& input) {
        Tweens* tweens = findPart<Tweens>();
        kineo::detail::PortableTweens<Entity> portable;
        forms_.owner = Access::none;
        if (tweens == nullptr || !input.readSection("tweens", fieldOf(portable)) || input.refused()) return;
        kineo::detail::TweenFileLinks links = tweenLinks();
        tweens->records = {};
        if (!kineo::detail::fromPortable<AnyRegistry>(portable, tweens->records, links, context_))
            input.refuseAt("tweens." + links.fault);
        saved_.find(kineo::detail::typeId<Tweens>())->inUse = true;
        for (std::string& warning : links.warnings) input.warnings.add(std::move(warning));
    }

    /// A game may well have made a cycle, which the scene reports and breaks, so a file that is as it was saved keeps
    /// it.
    void refuseCycles(StateInput& input) const {
        const auto* parents = findPart<kineo::detail::SavedPool<AnyRegistry, BasicParent<Entity>>>();
        if (parents == nullptr || input.refused() || input.intact()) return;
        if (const std::optional<std::size_t> place = forms_.ids.findCycle(parents->owners, parents->values))
            input.refuseAt("Parent[" + std::to_string(*place) + "]: entity " +
                           forms_.ids.text(parents->owners[*place]) + " is its own ancestor");
    }

    kineo::detail::Context<AnyRegistry>& context_;
    kineo::detail::SavedRegistry<AnyRegistry>& saved_;
    std::span<const GameComponent> listed_;
    RegistryForms<AnyRegistry> forms_;
};

// These are defined outside the class so that `kineo::compiled` can hold them.

template <class AnyRegistry>
Result<std::string> StateFile<AnyRegistry>::write(const std::string& file, std::vector<std::string>& warnings) {
    StateWriter writer{*context_.names, forms_};
    const std::optional<EntityLists> entities = forms_.ids.list(saved_.ids.entities);
    if (!entities)
        return fault(file,
                     "entities: an id has an index of " + moreThan(limits::stateEntities - 1, "for a state file"));
    writer.section("entities", fieldOf(*entities));

    std::vector<std::string> typeNames;
    for (const GameComponent& component : listed_) {
        const std::size_t scope = component.typeName.rfind("::", component.typeName.find('<'));
        typeNames.emplace_back(component.typeName.substr(scope == std::string_view::npos ? 0 : scope + 2));
    }
    writer.section("listed", fieldOf(typeNames));

    countLivesBack();
    for (const Section& section : sections()) writeSection(writer, section);
    writeTweens(writer);
    if (const std::optional<std::string> cause = forms_.assets.write(writer)) return fault(file, *cause);
    warnings = writer.warnings.take();
    return writer.finish(file);
}

template <class AnyRegistry>
Result<void> StateFile<AnyRegistry>::read(std::string_view bytes, const std::string& file,
                                          std::vector<std::string>& warnings) {
    const Result<std::unique_ptr<StateInput>> opened = openState(bytes, file, *context_.names, forms_);
    if (!opened) return opened.error();
    StateInput& input = **opened;
    for (Entry& entry : saved_.entries) entry.inUse = false; // so what the file lacks is restored as empty
    saved_.ids.saveNumber = 0; // the file is older than any subscription, so those on ids that it lacks are dropped

    std::vector<std::string> typeNames; // they are for people
    input.readSection("listed", fieldOf(typeNames));
    forms_.ids.read(input, saved_.ids.entities);
    forms_.assets.read(input, saved_);
    for (const Section& section : sections()) readSection(input, section);
    readTweens(input);
    refuseCycles(input);
    countLivesBack();
    Result<void> result = input.finish();
    for (const std::string& warning : input.warnings.take()) warnings.push_back((file + ": ").append(warning));
    return result;
}

} // namespace kineo::io::detail
