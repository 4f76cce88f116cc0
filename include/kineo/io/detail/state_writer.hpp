// Writes the text of a state file.
#pragma once

#include <kineo/fsm/value.hpp>
#include <kineo/io/detail/json_scan.hpp>
#include <kineo/io/detail/state_defaults.hpp>
#include <kineo/io/detail/state_visitor.hpp>
#include <kineo/io/detail/text_buffer.hpp>

#include <charconv>
#include <cmath>
#include <functional>
#include <string>
#include <unordered_map>
#include <utility>

namespace kineo::io::detail {

/// Each call that writes a value returns the `ValueCheck` of it.
template <class = void> class BasicStateWriter final : public StateVisitor {
public:
    /// Both must outlive it.
    BasicStateWriter(const NameBook& names, StateForms& forms)
        : StateVisitor{Purpose::Write, forms}, names_{names}, defaults_{forms} {
        text_ += "{\n\"format\":" + jsonString(stateFormat) + ",\n\"version\":" + std::to_string(stateVersion) +
                 ",\n\"sections\":{";
    }

    /// Writes a section that is one value, with the defaults of Kineo's own types left out of the lists in it.
    void section(std::string_view label, const Field& value) {
        beginSection(label, SectionOf::Library);
        endSection(label, write(value, nullptr).check);
    }

    /// Writes a section that is a list of components, each beside the id that `nextOwner` gives.
    void pool(std::string_view label, SectionOf of, const Field& values,
              const std::function<std::string()>& nextOwner) {
        beginSection(label, of);
        nextOwner_ = &nextOwner;
        const std::uint64_t check = write(values, nullptr).check;
        nextOwner_ = nullptr;
        endSection(label, check);
    }

    /// Whether any field so far has held this name.
    bool hasWritten(Name name) const { return spellings_.contains(name); }

    /// The text, unless the reader would refuse it for its size.
    Result<std::string> finish(const std::string& file) {
        text_ += "\n},\n\"checks\":{" + checks_ + "}\n}\n";
        if (!tooLong_.empty()) return fault(file, tooLong_ + ": it holds " + moreThan(limits::items, "items"));
        if (text_.size() > limits::fileBytes) return fault(file, "it would be larger than the limit of 256 MiB");
        if (2 * values_ > limits::jsonValues || 2 * deepest_ > limits::jsonDepth) {
            if (const Result<JsonCounts> counts = scanJson(text_.view(), file, {}); !counts) return counts.error();
        }
        return text_.take();
    }

    /// Most fields have their default, and come in the same order as it does, so that is tried first.
    void visit(std::string_view label, const Field& field) override {
        Level& outer = level();
        if (outer.defaults && outer.isRecord() && outer.nextDefault < outer.defaults->inside.size()) {
            const DefaultValue& usual = outer.defaults->inside[outer.nextDefault];
            if (usual.label.data() == label.data() && usual.plainlySame(field)) return void(++outer.nextDefault);
        }
        visitOther(label, field);
    }

    void visitInstead(const Field& field) override { append(field, nullptr); }

private:
    struct Written {
        std::uint64_t check = 0;
        bool usual = false; ///< It is the default, and the reader would give it with nothing in the file.
    };

    struct Level : Holder {
        std::size_t depth = 1;
        const DefaultValue* defaults = nullptr; ///< Of the record or the fixed list; of each item, for other lists.
        std::size_t nextDefault = 0;
        std::size_t count = 0;
        std::uint64_t check = 0;

        // A fixed list ends after its last item that is not the default.
        std::size_t keptSize = 0, keptCount = 0;
        std::uint64_t keptCheck = ValueCheck::emptyArray;
    };

    Level& level() { return static_cast<Level&>(*holder_); }

    void beginSection(std::string_view label, SectionOf of) {
        section_ = of;
        label_ = label;
        text_ += (checks_.empty() ? "\n" : ",\n") + jsonString(label) + ':';
    }

    void endSection(std::string_view label, std::uint64_t check) {
        checks_ += (checks_.empty() ? "" : ",") + jsonString(label) + ":\"" + hexWord(check) + '"';
    }

    KINEO_DETAIL_NOINLINE void visitOther(std::string_view label, const Field& field) {
        const std::string key = holder_->isGameRecord() ? keyInGameRecord(label) : std::string{};
        label_ = key.empty() ? label : key;
        if (!isMember(field)) {
            warn("it is not saved, since visitFields passes a value that is no member; pass the member itself");
        } else if (nextOwner_ != nullptr && level().depth == 1) {
            writeRow(field);
        } else {
            writeField(field);
        }
        label_ = {};
    }

    void writeField(const Field& field) {
        if (substituted(field)) return;
        if (!storable(*field.type))
            return warn("it is not saved, since its type cannot be read back; give it a visitFields, or use a type "
                        "that owns its value");
        Level& outer = level();
        const bool ownDefaults = outer.isRecord() || outer.field.type->fixedList;
        append(field,
               outer.defaults && ownDefaults ? outer.defaults->find(label_, field, outer.nextDefault) : outer.defaults);
    }

    /// `["3", {...}]`
    void writeRow(const Field& component) {
        Level& pool = level();
        text_ += pool.count++ == 0 ? "\n[" : ",\n[";
        Level row{{pool.field, {}, &pool}, 2, pool.defaults, 0, 1};
        row.check = ValueCheck::withItem(ValueCheck::emptyArray, writeText((*nextOwner_)()));
        holder_ = &row;
        writeField(component);
        holder_ = &pool;
        text_ += ']';
        pool.check = ValueCheck::withItem(pool.check, row.check);
        values_ += 2;
    }

    /// Adds a member or an item to what is open. A member that has its default is left out.
    void append(const Field& field, const DefaultValue* usual) {
        Level& outer = level();
        if (outer.isRecord() && usual && usual->plainlySame(field)) return;
        const std::string_view label = label_;
        const std::size_t start = text_.size();
        if (outer.count != 0) text_ += ',';
        if (outer.isRecord()) {
            writeQuoted(label);
            text_ += ':';
        } else if (outer.depth <= 2 && nextOwner_ == nullptr && field.type->kind == FieldKind::Record) {
            text_ += '\n';
        }
        const Written written = write(field, usual);
        if (outer.isRecord() && written.usual) return text_.cutTo(start);
        ++values_;
        ++outer.count;
        outer.check = outer.isRecord() ? ValueCheck::withMember(outer.check, label, written.check)
                      : outer.field.type->kind == FieldKind::Optional
                          ? written.check
                          : ValueCheck::withItem(outer.check, written.check);
        if (written.usual) return;
        outer.keptSize = text_.size();
        outer.keptCount = outer.count;
        outer.keptCheck = outer.check;
    }

    Written write(const Field& field, const DefaultValue* usual) {
        if (field.type->visit != nullptr) return writeInside(field, usual);
        return {writeScalar(field), usual && usual->plainlySame(field)};
    }

    /// A record, a list or an optional.
    Written writeInside(const Field& field, const DefaultValue* usual) {
        const FieldType& type = *field.type;
        const bool record = type.kind == FieldKind::Record, optional = type.kind == FieldKind::Optional;
        if (record && !type.ofLibrary) usual = nullptr;
        Level inner{{field, std::exchange(label_, {}), holder_}, holder_ ? level().depth + 1 : 1, usual};
        if (type.fill != nullptr) inner.defaults = section_ == SectionOf::Library ? &defaults_.ofItem(type) : nullptr;
        inner.check = record ? ValueCheck::emptyObject : optional ? ValueCheck::null : ValueCheck::emptyArray;
        deepest_ = std::max<std::size_t>(deepest_, inner.depth);
        if (!optional) text_ += record ? '{' : '[';
        inner.keptSize = text_.size();

        holder_ = &inner;
        type.visit(field.value, *this);
        if (!record && inner.count > limits::items) tooLong_ = path();
        holder_ = inner.outer;

        if (type.fixedList) {
            text_.cutTo(inner.keptSize);
            inner.count = inner.keptCount;
            inner.check = inner.keptCheck;
        }
        if (!optional) text_ += record ? '}' : ']';
        if (optional && inner.count == 0) text_ += "null";
        return {inner.check, usual && inner.count == 0 && (type.fill == nullptr || usual->inside.empty())};
    }

    std::uint64_t writeScalar(const Field& field) {
        switch (field.type->kind) {
        case FieldKind::Bool:
            text_ += field.as<bool>() ? "true" : "false";
            return field.as<bool>() ? ValueCheck::yes : ValueCheck::no;
        case FieldKind::Signed:
        case FieldKind::Unsigned: return writeInteger(field);
        case FieldKind::Real:
            return field.is<float>() ? writeFloat(field.as<float>()) : writeDouble(kineo::detail::loadReal(field));
        case FieldKind::Name:
        case FieldKind::AssetPath: return writeName(field.as<Name>());
        case FieldKind::Time: return writeTime(field.as<Time>());
        case FieldKind::Text: {
            const std::string_view text = field.type->text(field.value);
            return isJsonText(text) ? writeText(text) : writeBytes(text);
        }
        default: return writeBytes({static_cast<const char*>(field.value), field.type->size});
        }
    }

    std::uint64_t writeInteger(const Field& field) {
        const std::uint64_t bits = loadInteger(field);
        if (!field.bitNames.empty()) return writeText(kineo::detail::namesOfBits(field.bitNames, bits));
        if (const std::string_view names = field.type->names; !names.empty()) {
            const std::string_view name = kineo::detail::wordAt(names, bits);
            if (name.empty()) warn("its value is none of its enum's, and is saved as the first of those");
            return writeText(name.empty() ? kineo::detail::wordAt(names, 0) : name);
        }
        const auto number = static_cast<std::int64_t>(bits);
        const bool isSigned = field.type->kind == FieldKind::Signed;
        if (number <= largestJsonInteger && number >= (isSigned ? -largestJsonInteger : 0)) {
            writeDigits(number);
            return ValueCheck::ofNumber(static_cast<double>(number));
        }
        return writeText(isSigned ? std::to_string(number) : std::to_string(bits));
    }

    /// A reader takes the digits as a double. Outside this range, the check could not cheaply know which one.
    std::uint64_t writeFloat(float number) {
        const float size = std::fabs(number);
        if (!(size >= 1e-12f && size < 0x1p24f)) return writeDouble(static_cast<double>(number));
        return ValueCheck::ofNumber(kineo::detail::parseDecimal(writeDigits(number)).value_or(0));
    }

    std::uint64_t writeDouble(double number) {
        if (!std::isfinite(number))
            return writeText(std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
        if (number == 0) {
            text_ += std::signbit(number) ? "-0.0" : "0"; // "-0" would be read as an integer, which has no sign
        } else {
            writeDigits(number);
        }
        return ValueCheck::ofNumber(number);
    }

    /// Seconds, to seven decimals, which is the fewest that tell all units apart.
    std::uint64_t writeTime(Time time) {
        if (!time.valid()) return writeText("NaN");
        const std::int64_t size = time < Time{} ? -time.units() : time.units();
        if (size > longestInSeconds) return writeText(std::to_string(time.units()).append(unitsSuffix));
        constexpr std::int64_t scale = 10'000'000, perSecond = Time::unitsPerSecond;
        const std::int64_t steps = size / perSecond * scale + (size % perSecond * scale + perSecond / 2) / perSecond;
        return writeDouble(static_cast<double>(time < Time{} ? -steps : steps) / scale);
    }

    std::uint64_t writeName(Name name) {
        const auto [entry, isNew] = spellings_.try_emplace(name);
        if (isNew) entry->second = spellName(name, names_.text(name));
        return writeText(entry->second);
    }

    std::uint64_t writeBytes(std::string_view bytes) {
        std::uint64_t check = ValueCheck::emptyArray;
        text_ += '[';
        for (const char& byte : bytes) {
            if (&byte != bytes.data()) text_ += ',';
            writeDigits(+static_cast<unsigned char>(byte));
            check = ValueCheck::withItem(check, ValueCheck::ofNumber(static_cast<unsigned char>(byte)));
        }
        text_ += ']';
        values_ += bytes.size();
        return check;
    }

    std::uint64_t writeText(std::string_view text) {
        writeQuoted(text);
        return ValueCheck::ofText(text);
    }

    void writeQuoted(std::string_view text) {
        const std::size_t start = text_.size();
        char* next = text_.extend(text.size() + 2);
        bool plain = true;
        *next++ = '"';
        for (const char letter : text) {
            plain &= !isControl(letter) && letter != '"' && letter != '\\';
            *next++ = letter;
        }
        *next = '"';
        if (plain) return;
        text_.cutTo(start);
        text_ += jsonString(text);
    }

    /// The fewest digits that read back as the same number. Valid until more is written.
    template <class Number> std::string_view writeDigits(Number number) {
        constexpr std::size_t room = 32;
        char* const first = text_.extend(room);
        const auto size = static_cast<std::size_t>(std::to_chars(first, first + room, number).ptr - first);
        text_.cutTo(text_.size() - room + size);
        return {first, size};
    }

    const NameBook& names_;
    DefaultValues defaults_;
    std::unordered_map<Name, std::string> spellings_;
    TextBuffer text_;
    std::string checks_;
    std::string tooLong_;                                     ///< The path of a list that the reader would refuse.
    const std::function<std::string()>* nextOwner_ = nullptr; ///< Set while a pool is written.
    std::size_t values_ = 0, deepest_ = 0;
};
using StateWriter = BasicStateWriter<>;

} // namespace kineo::io::detail
