#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/rollback/snapshot.hpp>
#include <kineo/scene/components.hpp>

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>

namespace kineo {

/// A component of the game that a snapshot can hold.
template <class T>
concept Saveable = Component<T> && std::copyable<T>; // it must be copyable

/// One that a checksum can read too: it has a `visitFields`, or else no padding and no floats.
template <class T>
concept Checksummable = Saveable<T> && detail::Hashable<T>; // floats or padding need a visitFields

namespace detail {

/// What a snapshot of one kind of registry holds.
template <class AnyRegistry> struct SavedRegistry final : SavedState {
    explicit SavedRegistry(const Context<AnyRegistry>& context) : SavedState{typeId<AnyRegistry>(), context.names} {}

    void describeEntities(Describer& out) const override {
        std::string next;
        Adapter<AnyRegistry>::listEntities(
            ids.entities,
            [&](EntityOf<AnyRegistry> living) {
                out.rows.push_back({entityText<AnyRegistry>(living), "exists", "true"});
            },
            [&](EntityOf<AnyRegistry> waiting) {
                next += (next.empty() ? "" : ", ") + entityText<AnyRegistry>(waiting);
            });
        if (!next.empty()) out.rows.push_back({std::string{orderOwner}, "nextIds", next});
    }

    SavedIds<AnyRegistry> ids;
};

/// Saves, restores and hashes all the state that the systems of a registry have declared.
template <class AnyRegistry> class Rewinder {
    using Entity = EntityOf<AnyRegistry>;
    using Access = Adapter<AnyRegistry>;
    using Saved = SavedRegistry<AnyRegistry>;

public:
    explicit Rewinder(Context<AnyRegistry>& context) : context_{context} {}

    template <class... GameComponents> bool save(Snapshot& snapshot) {
        if (!context_.idle("save")) return false;
        Saved& saved = prepare(snapshot);
        Access::saveEntities(context_.registry, saved.ids.entities);
        saved.ids.saveNumber = ++context_.saveCount;
        for (SavedState::Entry& entry : saved.entries) entry.inUse = false;
        for (const StatePart* part : context_.parts) savePart(saved, *part, nullptr);
        (savePart(saved, gamePart<GameComponents>(context_.registry), &restoreGamePart<GameComponents>), ...);
        return true;
    }

    bool restore(const Snapshot& snapshot) {
        if (!context_.idle("restore")) return false;
        const std::shared_ptr<SavedState> state = SnapshotAccess::state(snapshot);
        if (!state) return context_.report("restore: nothing was saved into this snapshot");
        if (state->registryType != typeId<AnyRegistry>())
            return context_.report("restore: this snapshot is of another kind of registry");
        const Pass pass{context_};
        Saved& saved = static_cast<Saved&>(*state);
        const auto shareOf = [&](const StatePart* part) -> const SavedPart* {
            const SavedState::Entry* entry = saved.find(part->key());
            return entry && entry->inUse ? entry->part.get() : nullptr;
        };
        for (EntityListener<AnyRegistry>* listener : context_.listeners) listener->willRestore(saved.ids);
        Access::restoreEntities(context_.registry, saved.ids.entities);
        context_.spans.expire();
        for (StatePart* part : context_.parts) {
            const SavedState::Entry* entry = saved.find(part->key());
            if (entry == nullptr || !entry->passedOver) part->restore(shareOf(part));
        }
        for (const SavedState::Entry& entry : saved.entries) {
            if (entry.inUse && entry.restoreInto) entry.restoreInto(&context_.registry, *entry.part);
        }
        for (StatePart* part : context_.parts) part->restored(shareOf(part));
        return true;
    }

    template <class... GameComponents> std::uint64_t checksum() const {
        Access::saveEntities(context_.registry, entities_);
        Hasher ids;
        Access::listEntities(
            entities_, [&](Entity living) { ids.add(living); },
            [&](Entity waiting) { ids.add(~static_cast<std::uint64_t>(waiting)); });
        std::uint64_t sum = ids.result();
        for (const StatePart* part : context_.parts) sum += first(part->key()) == part ? part->checksum() : 0;
        ((sum += first(gamePart<GameComponents>(context_.registry).key())
                     ? 0
                     : gamePart<GameComponents>(context_.registry).checksum()),
         ...);
        return sum;
    }

    std::uint64_t assetHash() const {
        std::uint64_t sum = 0;
        for (const StatePart* part : context_.parts) sum += part->assetHash();
        return sum;
    }

private:
    /// The snapshot's own storage for this registry.
    Saved& prepare(Snapshot& snapshot) {
        std::shared_ptr<SavedState>& state = SnapshotAccess::state(snapshot);
        if (state.use_count() != 1 || state->names != context_.names) {
            const std::shared_ptr<Saved> made{new Saved{context_}}; // not `make_shared`, whose memory a weak_ptr keeps
            state = made;
            forgetDeadSnapshots();
            context_.snapshots.push_back(std::shared_ptr<const SavedIds<AnyRegistry>>{made, &made->ids});
        }
        return static_cast<Saved&>(*state);
    }

    /// It looks only when the list is full, and then leaves it half empty, so that holding many snapshots stays cheap.
    void forgetDeadSnapshots() {
        if (context_.snapshots.size() < context_.snapshots.capacity()) return;
        std::erase_if(context_.snapshots, [](const auto& ids) { return ids.expired(); });
        context_.snapshots.reserve(2 * context_.snapshots.size());
    }

    static void savePart(Saved& saved, const StatePart& part, void (*restoreInto)(void*, const SavedPart&)) {
        SavedState::Entry* entry = saved.find(part.key());
        if (entry == nullptr) entry = &saved.entries.emplace_back(SavedState::Entry{part.key(), nullptr});
        if (std::exchange(entry->inUse, true)) return;
        entry->restoreInto = restoreInto;
        part.save(entry->part);
    }

    template <class T> static PoolPart<AnyRegistry, T> gamePart(AnyRegistry& registry) {
        return {registry, typeName<T>()};
    }

    template <class T> static void restoreGamePart(void* registry, const SavedPart& saved) {
        gamePart<T>(*static_cast<AnyRegistry*>(registry)).restore(&saved);
    }

    /// The same pool may be declared twice, and counts once.
    const StatePart* first(TypeId key) const {
        for (const StatePart* part : context_.parts) {
            if (part->key() == key) return part;
        }
        return nullptr;
    }

    Context<AnyRegistry>& context_;
    mutable typename Access::SavedEntities entities_; ///< Scratch space.
};

} // namespace detail
} // namespace kineo
