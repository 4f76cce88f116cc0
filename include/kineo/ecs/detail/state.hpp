// What a snapshot is made of. The engines declare their parts, and `rollback/` walks them.
#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/ecs/detail/checksum.hpp>
#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/ecs/detail/portable_name.hpp>
#include <kineo/ecs/detail/world.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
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

    /// Of `saved` or, if that is null, of the present. The checksums of all parts are added up, so their order does not
    /// matter. An empty pool gives 0.
    virtual std::uint64_t checksum(const SavedPart* /*saved*/, FileNameHashes& /*paths*/) const { return 0; }
    virtual std::uint64_t assetHash() const { return 0; }

    /// Gives `to` a copy of the component of `from`, if that has one. `edit` sees the copy first.
    virtual void clone(Entity /*from*/, Entity /*to*/, FieldVisitor& /*edit*/) {}

    /// Whether it is a pool with no component, as most are in any one game.
    KINEO_DETAIL_INLINE bool empty() const { return pool && pool->size() == 0; }

    const AnyPool* pool = nullptr;
    bool cloned = true; ///< Off: `clone` does nothing.

    const TypeId key; ///< Finds this part's share in a snapshot.
    const std::string_view label;
    const PoolKind kind;

    /// Tells it from other parts with its label: the `PortableName` of its layer's target, of the value of its tweens,
    /// or of a listed component. It is empty for the layer of `Sprite`, and where a label needs none.
    std::string subject;

    /// What its checksum is multiplied by, so that two parts cannot trade their values unseen. It is odd. Scopes and
    /// template arguments are left out, since some compilers spell a function as a scope.
    std::uint64_t weight() const {
        if (weight_ != 0) return weight_;
        const std::string_view type = std::string_view{subject}.substr(0, subject.find('<'));
        return weight_ =
                   hashOf(kind < PoolKind::Game || type.empty() ? label : "", type.substr(type.rfind(':') + 1)) | 1;
    }

private:
    mutable std::uint64_t weight_ = 0;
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
    PoolPart(AnyPool& all, std::string_view text, PoolKind whose, TypeId layer = 0)
        : StatePart{typeId<T>() + layer, text, whose}, pool_{all} {
        pool = &all;
        if (!all.foreign() && all.type == typeId<T>()) own_ = static_cast<Pool<T>*>(&all);
    }

    void save(std::unique_ptr<SavedPart>& saved) const override {
        SavedPool<T>& copy = reuse<SavedPool<T>>(saved);
        if (own_) return own_->save(copy.owners, copy.values);
        copy.reset();
        eachRun([&](const Block<T>& run, std::size_t /*place*/) {
            copy.owners.insert(copy.owners.end(), run.entities, run.entities + run.size);
            copy.values.insert(copy.values.end(), run.values, run.values + run.size);
        });
    }

    /// In a foreign pool, only the components that come or go raise a signal.
    void restore(const SavedPart* saved) override {
        const SavedPool<T> nothing;
        const SavedPool<T>& copy = saved ? *static_cast<const SavedPool<T>*>(saved) : nothing;
        const std::vector<Entity>& owners = copy.owners;
        if (own_) return own_->restore(owners, copy.values);

        bool unmoved = owners.size() == pool_.size();
        const std::size_t count = eachRun([&](const Block<T>& run, std::size_t place) {
            unmoved = unmoved && std::memcmp(run.entities, &owners[place], run.size * sizeof(Entity)) == 0;
            if (unmoved) std::copy_n(&copy.values[place], run.size, run.values);
        });
        unmoved = unmoved && count == owners.size();
        if (unmoved && !pool_.any().showsCopies) return;
        if (!unmoved) removeAllBut(owners);
        for (std::size_t place = 0; place < owners.size(); ++place) pool_.put(owners[place], copy.values[place]);
        if (!unmoved && pool_.any().foreign()) pool_.any().foreign()->arrange(owners);
    }

    std::uint64_t checksum(const SavedPart* saved, FileNameHashes& paths) const override {
        if (const auto* copy = static_cast<const SavedPool<T>*>(saved))
            return hashRun({copy->values.data(), copy->owners.data(), copy->owners.size()}, 0, paths);
        std::uint64_t sum = 0;
        eachRun([&](const Block<T>& run, std::size_t place) {
            sum += hashRun({run.values, run.entities, run.size}, place, paths);
        });
        return sum;
    }

    void clone(Entity from, Entity to, FieldVisitor& edit) override {
        const T* const original = cloned ? pool_.find(from) : nullptr;
        if (!original) return;
        T value = *original;
        edit({}, value);
        pool_.put(to, std::move(value));
    }

private:
    /// Calls `visit(run, place)` for each run of components, with the number of those before it, and returns how many
    /// there are. It passes over the holes that EnTT may leave in a pool.
    std::size_t eachRun(auto visit) const {
        std::size_t place = 0;
        for (std::size_t first = 0, end = pool_.size(); first < end;) {
            const Block<T> block = pool_.block(first);
            const std::size_t length = pool_.any().mayHaveHoles ? 1 : block.size;
            for (std::size_t i = 0; i < block.size; i += length) {
                if (block.entities[i] != Entity{})
                    visit(Block<T>{block.values + i, block.entities + i, length}, std::exchange(place, place + length));
            }
            first += block.size;
        }
        return place;
    }

    KINEO_DETAIL_NOINLINE KINEO_DETAIL_FLATTEN std::uint64_t hashRun(const Block<const T> run, std::uint64_t place,
                                                                     FileNameHashes& paths) const {
        const std::uint64_t step = kind == PoolKind::Private ? 0 : 1;
        std::uint64_t sum = 0;
        place *= step;
        for (std::size_t i = 0; i < run.size; ++i, place += step) {
            Checksummer hasher{paths, static_cast<std::uint64_t>(run.entities[i]), place};
            if constexpr (Hashable<T>) hasher.add(run.values[i]);
            sum += hasher.result();
        }
        return sum;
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
    Pool<T>* own_ = nullptr;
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
    std::uint64_t checksum(const SavedPart* saved, FileNameHashes& /*paths*/) const override {
        return hashOf(saved ? static_cast<const Saved*>(saved)->value : value_);
    }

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
