#pragma once

#include <kineo/ecs/detail/saved_state.hpp>
#include <kineo/rollback/snapshot.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Saves, restores and hashes all the state that the systems of a registry have declared, and what the game lists.
template <class = void> class Rewinder final : public Service {
public:
    explicit Rewinder(Context& context) : context_{context}, world_{context.world} {}

    bool save(Snapshot& snapshot, std::span<const ListedType> listed) {
        if (!context_.idle("save")) return false;
        SavedState& saved = prepare(snapshot);
        saved.ids.entities = world_.current();
        saved.ids.saveNumber = ++context_.events.saveCount;
        for (SavedState::Entry& entry : saved.entries) entry.inUse = false;

        std::size_t place = 0;
        const auto savePart = [&](const StatePart& part, decltype(ListedType::makePart) makePart) {
            SavedState::Entry* entry = saved.find(part.key, place++);
            if (!entry) entry = &saved.add(part);
            if (std::exchange(entry->inUse, true)) return;
            entry->makePart = makePart;
            const bool empty = part.empty();
            if (!std::exchange(entry->empty, empty) || !empty) part.save(entry->part);
        };
        for (const auto& part : context_.parts) savePart(*part, nullptr);
        for (const ListedType& type : listed) savePart(partOf(type), type.makePart);
        return true;
    }

    bool restore(SavedState* saved) {
        if (!context_.idle("restore")) return false;
        if (!saved) return context_.report("restore: nothing was saved into this snapshot");
        if (saved->idType != idType()) return context_.report("restore: this snapshot is of another kind of registry");

        const Pass pass{context_};
        for (Channel* channel : context_.events.channels) channel->willRestore(saved->ids);
        restoreEntities(saved->ids);
        context_.spans.expire();
        const auto runStage = [&](void (StatePart::*stage)(const SavedPart*)) {
            for (std::size_t place = 0; place < context_.parts.size(); ++place) {
                const SavedState::Entry* entry = saved->find(context_.parts[place]->key, place);
                const bool unchanged = entry && entry->empty && !context_.loadingFile && context_.parts[place]->empty();
                if (!unchanged && !(entry && entry->passedOver))
                    (*context_.parts[place].*stage)(entry && entry->inUse ? entry->part.get() : nullptr);
            }
            for (const SavedState::Entry& entry : saved->entries) {
                if (entry.inUse && entry.makePart) (partOf({entry.key, entry.makePart}).*stage)(entry.part.get());
            }
        };
        runStage(&StatePart::restore);
        context_.eachService([](Service& service) { service.restored(); }); // before any migration reads their caches
        runStage(&StatePart::restored);
        return true;
    }

    /// Of a snapshot or, with none, of the present.
    std::uint64_t checksum(std::span<const ListedType> listed, const Snapshot* snapshot) {
        SavedState* const saved = snapshot ? stateOf(*snapshot) : nullptr;
        if (snapshot && !saved) return context_.report("checksum: nothing was saved into this snapshot");
        std::uint64_t sum = checksumOf(saved ? saved->ids.entities : world_.current());
        std::size_t place = 0;
        const auto add = [&](const StatePart& part) {
            const SavedState::Entry* entry = saved ? saved->find(part.key, place++) : nullptr;
            if (saved && !(entry && entry->inUse)) return false;
            if (!(entry ? entry->empty : part.empty()))
                sum += part.checksum(entry ? entry->part.get() : nullptr, paths_) * part.weight();
            return true;
        };
        for (const auto& part : context_.parts) add(*part);
        for (const ListedType& type : listed) {
            if (!context_.findPart(type.key) && !add(partOf(type)))
                return context_.report(Message{"checksum: ", partOf(type).label, " was not listed at the save"});
        }
        return sum;
    }

    /// Calls `visit(part)` for those that the systems have declared, and then for the others that are listed.
    void eachPart(std::span<const ListedType> listed, auto visit) {
        for (std::size_t place = 0; place < context_.parts.size(); ++place) visit(*context_.parts[place]);
        for (const ListedType& type : listed) {
            if (!context_.findPart(type.key)) visit(partOf(type));
        }
    }

private:
    TypeId idType() const { return world_.foreign ? world_.foreign->idType : 0; }

    StatePart& partOf(const ListedType& type) {
        for (const auto& part : listed_) {
            if (part->key == type.key) return *part;
        }
        return *listed_.emplace_back(type.makePart(context_.registry));
    }

    KINEO_DETAIL_FLATTEN std::uint64_t checksumOf(const Entities& entities) {
        Checksummer hasher{paths_, entities.lastBirth};
        for (std::uint32_t index = 0; const std::uint32_t generation : entities.table.generations) {
            const Entity entity = makeEntity(index++, generation);
            hasher.add(generation % 2 == 1 ? entities.birthOf(entity) << 32 | generation : generation);
        }
        hasher.add(entities.table.vacant);
        return hasher.result();
    }

    /// Destroys the entities that `saved` lacks, revives the rest, and rewinds the order in which ids are given.
    void restoreEntities(const SavedIds& saved) {
        const Entities& now = world_.current();
        if (now.table.generations != saved.entities.table.generations || now.histories != saved.entities.histories) {
            now.table.eachLiving([&](Entity entity) {
                if (!saved.holds(entity, now.life(entity))) world_.destroy(entity);
            });
        }
        world_.entities.histories = saved.entities.histories;
        world_.entities.births = saved.entities.births;
        world_.entities.lastBirth = saved.entities.lastBirth;
        world_.foreign ? world_.foreign->restore(saved.entities) : void(world_.entities.table = saved.entities.table);
    }

    /// The snapshot's own storage for this registry.
    SavedState& prepare(Snapshot& snapshot) {
        std::shared_ptr<SavedState>& state = stateOf(snapshot);
        if (state.use_count() == 1 && state->names == context_.names) return *state;
        state.reset(new SavedState{idType(), context_.names, {}, {}}); // a weak_ptr keeps the memory of `make_shared`

        // The list is searched only when it is full, and then left half empty, so that many snapshots stay cheap.
        auto& snapshots = context_.events.snapshots;
        if (snapshots.size() == snapshots.capacity()) {
            std::erase_if(snapshots, [](const auto& ids) { return ids.expired(); });
            snapshots.reserve(2 * snapshots.size());
        }
        snapshots.push_back(std::shared_ptr<const SavedIds>{state, &state->ids});
        return *state;
    }

    Context& context_;
    World& world_;
    std::vector<std::unique_ptr<StatePart>> listed_; ///< Of each type that the game has ever listed.
    FileNameHashes paths_;
};

} // namespace kineo::detail
