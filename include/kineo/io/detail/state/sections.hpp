// Which section of a state file holds each part of a snapshot. The listed components are "game1" and so on, and parts
// that share a label are numbered, as in "SpriteAnimator#2". The file gives the type behind each number, so the game
// that loads it may list its components and add its layers in any order.
#pragma once

#include <kineo/ecs/detail/saved_state.hpp>
#include <kineo/io/detail/files/faults.hpp>
#include <kineo/io/detail/state/state_calls.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

struct StateSection {
    kineo::detail::SavedState::Entry& entry;
    PartFields fields;
    std::string label; ///< Empty if the file has no section for it.
};

/// The types behind the numbers of a label.
struct SectionTypes {
    std::string label{};
    Texts types{};

    friend void visitFields(const SectionTypes& family, auto& field) {
        field("label", family.label);
        field("types", family.types);
    }
};

template <class = void> class StateSections {
public:
    /// Numbers them as a file that is written now does.
    StateSections(kineo::detail::SavedState& saved, std::span<const ListedComponent> listed)
        : saved_{saved}, listed_{listed} {
        for (const ListedComponent& each : listed) game_.add(each.name);
        for (const auto& entry : saved.entries) {
            const PartFields fields = entry.part->fields();
            if (!fields.values.type || entry.makePart) continue;
            Family& family = families_[labelOf(entry)];
            family.add(entry.subject.empty() ? "kineo::Sprite" : entry.subject);
            family.named |= !entry.subject.empty();
            family.used |= fields.owners && !fields.owners->empty();
        }
    }

    /// The sections "listed" and "numbered".
    const Texts& listedTypes() const { return game_.types; }
    std::vector<SectionTypes> numberedTypes() const {
        std::vector<SectionTypes> all;
        for (const auto& [label, family] : families_) {
            if (family.named && family.used) all.push_back({label, family.types});
        }
        return all;
    }

    /// Takes on the numbers of a file, from those two. What the file does not name keeps its own.
    void match(Texts listed, const std::vector<SectionTypes>& numbered, int version, Faults& faults) {
        for (std::size_t place = 0; version == 1 && place < listed_.size(); ++place)
            game_.types[place] = unscoped(listed_[place].spelling);
        for (std::string& type : listed) type = version == 1 ? unscoped(type) : type;
        game_.match(listed, faults);
        for (const SectionTypes& each : numbered) {
            if (families_.contains(each.label)) families_[each.label].match(each.types, faults);
        }
    }

    /// Of the component at a place in the list. Empty if the file does not have it.
    std::string listedLabel(std::size_t place) const {
        return game_.numbers[place] == 0 ? "" : Message{"game", game_.numbers[place]};
    }

    /// The parts that have fields.
    std::vector<StateSection> all() const {
        std::vector<StateSection> sections;
        std::map<std::string, std::size_t> seen;
        for (auto& entry : saved_.entries) {
            const PartFields fields = entry.part->fields();
            if (!fields.values.type) continue;
            std::string label = labelOf(entry);
            if (entry.makePart) {
                const auto listed = std::ranges::find(listed_, entry.key, &ListedComponent::key);
                label = listedLabel(static_cast<std::size_t>(listed - listed_.begin()));
            } else if (const std::size_t number = families_.at(label).numbers[seen[label]++]; number != 1) {
                label = number == 0 ? "" : Message{label, '#', number};
            }
            sections.push_back({entry, fields, label});
        }
        return sections;
    }

private:
    /// The parts here that share a label.
    struct Family {
        Texts types;
        std::vector<std::size_t> numbers; ///< In the file, from 1, or 0 for none.
        bool named = false, used = false;

        void add(const std::string& type) {
            types.push_back(type);
            numbers.push_back(types.size());
        }

        /// By name. Where the file's type and the one here at the same place are both left over, it was renamed.
        void match(const Texts& inFile, Faults& faults) {
            std::vector<bool> taken(inFile.size());
            for (std::size_t here = 0; here < types.size(); ++here) {
                std::size_t there = 0;
                while (there < inFile.size() && (taken[there] || inFile[there] != types[here])) ++there;
                numbers[here] = there < inFile.size() ? there + 1 : 0;
                if (numbers[here] != 0) taken[there] = true;
            }
            for (std::size_t place = 0; place < types.size() && place < inFile.size(); ++place) {
                if (numbers[place] != 0 || taken[place]) continue;
                numbers[place] = place + 1;
                faults.warn({shown(inFile[place]), " is read as ", shown(types[place]), ", which has taken its place"});
            }
        }
    };

    static std::string labelOf(const kineo::detail::SavedState::Entry& entry) {
        return std::string{entry.kind == PoolKind::Target ? "Target" : entry.label};
    }

    /// Version 1 had the compiler's spelling, less the outer namespaces.
    static std::string unscoped(std::string_view spelled) {
        std::string text;
        for (const char letter : plainSpelling(spelled))
            letter == ':' ? text.resize(text.find_last_of("<,") + 1) : text.push_back(letter);
        return text;
    }

    kineo::detail::SavedState& saved_;
    std::span<const ListedComponent> listed_;
    Family game_;
    std::map<std::string, Family> families_;
};

} // namespace kineo::io::detail
