// The entities of a state file, and how its ids become those of either registry.
#pragma once

#include <kineo/ecs/adapter.hpp>
#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/state_visitor.hpp>
#include <kineo/scene/parent.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

/// The section "entities".
struct EntityLists {
    std::vector<std::string> living{};
    std::vector<std::string> next{}; ///< The ids that will be given out again, in that order.
};

void visitFields(const EntityLists& lists, auto& field) {
    field("living", lists.living);
    field("next", lists.next);
}

template <class AnyRegistry> class StateIds {
    using Access = kineo::detail::Adapter<AnyRegistry>;
    using Entity = EntityOf<AnyRegistry>;

public:
    /// "none" for what is no id at all.
    static std::string text(Entity entity) {
        const FileId id{Access::index(entity), Access::version(entity)};
        return fits(id) && Access::make(id.index, id.version) == entity ? id.text() : std::string{FileId::none};
    }

    /// None if an index is past the limit.
    static std::optional<EntityLists> list(const typename Access::SavedEntities& saved) {
        EntityLists lists;
        bool allFit = true;
        const auto add = [&](std::vector<std::string>& ids, Entity entity) {
            ids.push_back(text(entity));
            allFit = allFit && ids.back() != FileId::none;
        };
        Access::listEntities(
            saved, [&](Entity entity) { add(lists.living, entity); }, [&](Entity entity) { add(lists.next, entity); });
        return allFit ? std::optional{std::move(lists)} : std::nullopt;
    }

    /// Takes up the entities of a file, and puts them into `saved`.
    void read(StateInput& input, typename Access::SavedEntities& saved) {
        EntityLists lists;
        if (!input.readSection("entities", fieldOf(lists))) return input.refuseAt("entities: it is missing");
        const std::vector<Entity> living = claim(input, lists.living, true), next = claim(input, lists.next, false);
        if (!input.refused()) Access::assignEntities(saved, living, next);
    }

    bool alive(Entity entity) const {
        const std::uint32_t index = Access::index(entity);
        return index < slots_.size() && slots_[index].living && Access::make(index, slots_[index].version) == entity;
    }

    /// The entity that a field refers to, which may be gone.
    Entity refer(std::string_view text, FieldVisitor& reader) const {
        const std::optional<FileId> id = FileId::parse(text);
        if (!id || !fits(*id)) {
            if (text != FileId::none) reader.refuse(notAnId(text));
            return Access::none;
        }
        const Entity entity = Access::make(id->index, id->version);
        const bool wrapped = alive(entity) && slots_[id->index].version != id->version; // EnTT has fewer versions
        return wrapped ? Access::none : entity;
    }

    /// Starts another pool.
    void nextPool() { ++pool_; }

    /// The owner of a component in that pool, which must live and have no other one there.
    Entity claimOwner(std::string_view text, FieldVisitor& reader) {
        const Entity entity = refer(text, reader);
        if (!alive(entity)) {
            reader.refuse("entity " + shown(text) + " is not among the living");
        } else if (std::exchange(slots_[Access::index(entity)].lastPool, pool_) == pool_) {
            reader.refuse("entity " + shown(text) + " is listed twice");
        }
        return entity;
    }

    /// The place of a `Parent` that is part of a cycle, or none. All the `children` must be alive.
    std::optional<std::size_t> findCycle(const std::vector<Entity>& children,
                                         const std::vector<BasicParent<Entity>>& links) const {
        const std::size_t none = children.size();
        std::vector<std::size_t> places(slots_.size(), none), reachedFrom(children.size(), none);
        for (std::size_t place = 0; place < children.size(); ++place) places[Access::index(children[place])] = place;
        for (std::size_t start = 0; start < children.size(); ++start) {
            std::size_t place = start;
            while (place != none && reachedFrom[place] == none) {
                reachedFrom[place] = start;
                place = alive(links[place].entity) ? places[Access::index(links[place].entity)] : none;
            }
            if (place != none && reachedFrom[place] == start) return place;
        }
        return std::nullopt;
    }

private:
    struct Slot {
        std::uint32_t version = 0, lastPool = 0;
        bool listed = false, living = false;
    };

    static bool fits(FileId id) {
        return id.index < std::min<std::uint64_t>(limits::stateEntities, (std::uint64_t{1} << Access::indexBits) - 1);
    }

    static std::string notAnId(std::string_view text) {
        return R"(expected an id such as "3" or "3v1", with an index below 1,048,575, found )" + shown(text);
    }

    std::vector<Entity> claim(StateInput& input, const std::vector<std::string>& texts, bool living) {
        std::vector<Entity> entities;
        const auto refuse = [&](const std::string& cause) {
            input.refuseAt((living ? "entities.living[" : "entities.next[") + std::to_string(entities.size()) +
                           "]: " + cause);
            return entities;
        };
        for (const std::string& text : texts) {
            const std::optional<FileId> id = FileId::parse(text);
            if (!id || !fits(*id)) return refuse(notAnId(text));
            if (id->index >= slots_.size()) slots_.resize(std::size_t{id->index} + 1);
            if (slots_[id->index].listed)
                return refuse("another id has the index " + std::to_string(id->index) + " too");
            slots_[id->index] = {.version = id->version, .listed = true, .living = living};
            entities.push_back(Access::make(id->index, id->version));
        }
        return entities;
    }

    std::vector<Slot> slots_; ///< By index.
    std::uint32_t pool_ = 0;
};

} // namespace kineo::io::detail
