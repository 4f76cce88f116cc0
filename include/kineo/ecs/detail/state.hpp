// What a snapshot is made of. The engines declare their parts, and `rollback/` walks them.
#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/ecs/detail/world.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::detail {

/// Whose fields a pool holds.
enum class PoolKind : std::uint8_t {
    Library, ///< Kineo's own. A state file leaves their defaults out, and a label that it does not know is a fault.
    Private, ///< The same, and nothing depends on the order of the pool.
    Game,    ///< They may change between a game's releases: all are written, and an unknown label is passed over.
    Target,  ///< The same, for a type of the game's that frames are shown on.

};

/// What a part holds, as dumps and state files reach it.
struct PartFields {
    Field values{};                        ///< Of a pool: a list of components. Null if it has nothing to show.
    std::vector<Entity>* owners = nullptr; ///< Of a pool: as many entities.
};

/// One part's share of a snapshot.
class SavedPart {
public:
    virtual ~SavedPart() = default;

    virtual PartFields fields() { return {}; }

    /// Gives it the value that a state file is read on top of.
    virtual void reset() {}

    /// Comes once a state file has been read into it. It may `refuse` the file, or `warn`.
    virtual void check(FieldVisitor& /*reader*/) {}

    /// For a library of assets: the text of a numbered part as it was at the save, or null.
    virtual const std::string* partText(PartOf /*part*/) const { return nullptr; }
};

/// Something that takes part in saving and restoring.
class StatePart : Pinned {
public:
    /// `text` must be a literal.
    StatePart(TypeId id, std::string_view text, PoolKind whose = PoolKind::Library)
        : key{id}, label{text}, kind{whose} {}
    virtual ~StatePart() = default;

    /// `saved` is null, or what this kind of part put there before: its memory is used again.
    virtual void save(std::unique_ptr<SavedPart>& saved) const = 0;

    /// `saved` is null if the part was declared after the save. `restored` follows once all parts are back.
    virtual void restore(const SavedPart* /*saved*/) {}
    virtual void restored(const SavedPart* /*saved*/) {}

    /// The checksums of all parts are added up, so their order does not matter. An empty pool gives 0.
    virtual std::uint64_t checksum() const { return 0; }
    virtual std::uint64_t assetHash() const { return 0; }

    const TypeId key; ///< Finds this part's share in a snapshot.
    const std::string_view label;
    const PoolKind kind;
};

template <class Saved> Saved& reuse(std::unique_ptr<SavedPart>& saved) {
    if (!saved) saved = makeUniqueAs<SavedPart, Saved>();
    return static_cast<Saved&>(*saved);
}

template <class T> struct SavedPool final : SavedPart {
    std::vector<Entity> owners;
    std::vector<T> values;

    PartFields fields() override { return {fieldOf(values), &owners}; }
    void reset() override { owners.clear(), values.clear(); }
};

/// All the components of one pool. Those that are not `Hashable` are saved, and count in the checksum by owner alone.
template <class T> class PoolPart final : public StatePart {
public:
    PoolPart(AnyPool& pool, std::string_view text, PoolKind whose, TypeId layer = 0)
        : StatePart{typeId<T>() + layer, text, whose}, pool_{pool}, own_{!pool.foreign() && pool.type == typeId<T>()
                                                                             ? static_cast<Pool<T>*>(&pool)
                                                                             : nullptr} {}

    void save(std::unique_ptr<SavedPart>& saved) const override {
        SavedPool<T>& copy = reuse<SavedPool<T>>(saved);
        if (own_) return own_->save(copy.owners, copy.values);
        copy.reset();
        each([&](Entity entity, const T& value) { copy.owners.push_back(entity), copy.values.push_back(value); });
    }

    /// In a foreign pool, only the components that come or go raise a signal.
    void restore(const SavedPart* saved) override {
        const SavedPool<T> nothing;
        const SavedPool<T>& copy = saved ? *static_cast<const SavedPool<T>*>(saved) : nothing;
        const std::vector<Entity>& owners = copy.owners;
        if (own_) return own_->restore(owners, copy.values);

        std::size_t same = 0;
        each([&](Entity entity, const T&) { same += same < owners.size() && owners[same] == entity; });
        const bool unmoved = same == owners.size() && same == pool_.size();
        if (!unmoved) removeAllBut(owners);
        for (std::size_t place = 0; place < owners.size(); ++place) pool_.put(owners[place], copy.values[place]);
        if (!unmoved && pool_.any().foreign()) pool_.any().foreign()->arrange(owners);
    }

    std::uint64_t checksum() const override {
        std::uint64_t sum = 0, place = 0;
        each([&](Entity entity, [[maybe_unused]] const T& value) {
            Hasher hasher;
            hasher.add(static_cast<std::uint64_t>(entity) + (kind == PoolKind::Private ? 0 : place++ * scatter));
            if constexpr (Hashable<T>) hasher.add(value);
            sum += hasher.result();
        });
        return sum;
    }

private:
    /// It passes over the holes that EnTT may leave in a pool.
    void each(auto visit) const {
        for (std::size_t first = 0; first < pool_.size();) {
            const auto block = pool_.block(first);
            for (std::size_t i = 0; i < block.size; ++i) {
                if (block.entities[i] != Entity{}) visit(block.entities[i], block.values[i]);
            }
            first += block.size;
        }
    }

    /// One of Kineo's own pools is emptied, since it takes its order from that of `put`.
    void removeAllBut(const std::vector<Entity>& owners) {
        wanted_.generations.clear();
        for (const Entity owner : owners) wanted_.list(owner, true);
        for (std::size_t place = pool_.size(); place-- > 0;) {
            const Entity entity = place < pool_.size() ? pool_.entityAt(place) : Entity{};
            if (!pool_.any().foreign() || !wanted_.valid(entity)) pool_.remove(entity);
        }
    }

    Components<T> pool_;
    Pool<T>* own_;
    EntityTable wanted_;
};

/// A copyable object that an engine keeps outside the registry. Its `visitFields` lists what is hashed and shown.
template <HasFields T> class ValuePart final : public StatePart {
public:
    ValuePart(T& value, std::string_view text) : StatePart{typeId<ValuePart>(), text}, value_{value} {}

    void save(std::unique_ptr<SavedPart>& saved) const override { reuse<Saved>(saved).value = value_; }
    void restore(const SavedPart* saved) override {
        value_ = (saved ? *static_cast<const Saved*>(saved) : nothing_).value;
    }
    std::uint64_t checksum() const override { return hashOf(value_); }

private:
    struct Saved final : SavedPart {
        T value{};

        PartFields fields() override { return {fieldOf(value)}; }
        void reset() override { value = T{}; }
    };

    T& value_;
    const Saved nothing_{};
};

/// A component that the game has listed for a snapshot, and that no system has declared.
struct ListedType {
    TypeId key;

    /// Makes its part in a registry of the kind that it was listed for.
    std::unique_ptr<StatePart> (*makePart)(void* registry);
};

class SavedState;

} // namespace kineo::detail
