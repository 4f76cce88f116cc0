#pragma once

#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/ecs/detail/type_id.hpp>
#include <kineo/scene/detail/member_path.hpp>
#include <kineo/tween/tween_value.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

namespace kineo::detail {

/// Two values of any one type, such as the ends of a tween of an `int`. Small, plain values lie inside it. Others are
/// const, and shared between copies. In all its calls, `field` points to a value of that type.
class AnyEnds {
public:
    template <class Value> struct Pair { Value from, to; };

    AnyEnds() = default;

    template <class Value> AnyEnds(Value from, Value to) : calls_{&callsFor<Value>} {
        put(Pair<Value>{std::move(from), std::move(to)});
    }

    explicit operator bool() const { return calls_ != nullptr; }

    TypeId type() const { return calls_->type(); }

    template <class Value>
    static constexpr bool fitsInside = std::is_trivially_copyable_v<Value> && sizeof(Pair<Value>) <= 32;

    /// `Value` must be its type.
    template <class Value> std::conditional_t<fitsInside<Value>, Pair<Value>, const Pair<Value>&> get() const {
        if constexpr (fitsInside<Value>) {
            Pair<Value> pair{};
            std::memcpy(static_cast<void*>(&pair), inside_.data(), sizeof pair);
            return pair;
        } else {
            return *static_cast<const Pair<Value>*>(outside_.get());
        }
    }

    /// `resolveEnds`, with `field` as the current value.
    void resolve(EndKind from, EndKind to, const void* field) { calls_->resolve(*this, from, to, field); }

    void copyToFirst(const void* field) { resolve(EndKind::Current, EndKind::Given, field); }
    void copyToSecond(const void* field) { resolve(EndKind::Given, EndKind::Current, field); }

    void write(const Weights& weights, bool swapped, void* field) const {
        calls_->write(*this, weights, swapped, field);
    }

    /// `callback` is a `std::function<void(const Value&)>`. It may move this object.
    void deliver(const Weights& weights, bool swapped, const void* callback) const {
        calls_->deliver(*this, weights, swapped, callback);
    }

    /// Takes the ends as offsets from the field's value, and moves the field to the point between them.
    void addOffset(EndKind from, EndKind to, const Weights& weights, void* field) const {
        calls_->addOffset(*this, from, to, weights, field);
    }

    /// For a base value and what an offset made of it: brings the base back, plus any change made to the field since.
    void removeOffset(void* field) const { calls_->removeOffset(*this, field); }

    /// Lists the two values under these labels. A reader of a file fills them.
    void visit(const char* /*first*/, const char* /*second*/, Hasher& field) const { calls_->hash(*this, field); }
    void visit(const char* first, const char* second, FieldVisitor& field) const {
        calls_->list(*this, first, second, field);
    }

private:
    template <class Value> void put(Pair<Value> pair) {
        if constexpr (fitsInside<Value>) {
            std::memcpy(inside_.data(), &pair, sizeof pair);
        } else {
            outside_ = std::make_shared<const Pair<Value>>(std::move(pair));
        }
    }

    template <class Value> Value at(const Weights& weights, bool swapped) const {
        const Pair<Value>& pair = get<Value>();
        return swapped ? mix(pair.to, pair.from, weights) : mix(pair.from, pair.to, weights);
    }

    template <class Value> static void hashAs(const AnyEnds& ends, Hasher& field) {
        if constexpr (Hashable<Value>) field.add(hashOf(ends.get<Value>().from, ends.get<Value>().to));
    }

    template <class Value>
    static void listAs(const AnyEnds& ends, const char* first, const char* second, FieldVisitor& field) {
        if constexpr (Hashable<Value>) {
            Pair<Value> pair = ends.get<Value>();
            field(first, pair.from);
            field(second, pair.to);
            whenRead(field, ends, [&](AnyEnds& read) { read.put(std::move(pair)); });
        }
    }

    template <class Value> static void resolveAs(AnyEnds& ends, EndKind from, EndKind to, const void* field) {
        Pair<Value> pair = ends.get<Value>();
        resolveEnds(pair.from, from, pair.to, to, *static_cast<const Value*>(field));
        ends.put(std::move(pair));
    }

    template <class Value> static void writeAs(const AnyEnds& ends, const Weights& weights, bool swapped, void* field) {
        *static_cast<Value*>(field) = ends.at<Value>(weights, swapped);
    }

    template <class Value>
    static void deliverAs(const AnyEnds& ends, const Weights& weights, bool swapped, const void* callback) {
        (*static_cast<const std::function<void(const Value&)>*>(callback))(ends.at<Value>(weights, swapped));
    }

    template <class Value>
    static void addOffsetAs(const AnyEnds& ends, EndKind from, EndKind to, const Weights& weights, void* field) {
        if constexpr (Addable<Value>) {
            Value& value = *static_cast<Value*>(field);
            Pair<Value> pair = ends.get<Value>();
            const bool absolute = to == EndKind::Given || to == EndKind::Shortest;
            if (absolute) pair.to = shifted(value, pair.to, EndKind::Plus);
            resolveEnds(pair.from, from == EndKind::Given ? EndKind::Plus : from, pair.to, to, value);
            value = mix(pair.from, pair.to, weights);
        }
    }

    template <class Value> static void removeOffsetAs(const AnyEnds& held, void* field) {
        Value& now = *static_cast<Value*>(field);
        const Pair<Value>& pair = held.get<Value>();
        const Value &base = pair.from, &shown = pair.to;
        if constexpr (Number<Value>) {
            now = now == shown ? base
                               : toNumber<Value>(static_cast<double>(base) +
                                                 (static_cast<double>(now) - static_cast<double>(shown)));
        } else if constexpr (requires { now = base + (now - shown); }) {
            now = base + (now - shown);
        } else {
            now = base;
        }
    }

    struct Calls {
        TypeId (*type)();
        void (*resolve)(AnyEnds&, EndKind, EndKind, const void*);
        void (*write)(const AnyEnds&, const Weights&, bool, void*);
        void (*deliver)(const AnyEnds&, const Weights&, bool, const void*);
        void (*addOffset)(const AnyEnds&, EndKind, EndKind, const Weights&, void*);
        void (*removeOffset)(const AnyEnds&, void*);
        void (*hash)(const AnyEnds&, Hasher&);
        void (*list)(const AnyEnds&, const char*, const char*, FieldVisitor&);
    };

    template <class Value>
    static constexpr Calls callsFor{&typeId<Value>,      &resolveAs<Value>,      &writeAs<Value>, &deliverAs<Value>,
                                    &addOffsetAs<Value>, &removeOffsetAs<Value>, &hashAs<Value>,  &listAs<Value>};

    const Calls* calls_ = nullptr;
    std::array<std::byte, 32> inside_{};
    std::shared_ptr<const void> outside_;
};

} // namespace kineo::detail
