// The section "assets" of a state file: enough to tell whether each asset in use has changed, and what it has lost.
#pragma once

#include <kineo/ecs/detail/library.hpp>
#include <kineo/ecs/detail/saved_state.hpp>
#include <kineo/io/detail/state/reader.hpp>
#include <kineo/io/detail/state/writer.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

enum class AssetKind : std::uint8_t { Clip, Controller, Timeline, Machine, Rig };

constexpr std::string_view enumNames(AssetKind /*kind*/) {
    return "clip controller timeline machine rig";
}

/// The label of the library of each kind.
inline constexpr std::array<std::string_view, 5> libraryLabels{"clip", "controller", "timeline", "state machine",
                                                               "rig"};

struct AssetOutline {
    AssetKind kind = AssetKind::Clip;
    std::string name{};
    std::uint64_t digest = 0;
    Texts parts{}; ///< Those of its states, parameters, bones and the like that the file names.

    friend void visitFields(const AssetOutline& outline, auto& field) {
        field("kind", outline.kind);
        field("name", outline.name);
        field("digest", outline.digest);
        field("parts", outline.parts);
    }
};

/// Null if no system has that kind of asset.
inline SavedCatalog* catalogIn(kineo::detail::SavedState& saved, std::size_t kind) {
    auto* entry = saved.find(hashText(libraryLabels[kind]));
    if (entry) entry->inUse = true;
    return entry ? static_cast<SavedCatalog*>(entry->part.get()) : nullptr;
}

/// Of each asset whose name `writer` has written.
template <class = void>
std::vector<AssetOutline> outlinesOf(kineo::detail::SavedState& saved, const StateWriter<>& writer) {
    const auto spell = [&](Name name) { return spellName(name, saved.names->text(name)); };
    std::vector<AssetOutline> outlines;
    for (std::size_t kind = 0; kind < libraryLabels.size(); ++kind) {
        std::map<std::string, const Asset*> used;
        if (const auto* library = catalogIn(saved, kind)) {
            library->catalog->each([&](const Catalog::Entry& entry) {
                if (writer.hasWritten(entry.name)) used.emplace(spell(entry.name), entry.asset.get());
            });
        }
        for (const auto& [name, asset] : used) {
            TextSet parts;
            for (const Name part : asset->parts) {
                if (!part.empty() && writer.hasWritten(part)) parts.insert(spell(part));
            }
            outlines.push_back({static_cast<AssetKind>(kind), name, asset->digest, {parts.begin(), parts.end()}});
        }
    }
    return outlines;
}

/// Warns of what is gone, and marks in `saved` what has changed, so that restoring it does what a hot reload does.
template <class = void>
void compareAssets(const std::vector<AssetOutline>& outlines, kineo::detail::SavedState& saved, Faults& faults) {
    for (std::size_t kind = 0; kind < libraryLabels.size(); ++kind) {
        SavedCatalog* library = catalogIn(saved, kind);
        const auto changed = std::make_shared<Catalog>();
        for (const AssetOutline& outline : outlines) {
            const Name name = nameSpelled(outline.name);
            if (outline.kind != static_cast<AssetKind>(kind) || name.empty()) continue;
            const Asset* now = library ? (*library->catalog)[name].asset.get() : nullptr;
            if ((now && now->digest == outline.digest) || (*changed)[name].name == name) continue;
            changed->put(name, nullptr);
            const Message subject{libraryLabels[kind], ' ', shown(outline.name), ": "};
            if (!now) {
                faults.warn(subject + "it is not registered, so its entities wait for it");
                continue;
            }
            const std::set<Name> parts{now->parts.begin(), now->parts.end()};
            for (const std::string& part : outline.parts) {
                if (!parts.contains(nameSpelled(part))) faults.warn({subject, shown(part), " is gone"});
            }
        }
        if (library) library->catalog = changed;
    }
}

} // namespace kineo::io::detail
