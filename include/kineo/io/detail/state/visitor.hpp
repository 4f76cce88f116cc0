// What the writer and the reader of state files share: which fields a file can hold, under which keys, and warnings.
#pragma once

#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/ecs/detail/state.hpp>
#include <kineo/io/detail/files/faults.hpp>
#include <kineo/io/detail/files/text.hpp>
#include <kineo/io/detail/state/ids.hpp>
#include <kineo/io/detail/state/members.hpp>
#include <kineo/io/detail/state/spelling.hpp>

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

/// Whether a value of the type can be written, and read back.
constexpr bool storable(const FieldType& type) {
    if (type.kind == FieldKind::Text) return type.assignText != nullptr;
    if (type.item) return (type.fill != nullptr || type.fixedList) && storable(*type.item);
    return type.kind != FieldKind::Opaque;
}

class StateVisitor : public FieldVisitor {
public:
    StateVisitor(Purpose purpose, StateIds& known, Faults& sink) : FieldVisitor{purpose}, ids{known}, faults{sink} {}

    void warn(std::string_view loss) override { faults.warn({path(), ": ", loss}); }

    void visitMember(tweening::Property& member) override {
        std::string labels = members && !reading() ? members->pathOf(member) : "";
        (*this)("member", labels);
        const std::string subject = "entity " + StateIds::text(owner) + ": a tween ";
        if (!reading()) {
            if (members && labels.empty())
                warn(subject + "of a member of " + std::string{members->ownerOf(member)} +
                     " cannot be saved; list that component, and the member in its visitFields");
            return;
        }
        const auto* found = members->find(labels);
        const bool typed = member.parts != 0 || member.type != nullptr; // that of a component knows its type
        const bool fits = found && (!typed || (found->parts == member.parts &&
                                               (found->parts != 0 || found->type->bytes == member.type->bytes)));
        if (!fits && !labels.empty()) warn(subject + "moves nothing, since the member " + shown(labels) + " is gone");
        member = fits ? *found : tweening::Property{};
    }

    StateIds& ids;
    Faults& faults;
    const StateMembers* members = nullptr;

protected:
    /// A record or a list whose fields are being visited.
    struct Holder {
        Field field{};
        std::string_view label{};
        Holder* outer = nullptr;
        std::vector<Name> labels{}; ///< Of a game's record: those that it has listed so far.

        bool isRecord() const { return field.type != nullptr && field.type->kind == FieldKind::Record; }
        bool isGameRecord() const { return isRecord() && !field.type->ofLibrary; }
    };

    /// "game1.rival", for the field that is being visited.
    std::string path() const {
        std::string text{label_};
        for (const Holder* holder = holder_; holder; holder = holder->outer) {
            if (!holder->label.empty()) text.insert(0, Message{holder->label, text.empty() ? "" : "."});
        }
        return text;
    }

    /// Whether the field lies inside its record. A game may list a computed value, to which nothing must be written.
    bool isMember(const Field& field) const {
        if (!holder_->isGameRecord()) return true;
        const char* const start = static_cast<const char*>(holder_->field.value);
        const char* const value = static_cast<const char*>(field.value);
        return !std::less{}(value, start) && std::less{}(value, start + holder_->field.type->size);
    }

    /// The key of a field in a game's record, which may list a label more than once: "cat", "cat#2" and so on.
    std::string keyInGameRecord(std::string_view label) {
        const auto earlier = std::ranges::count(holder_->labels, Name{label});
        holder_->labels.emplace_back(label);
        return spellName(label, std::string{label}) + (earlier == 0 ? "" : Message{'#', earlier + 1});
    }

    Holder* holder_ = nullptr;
    std::string_view label_; ///< Of the field that is being visited.
    bool ofGame_ = false;    ///< The section is. See `PoolKind`.
};

} // namespace kineo::io::detail
