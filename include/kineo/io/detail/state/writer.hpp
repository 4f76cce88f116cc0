// Turns the fields that `visitFields` lists into the values of a state file.
#pragma once

#include <kineo/io/detail/json/tree.hpp>
#include <kineo/io/detail/state/visitor.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// The defaults of Kineo's own types are left out, and are therefore part of the format.
template <class = void> class StateWriter final : public StateVisitor {
public:
    /// All three must outlive it.
    StateWriter(const NameBook& names, StateIds& known, Faults& sink)
        : StateVisitor{Purpose::Write, known, sink}, names_{names} {}

    /// The value of a section or, given its `pool`, of one component in that.
    JsonTree valueOf(std::string_view label, const Field& value, bool ofGame = false, const FieldType* pool = nullptr) {
        ofGame_ = ofGame;
        label_ = label;
        return write(value, pool ? newItemOf(*pool) : nullptr).value;
    }

    /// Whether any field so far has held this name.
    bool hasWritten(Name name) const { return spellings_.contains(name); }

    /// The names that fields so far have held as textures.
    const std::set<Name>& textures() const { return textures_; }

    void visit(std::string_view label, const Field& field) override {
        Level& outer = static_cast<Level&>(*holder_);
        const std::string key = outer.isGameRecord() ? keyInGameRecord(label) : std::string{};
        label = label_ = key.empty() ? label : key;
        if (!isMember(field)) {
            warn("it cannot be saved, since visitFields passes a value that is no member; pass the member itself");
        } else if (!storable(*field.type)) {
            warn("it cannot be saved, since its type cannot be read back; give it a visitFields, or use a type that "
                 "owns "
                 "its value");
        } else if (Written written = write(field, outer.usualFor(label)); outer.isRecord()) {
            if (!written.usual) outer.members.emplace_back(label, std::move(written.value));
        } else {
            outer.items.push_back(std::move(written.value));
            if (!written.usual) outer.kept = outer.items.size();
        }
        label_ = {};
    }

private:
    struct Written {
        JsonTree value;
        bool usual = false; ///< It is the default, which the reader gives with nothing in the file.
    };

    struct Level : Holder {
        const JsonTree* usual = nullptr; ///< The default of the record or the fixed list, or else of each item.
        JsonMembers members{};
        JsonItems items{};
        std::size_t kept = 0; ///< A fixed list ends after its last item that is not the default.

        const JsonTree* usualFor(std::string_view key) const {
            if (!usual || field.type->fill) return usual;
            if (!isRecord()) return items.size() < usual->size() ? &(*usual)[items.size()] : nullptr;
            for (const auto& [name, member] : usual->get_ref<const JsonTree::object_t&>()) {
                if (name == key) return &member;
            }
            return nullptr;
        }
    };

    /// A new item of a list or an optional, with nothing left out. Null where defaults are written too.
    const JsonTree* newItemOf(const FieldType& list) {
        if (ofGame_) return nullptr;
        const auto [entry, isNew] = newItems_.try_emplace(&list);
        if (isNew) {
            StateWriter whole{names_, ids, faults};
            Level level{{{nullptr, &list}}};
            whole.ofGame_ = true;
            whole.holder_ = &level;
            list.visitNewItem(whole);
            entry->second = std::move(level.items.front());
        }
        return &entry->second;
    }

    Written write(const Field& field, const JsonTree* usual) {
        const FieldType& type = *field.type;
        if (!type.visit) {
            JsonTree value = scalarOf(field);
            const bool same = usual && usual->type() == value.type() && *usual == value;
            return {std::move(value), same};
        }
        if (type.kind == FieldKind::Record && !type.ofLibrary) usual = nullptr;
        Level inner{{field, std::exchange(label_, {}), holder_}, type.fill ? newItemOf(type) : usual};
        holder_ = &inner;
        type.visit(field.value, *this);
        if (inner.items.size() > limits::items) faults.fail({path(), ": it holds ", moreThan(limits::items, "items")});
        holder_ = inner.outer;
        if (type.fixedList) inner.items.resize(inner.kept);
        const bool same = usual && inner.members.empty() && inner.items.empty() && (!type.fill || usual->empty());
        if (type.kind == FieldKind::Record) return {objectOf(std::move(inner.members)), same};
        if (type.kind == FieldKind::List) return {std::move(inner.items), same};
        return {inner.items.empty() ? JsonTree() : std::move(inner.items.front()), same};
    }

    JsonTree scalarOf(const Field& field) {
        if (ids.holdsId(field)) return StateIds::text(ids.load(field));
        switch (field.type->kind) {
        case FieldKind::Bool: return field.as<bool>();
        case FieldKind::Signed:
        case FieldKind::Unsigned: return integerOf(field);
        case FieldKind::Real: {
            const double number = loadReal(field);
            if (!std::isfinite(number)) return std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
            return field.type->size == sizeof(float) ? numberOf(field.as<float>()) : numberOf(number);
        }
        case FieldKind::AssetPath: textures_.insert(field.as<Name>()); [[fallthrough]];
        case FieldKind::Name: {
            const auto [entry, isNew] = spellings_.try_emplace(field.as<Name>());
            if (isNew) entry->second = spellName(entry->first, names_.text(entry->first));
            return entry->second;
        }
        case FieldKind::Time: return secondsOf(field.as<Time>());
        case FieldKind::Text: {
            const std::string_view text = field.type->text(field.value);
            return isUtf8(text) ? JsonTree(std::string{text}) : bytesOf(text);
        }
        default: return bytesOf({static_cast<const char*>(field.value), field.type->size});
        }
    }

    JsonTree integerOf(const Field& field) {
        const std::uint64_t bits = loadInteger(field);
        if (!field.bitNames.empty()) return namesOfBits(field.bitNames, bits);
        if (const std::string_view names = field.type->names; !names.empty()) {
            const std::string_view name = wordAt(names, bits);
            if (name.empty()) warn("it cannot be saved, since its value is none of its enum's; give it one that is");
            return std::string{name.empty() ? wordAt(names, 0) : name};
        }
        const auto number = static_cast<std::int64_t>(bits);
        const bool isSigned = field.type->kind == FieldKind::Signed;
        if (number <= largestJsonInteger && number >= (isSigned ? -largestJsonInteger : 0)) return number;
        return isSigned ? std::to_string(number) : std::to_string(bits);
    }

    /// To seven decimals, which is the fewest that tell all units apart.
    static JsonTree secondsOf(Time time) {
        if (!time.valid()) return "NaN";
        const std::int64_t size = time < Time{} ? -time.units() : time.units();
        if (size > longestInSeconds) return std::to_string(time.units()).append(unitsSuffix);
        constexpr std::int64_t scale = 10'000'000, perSecond = Time::unitsPerSecond;
        const std::int64_t steps = size / perSecond * scale + (size % perSecond * scale + perSecond / 2) / perSecond;
        return numberOf(static_cast<double>(time < Time{} ? -steps : steps) / scale);
    }

    static JsonTree bytesOf(std::string_view bytes) { return std::vector<std::uint8_t>(bytes.begin(), bytes.end()); }

    const NameBook& names_;
    std::unordered_map<const FieldType*, JsonTree> newItems_;
    std::unordered_map<Name, std::string> spellings_;
    std::set<Name> textures_;
};

} // namespace kineo::io::detail
