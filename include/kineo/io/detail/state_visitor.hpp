// What the writer and the reader of state files share: which fields a file can hold, under which keys, and warnings.
#pragma once

#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/io/detail/state_spelling.hpp>
#include <kineo/io/detail/text.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

using kineo::detail::Field;
using kineo::detail::FieldKind;
using kineo::detail::fieldOf;
using kineo::detail::FieldType;
using kineo::detail::FieldVisitor;
using kineo::detail::loadInteger;
using kineo::detail::NameBook;
using kineo::detail::storeInteger;

/// Whose fields a section holds. Kineo's own leave their defaults out, and a label that it does not know is a fault.
/// A game's may change between its releases, so all are written, and a label that it does not know is passed over.
enum class SectionOf : std::uint8_t { Library, Game };

/// Whether a value of the type can be written, and read back.
constexpr bool storable(const FieldType& type) {
    if (type.kind == FieldKind::Text) return type.assignText != nullptr;
    if (type.item != nullptr) return (type.fill != nullptr || type.fixedList) && storable(*type.item);
    return type.kind != FieldKind::Opaque;
}

/// Each warning once, and no more than a person would read.
class StateWarnings {
public:
    void add(std::string warning) {
        if (list_.size() > most || !known_.insert(warning).second) return;
        list_.push_back(list_.size() < most ? std::move(warning) : "there are more warnings, which are left out");
    }

    std::vector<std::string> take() { return std::move(list_); }

private:
    static constexpr std::size_t most = 1000;

    std::set<std::string> known_;
    std::vector<std::string> list_;
};

class StateVisitor;

/// Gives the values that mean nothing outside this process, such as ids and indices, another form for the file.
class StateForms {
public:
    virtual ~StateForms() = default;

    virtual bool hasForm(const FieldType& type) const = 0;

    /// For a field that has one. It calls `visitInstead`, or leaves the field out.
    virtual void substitute(const Field& field, StateVisitor& visitor) = 0;
};

class StateVisitor : public FieldVisitor {
public:
    StateVisitor(Purpose purpose, StateForms& forms) : FieldVisitor{purpose}, forms_{forms} {}

    /// Writes or reads `field` in the place of the one that `StateForms::substitute` was given.
    virtual void visitInstead(const Field& field) = 0;

    void warn(std::string_view loss) override { warnings.add(remark(path(), loss)); }

    StateWarnings warnings;

protected:
    /// A record or a list whose fields are being visited.
    struct Holder {
        Field field{};
        std::string_view label{};
        Holder* outer = nullptr;
        std::vector<std::uint64_t> labels{}; ///< Of a game's record: the hashes of those that it has listed so far.

        bool isRecord() const { return field.type != nullptr && field.type->kind == FieldKind::Record; }
        bool isGameRecord() const { return isRecord() && !field.type->ofLibrary; }
    };

    /// "game1.rival", for the field that is being visited.
    std::string path() const {
        std::string text{label_};
        for (const Holder* holder = holder_; holder != nullptr; holder = holder->outer) {
            if (!holder->label.empty()) text.insert(0, std::string{holder->label} + (text.empty() ? "" : "."));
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
        const std::uint64_t hash = ValueCheck::ofText(label);
        const auto earlier = std::count(holder_->labels.begin(), holder_->labels.end(), hash);
        holder_->labels.push_back(hash);
        return spellName(label, std::string{label}) + (earlier == 0 ? "" : '#' + std::to_string(earlier + 1));
    }

    bool substituted(const Field& field) {
        const FieldType& type = *field.type;
        const bool hasForm = (type.isEnum || type.kind >= FieldKind::Record) && forms_.hasForm(type);
        if (hasForm) forms_.substitute(field, *this);
        return hasForm;
    }

    Holder* holder_ = nullptr;
    std::string_view label_; ///< Of the field that is being visited.
    SectionOf section_ = SectionOf::Library;

private:
    StateForms& forms_;
};

/// A parsed state file. It keeps the first fault, after which its calls do nothing.
class StateInput : public StateVisitor {
public:
    explicit StateInput(StateForms& forms) : StateVisitor{Purpose::Read, forms} {}

    /// Reads a section that is one value. Returns whether the file has it.
    virtual bool readSection(std::string_view label, const Field& value) = 0;

    /// Reads a section that is a list of components into `values`. Each one's id goes to `takeOwner` first.
    virtual void readPool(std::string_view label, SectionOf of, const Field& values,
                          const std::function<void(std::string_view id)>& takeOwner) = 0;

    /// Refuses the file for a fault that is found after a section was read. `place` starts with that section's label.
    virtual void refuseAt(std::string_view place) = 0;

    /// Whether the file has checks, and is as it was saved.
    virtual bool intact() const = 0;

    /// Warns of the sections that were not read, and gives the first fault.
    virtual Result<void> finish() = 0;
};

/// `file` is for messages. Texture paths are moved to those of `names`, which must outlive the result, as must `forms`.
template <class Unused = void>
Result<std::unique_ptr<StateInput>> openState(std::string_view bytes, const std::string& file, const NameBook& names,
                                              StateForms& forms);

} // namespace kineo::io::detail
