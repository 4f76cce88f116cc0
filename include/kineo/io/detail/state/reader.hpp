// Reads the values of a state file into the fields that `visitFields` lists, and checks each against its type.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/io/detail/json/reader.hpp>
#include <kineo/io/detail/state/visitor.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// It keeps the first fault in its document, after which its calls do nothing.
template <class = void> class StateReader final : public StateVisitor {
public:
    /// Both must outlive it.
    StateReader(Json sections, StateIds& known)
        : StateVisitor{Purpose::Read, known, sections.faults()}, sections_{sections} {}

    /// Gives the name here of a texture's path.
    std::function<Name(std::string_view)> findTexture = nameSpelled;

    /// Reads a section, and returns whether the file has it. With `owners` it is a pool, and those get its ids.
    bool readSection(std::string_view label, const Field& value, bool ofGame = false,
                     std::vector<Entity>* owners = nullptr) {
        const Json json = sections_[label];
        if (!json || refused()) return false;
        ofGame_ = ofGame;
        label_ = label;
        owners_ = owners;
        ids.nextPool();
        read(json, value);
        owners_ = nullptr;
        owner = {};
        last_ = json;
        return true;
    }

    void visit(std::string_view label, const Field& field) override {
        Level& outer = level();
        const std::optional<Json> json = !outer.isRecord()      ? outer.rest.take()
                                         : outer.isGameRecord() ? outer.rest.take(keyInGameRecord(label))
                                                                : outer.rest.take(label);
        if (json && !refused() && isMember(field)) return readField(*json, label, field);
        last_ = outer.json;
    }

    void skip(std::string_view label) override { level().rest.take(label); }

    void refuse(std::string_view cause) override {
        last_.fail({cause, owner == Entity{} ? "" : " (" + labelOf(owner) + ')'});
    }
    bool refused() const override { return faults.error.has_value(); }

private:
    struct Level : Holder {
        Json json;
        JsonCursor rest; ///< What has not been read yet.
    };

    Level& level() { return static_cast<Level&>(*holder_); }

    KINEO_DETAIL_NOINLINE void readField(Json json, std::string_view label, const Field& field) {
        if (owners_ && !holder_->outer) json = openRow(json);
        last_ = json;
        label_ = label;
        if (!refused() && storable(*field.type)) read(json, field);
        label_ = {};
        last_ = json;
    }

    /// Takes the id of `["3", {...}]`, and returns the component.
    Json openRow(Json row) {
        owner = {};
        if (row.kind() != JsonKind::Array || row.size() != 2) {
            row.failExpecting("an array of an id and a component");
            return row;
        }
        JsonCursor pair{row};
        last_ = pair.take().value_or(row);
        owners_->push_back(owner = ids.claimOwner(last_.textView(), *this));
        return pair.take().value_or(row);
    }

    void read(Json json, const Field& field) {
        if (ids.holdsId(field)) return ids.store(field, ids.refer(json.textView(), *this));
        switch (field.type->kind) {
        case FieldKind::Bool: field.as<bool>() = json.boolean(); break;
        case FieldKind::Signed:
        case FieldKind::Unsigned: readInteger(json, field); break;
        case FieldKind::Real: readReal(json, field); break;
        case FieldKind::Name: field.as<Name>() = nameSpelled(json.textView()); break;
        case FieldKind::AssetPath: field.as<Name>() = findTexture(json.textView()); break;
        case FieldKind::Time: field.as<Time>() = timeOf(json); break;
        case FieldKind::Text:
            if (!field.type->assignText(field.value, json.kind() == JsonKind::Array ? bytesOf(json) : json.text()))
                json.fail("it is too long");
            break;
        case FieldKind::Bytes: readBytes(json, field); break;
        default: readInside(json, field);
        }
    }

    /// A record, a list or an optional.
    void readInside(Json json, const Field& field) {
        const FieldType& type = *field.type;
        const bool record = type.kind == FieldKind::Record, optional = type.kind == FieldKind::Optional;
        if (!optional && json.kind() != (record ? JsonKind::Object : JsonKind::Array))
            return json.failExpecting(record ? "an object" : "an array");
        const std::size_t count = !optional ? json.size() : json ? 1 : 0;
        if (count > limits::items) return json.fail("it holds " + moreThan(limits::items, "items"));

        Level inner{{field, std::exchange(label_, {}), holder_}, json, JsonCursor{json, optional}};
        holder_ = &inner;
        if (!type.fill) {
            type.visit(field.value, *this);
        } else if (const char* cause = type.fill(field.value, count, *this)) {
            json.fail(cause);
        }
        if (type.fixedList && inner.rest.take())
            passOver(json, "it has more items than its array", "the rest are left out");
        for (std::optional<Json> member; record && !refused() && (member = inner.rest.take());) {
            label_ = member->key();
            passOver(*member, "there is no such field", "it is left out");
        }
        label_ = {};
        holder_ = inner.outer;
    }

    /// For what the game's types may once have had, and Kineo's never did.
    void passOver(Json json, const std::string& cause, const char* outcome) {
        ofGame_ || holder_->isGameRecord() ? warn(cause + ", so " + outcome) : json.fail(cause);
    }

    static void readInteger(Json json, const Field& field) {
        if (!field.bitNames.empty()) {
            std::uint64_t bits = 0;
            for (std::string_view words = json.textView(); !words.empty() && !json.failed();)
                bits |= std::uint64_t{1} << placeAmong(field.bitNames, takeWord(words), json);
            return storeInteger(field, bits);
        }
        if (!field.type->names.empty())
            return storeInteger(field, placeAmong(field.type->names, json.textView(), json));

        const std::uint64_t all = UINT64_MAX >> (64 - 8 * smaller(field.type->size, 8));
        if (field.type->kind == FieldKind::Unsigned) return storeInteger(field, integerOf(json, std::uint64_t{0}, all));
        const auto most = static_cast<std::int64_t>(all >> 1);
        storeInteger(field, static_cast<std::uint64_t>(integerOf(json, -most - 1, most)));
    }

    template <class Integer> static Integer integerOf(Json json, Integer least, Integer most) {
        std::optional<Integer> value;
        if (json.isText()) value = wholeNumber<Integer>(json.textView());
        if (json.isNumber()) {
            const double number = json.number();
            const bool exact =
                std::fabs(number) <= static_cast<double>(largestJsonInteger) && number == std::trunc(number);
            if (exact && number >= static_cast<double>(least)) value = static_cast<Integer>(number);
        }
        if (value && *value >= least && *value <= most) return *value;
        json.failExpecting({"a whole number from ", least, " to ", most});
        return 0;
    }

    static std::uint64_t placeAmong(std::string_view names, std::string_view word, Json json) {
        if (const auto place = placeOfWord(names, word)) return *place;
        Texts known;
        while (!names.empty()) known.emplace_back(takeWord(names));
        json.fail(unknownName("word", shortened(word), std::move(known)));
        return 0;
    }

    static void readReal(Json json, const Field& field) {
        using Limits = std::numeric_limits<double>;
        const std::string_view word = json.spelling();
        const bool isFloat = field.type->size == sizeof(float);
        const double number = word == "NaN"         ? Limits::quiet_NaN()
                              : word == "Infinity"  ? Limits::infinity()
                              : word == "-Infinity" ? -Limits::infinity()
                              : isFloat             ? static_cast<double>(json.real())
                                                    : json.number();
        if (isFloat) {
            field.as<float>() = static_cast<float>(number);
        } else if (field.type->size == sizeof(double)) {
            field.as<double>() = number;
        } else {
            field.as<long double>() = static_cast<long double>(number);
        }
    }

    /// Kineo's own times saturate, as they do in every conversion, so that sums of them cannot overflow.
    Time timeOf(Json json) const {
        const std::string_view word = json.spelling();
        if (word == "NaN") return Time{std::numeric_limits<double>::quiet_NaN()};
        if (word.ends_with(unitsSuffix)) {
            if (const auto units = wholeNumber<std::int64_t>(word.substr(0, word.size() - unitsSuffix.size())))
                return Time::fromUnits(ofGame_ ? *units : std::clamp(*units, -longestInSeconds, longestInSeconds));
        }
        const double seconds = json.number();
        if (std::fabs(seconds) > Time::fromUnits(longestInSeconds + 1).seconds())
            json.failExpecting("seconds, of at most 4.4 years");
        return Time{seconds};
    }

    static std::string bytesOf(Json json) {
        std::string bytes;
        for (const Json& item : json.required().items()) bytes += static_cast<char>(item.integer(0, 255));
        return bytes;
    }

    void readBytes(Json json, const Field& field) {
        const std::string bytes = bytesOf(json);
        if (bytes.size() == field.type->size) return void(bytes.copy(static_cast<char*>(field.value), bytes.size()));
        warn("its size has changed, so it keeps its default; a type with a visitFields can change freely");
    }

    Json sections_;
    Json last_ = sections_;                 ///< Where `refuse` puts a fault.
    std::vector<Entity>* owners_ = nullptr; ///< Set while a pool is read.
};

} // namespace kineo::io::detail
