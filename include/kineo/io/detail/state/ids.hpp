// The entities of a state file, and how its ids become those of either registry.
#pragma once

#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/ecs/detail/world.hpp>
#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/state/spelling.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/scene/parent.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// The section "entities".
struct EntityLists {
    std::vector<std::string> living{};
    std::vector<std::string> next{}; ///< The ids that will be given out again, in that order.

    friend void visitFields(const EntityLists& lists, auto& field) {
        field("living", lists.living);
        field("next", lists.next);
    }
};

class StateIds {
    using Field = kineo::detail::Field;
    using FieldVisitor = kineo::detail::FieldVisitor;

public:
    /// `foreign` is null for Kineo's own registry.
    explicit StateIds(const kineo::detail::ForeignEntities* foreign) : foreign_{foreign} {}

    /// "none" for what is no id at all.
    static std::string text(Entity entity) {
        const FileId id{kineo::detail::indexOf(entity), kineo::detail::generationOf(entity) / 2};
        return id.index < limits::stateEntities && kineo::detail::generationOf(entity) % 2 == 1
                   ? id.text()
                   : std::string{FileId::none};
    }

    /// Whether the field is an `Entity`, or an id of the game's registry.
    bool holdsId(const Field& field) const {
        return field.type->isEnum && (field.is<Entity>() || (foreign_ && field.type->id() == foreign_->idType));
    }
    Entity load(const Field& field) const {
        return field.is<Entity>() ? field.as<Entity>() : foreign_->loadId(field.value);
    }
    void store(const Field& field, Entity entity) const {
        field.is<Entity>() ? void(field.as<Entity>() = entity) : foreign_->storeId(field.value, entity);
    }

    /// None if an index is past the limit.
    std::optional<EntityLists> list(const kineo::detail::Entities& saved) const {
        if (saved.table.generations.size() > limits::stateEntities) return std::nullopt;
        EntityLists lists;
        for (const Entity entity : saved.order) lists.living.push_back(text(entity));
        if (foreign_ == nullptr) saved.table.eachLiving([&](Entity entity) { lists.living.push_back(text(entity)); });
        saved.table.eachWaiting([&](Entity entity) { lists.next.push_back(text(entity)); });
        return lists;
    }

    /// Takes up the entities of a file, and puts them into `saved`. Returns the place and the cause of a fault, if any.
    std::optional<std::string> assign(const EntityLists& lists, kineo::detail::Entities& saved) {
        std::vector<Entity> living, next;
        if (auto fault = claim(lists.living, living)) return "entities.living" + *fault;
        if (auto fault = claim(lists.next, next)) return "entities.next" + *fault;
        saved.table = {};
        for (auto index = static_cast<std::uint32_t>(slots_.size()); !foreign_ && index-- > 0;) {
            if (!slots_[index].listed) saved.table.list(entityOf({index, 0}), false); // EnTT gives gaps out by itself
        }
        for (const Entity entity : living) saved.table.list(entity, true);
        for (std::size_t place = next.size(); place-- > 0;) saved.table.list(next[place], false);
        if (foreign_) saved.order = living;
        table_ = &saved.table;
        return std::nullopt;
    }

    /// The entity that a field refers to, which may be gone.
    Entity refer(std::string_view text, FieldVisitor& reader) const {
        const std::optional<FileId> id = parse(text);
        if (!id && text != FileId::none) reader.refuse(notAnId(text));
        const bool wrapped =
            id && alive(entityOf(*id)) && slots_[id->index].version != id->version; // EnTT has fewer versions
        return id && !wrapped ? entityOf(*id) : Entity{};
    }

    /// Starts another pool.
    void nextPool() { ++pool_; }

    /// The owner of a component in that pool, which must live and have no other one there.
    Entity claimOwner(std::string_view text, FieldVisitor& reader) {
        const Entity entity = refer(text, reader);
        if (!alive(entity)) {
            reader.refuse("entity " + shown(text) + " is not among the living");
        } else if (std::exchange(slots_[kineo::detail::indexOf(entity)].lastPool, pool_) == pool_) {
            reader.refuse("entity " + shown(text) + " is listed twice");
        }
        return entity;
    }

    /// The place of a `Parent` that is part of a cycle, or none. All the `children` must be alive.
    std::optional<std::size_t> findCycle(const std::vector<Entity>& children, const std::vector<Parent>& links) const {
        using kineo::detail::indexOf;
        const std::size_t none = children.size();
        std::vector<std::size_t> places(slots_.size(), none), reachedFrom(children.size(), none);
        for (std::size_t place = 0; place < children.size(); ++place) places[indexOf(children[place])] = place;
        for (std::size_t start = 0; start < children.size(); ++start) {
            std::size_t place = start;
            while (place != none && reachedFrom[place] == none) {
                reachedFrom[place] = start;
                place = alive(links[place].entity) ? places[indexOf(links[place].entity)] : none;
            }
            if (place != none && reachedFrom[place] == start) return place;
        }
        return std::nullopt;
    }

private:
    struct Slot {
        std::uint32_t version = 0, lastPool = 0;
        bool listed = false;
    };

    bool alive(Entity entity) const { return table_ && table_->valid(entity); }

    std::optional<FileId> parse(std::string_view text) const {
        const std::optional<FileId> id = FileId::parse(text);
        return id && id->index < limits::stateEntities && (!foreign_ || id->index < foreign_->indexLimit)
                   ? id
                   : std::nullopt;
    }

    Entity entityOf(FileId id) const {
        return kineo::detail::makeEntity(id.index,
                                         2 * (foreign_ ? id.version % foreign_->versionLimit : id.version) + 1);
    }

    static std::string notAnId(std::string_view text) {
        return R"(expected an id such as "3" or "3v1", with an index below 1,048,575, found )" + shown(text);
    }

    std::optional<std::string> claim(const std::vector<std::string>& texts, std::vector<Entity>& entities) {
        for (const std::string& text : texts) {
            const auto place = [&] { return '[' + std::to_string(entities.size()) + "]: "; };
            const std::optional<FileId> id = parse(text);
            if (!id) return place() + notAnId(text);
            if (id->index >= slots_.size()) slots_.resize(std::size_t{id->index} + 1);
            if (slots_[id->index].listed)
                return place() + "another id has the index " + std::to_string(id->index) + " too";
            slots_[id->index] = {.version = id->version, .listed = true};
            entities.push_back(entityOf(*id));
        }
        return std::nullopt;
    }

    const kineo::detail::ForeignEntities* foreign_;
    const kineo::detail::EntityTable* table_ = nullptr; ///< That of the file, once it is read.
    std::vector<Slot> slots_;                           ///< By index.
    std::uint32_t pool_ = 0;
};

} // namespace kineo::io::detail
