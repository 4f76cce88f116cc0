// What a snapshot is made of. Systems declare their parts; `rollback/` walks them.
#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/ecs/adapter.hpp>
#include <kineo/ecs/detail/describer.hpp>
#include <kineo/ecs/detail/field_visitor.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace kineo::detail {

/// Owns the rows that tell in which order entities are stepped and ids are given out.
inline constexpr std::string_view orderOwner = "order";

/// What a part holds, as a state file reaches it.
struct PartFields {
    std::string_view label{}; ///< Empty: it has nothing for a file, or writes that itself.
    Field owners{};           ///< Of a pool: a list of entities.
    Field values{};           ///< Of a pool: a list of as many components. Otherwise the one value.
};

/// One part's share of a snapshot.
class SavedPart {
public:
    virtual ~SavedPart() = default;
    virtual void describe(Describer& /*out*/) const {}

    virtual PartFields fields() { return {}; }

    /// Gives a part that is one value its default, before a file is read into it.
    virtual void reset() {}

    /// For a library of assets: the text of a numbered part as it was at the save, or null.
    virtual const std::string* partText(PartOf /*part*/) const { return nullptr; }
};

/// Something that takes part in saving and restoring.
class StatePart {
public:
    StatePart() = default;
    StatePart(const StatePart&) = delete;
    StatePart& operator=(const StatePart&) = delete;
    virtual ~StatePart() = default;

    /// Finds this part's share in a snapshot.
    virtual TypeId key() const = 0;

    /// `saved` is null, or what this kind of part put there before: its memory is used again.
    virtual void save(std::unique_ptr<SavedPart>& /*saved*/) const {}

    /// `saved` is null if the part was declared after the save. `restored` follows once all parts are back.
    virtual void restore(const SavedPart* /*saved*/) {}
    virtual void restored(const SavedPart* /*saved*/) {}

    /// For a library of assets: `Context::holdMigrations` has ended.
    virtual void migrateHeld() {}

    /// The checksums of all parts are added up, so their order does not matter. An empty pool gives 0.
    virtual std::uint64_t checksum() const { return 0; }
    virtual std::uint64_t assetHash() const { return 0; }
};

template <class Saved> Saved& reuse(std::unique_ptr<SavedPart>& saved) {
    if (!saved) saved = makeUniqueAs<SavedPart, Saved>();
    return static_cast<Saved&>(*saved);
}

template <class AnyRegistry, class T> struct SavedPool final : SavedPart {
    std::string_view label;
    std::vector<EntityOf<AnyRegistry>> owners;
    std::vector<T> values;

    PartFields fields() override { return {label, fieldOf(owners), fieldOf(values)}; }

    void describe(Describer& out) const override {
        for (std::size_t place = 0; place < owners.size(); ++place) {
            out.owner = entityText<AnyRegistry>(owners[place]);
            out(label, values[place]);
        }
        if (owners.size() < 2) return;
        std::string order;
        for (const auto owner : owners) order += ' ' + std::to_string(Adapter<AnyRegistry>::index(owner));
        out.rows.push_back({std::string{orderOwner}, std::string{label}, order.substr(1)});
    }
};

/// All the components of one type. Those that are not `Hashable` are saved, and count in the checksum by owner alone.
template <class AnyRegistry, class T> class PoolPart final : public StatePart {
public:
    /// `label` must be a literal.
    PoolPart(AnyRegistry& registry, std::string_view label) : registry_{registry}, label_{label} {}

    TypeId key() const override { return typeId<Saved>(); }

    void save(std::unique_ptr<SavedPart>& saved) const override {
        Saved& copy = reuse<Saved>(saved);
        copy.label = label_;
        pool().save(copy.owners, copy.values);
    }

    void restore(const SavedPart* saved) override {
        const Saved nothing;
        const Saved& copy = saved ? static_cast<const Saved&>(*saved) : nothing;
        pool().restore(copy.owners, copy.values);
    }

    std::uint64_t checksum() const override {
        const PoolRef<AnyRegistry, T> components = pool();
        if (components.size() == 0) return 0;
        Hasher hasher;
        for (std::size_t place = 0; place < components.size(); ++place) {
            if constexpr (Hashable<T> && !std::is_empty_v<T>) {
                hasher.add(hashOf(components.entityAt(place), components.at(place)));
            } else {
                hasher.add(components.entityAt(place));
            }
        }
        return hasher.result();
    }

private:
    using Saved = SavedPool<AnyRegistry, T>;

    PoolRef<AnyRegistry, T> pool() const { return PoolRef<AnyRegistry, T>{registry_}; }

    AnyRegistry& registry_;
    std::string_view label_;
};

/// A copyable object that a system keeps outside the game's registry. Its `visitFields` lists what is hashed and shown.
template <HasFields T> class ValuePart final : public StatePart {
public:
    /// `label` must be a literal.
    ValuePart(T& value, std::string_view label) : value_{value}, label_{label} {}

    TypeId key() const override { return typeId<Saved>(); }

    void save(std::unique_ptr<SavedPart>& saved) const override {
        Saved& copy = reuse<Saved>(saved);
        copy.label = label_;
        copy.value = value_;
    }

    void restore(const SavedPart* saved) override {
        if (saved) {
            value_ = static_cast<const Saved&>(*saved).value;
        } else {
            value_ = T{};
        }
    }

    std::uint64_t checksum() const override { return hashOf(value_); }

private:
    struct Saved final : SavedPart {
        std::string_view label;
        T value{};

        PartFields fields() override { return {label, {}, fieldOf(value)}; }
        void reset() override { value = T{}; }

        void describe(Describer& out) const override {
            out.owner = label;
            out("", value);
        }
    };

    T& value_;
    std::string_view label_;
};

} // namespace kineo::detail
