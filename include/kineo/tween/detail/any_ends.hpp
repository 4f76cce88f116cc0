#pragma once

#include <kineo/core/detail/describer.hpp>
#include <kineo/tween/tween_value.hpp>

#include <array>
#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

namespace kineo::detail {

/// The two ends of a tween of any type. Small, plain values lie inside it; others are const, and shared between copies.
class AnyEnds {
public:
    AnyEnds() = default;

    template <class Value> AnyEnds(Value from, Value to) : calls_{&callsFor<Value>} {
        put(Pair<Value>{std::move(from), std::move(to)});
    }

    explicit operator bool() const { return calls_ != nullptr; }

    /// `resolveEnds`. In all these calls, a field is a `Value`.
    void resolve(EndKind from, EndKind to, const void* field) { calls_->resolve(*this, from, to, field); }

    void write(const Weights& weights, bool swapped, void* field) const {
        calls_->write(*this, weights, swapped, field);
    }

    /// `callback` is a `std::function<void(const Value&)>`. It may move this object.
    void deliver(const Weights& weights, bool swapped, const void* callback) const {
        calls_->deliver(*this, weights, swapped, callback);
    }

    void visit(Hasher& field) const { calls_->hash(*this, field); }
    void visit(Describer& field) const { calls_->describe(*this, field); }

private:
    using Bytes = std::array<std::byte, 32>;

    template <class Value> struct Pair {
        Value from, to;

        Value at(const Weights& weights, bool swapped) const {
            return swapped ? mix(to, from, weights) : mix(from, to, weights);
        }
    };

    template <class Value>
    static constexpr bool fitsInside = std::is_trivially_copyable_v<Value> && sizeof(Pair<Value>) <= sizeof(Bytes);

    template <class Value> void put(Pair<Value> pair) {
        if constexpr (fitsInside<Value>) {
            std::memcpy(inside_.data(), &pair, sizeof pair);
        } else {
            outside_ = std::make_shared<const Pair<Value>>(std::move(pair));
        }
    }

    template <class Value> std::conditional_t<fitsInside<Value>, Pair<Value>, const Pair<Value>&> get() const {
        if constexpr (fitsInside<Value>) {
            Pair<Value> pair{};
            std::memcpy(static_cast<void*>(&pair), inside_.data(), sizeof pair);
            return pair;
        } else {
            return *static_cast<const Pair<Value>*>(outside_.get());
        }
    }

    template <class Value, class Visitor> static void visitAs(const AnyEnds& ends, Visitor& field) {
        if constexpr (Hashable<Value>) {
            field("from", ends.get<Value>().from);
            field("to", ends.get<Value>().to);
        }
    }

    template <class Value> static void resolveAs(AnyEnds& ends, EndKind from, EndKind to, const void* field) {
        Pair<Value> pair = ends.get<Value>();
        resolveEnds(pair.from, from, pair.to, to, *static_cast<const Value*>(field));
        ends.put(std::move(pair));
    }

    template <class Value> static void writeAs(const AnyEnds& ends, const Weights& weights, bool swapped, void* field) {
        *static_cast<Value*>(field) = ends.get<Value>().at(weights, swapped);
    }

    template <class Value>
    static void deliverAs(const AnyEnds& ends, const Weights& weights, bool swapped, const void* callback) {
        (*static_cast<const std::function<void(const Value&)>*>(callback))(ends.get<Value>().at(weights, swapped));
    }

    struct Calls {
        void (*resolve)(AnyEnds&, EndKind, EndKind, const void*);
        void (*write)(const AnyEnds&, const Weights&, bool, void*);
        void (*deliver)(const AnyEnds&, const Weights&, bool, const void*);
        void (*hash)(const AnyEnds&, Hasher&);
        void (*describe)(const AnyEnds&, Describer&);
    };

    template <class Value>
    static constexpr Calls callsFor{&resolveAs<Value>, &writeAs<Value>, &deliverAs<Value>, &visitAs<Value, Hasher>,
                                    &visitAs<Value, Describer>};

    const Calls* calls_ = nullptr;
    Bytes inside_{};
    std::shared_ptr<const void> outside_;
};

} // namespace kineo::detail
