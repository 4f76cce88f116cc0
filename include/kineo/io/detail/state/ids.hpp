// The entities of a state file, and how its ids become those of either registry.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/ecs/detail/reporter.hpp>
#include <kineo/ecs/detail/world.hpp>
#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/files/faults.hpp>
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
    Texts living{};
    Texts next{};                        ///< The ids that will be given out again, in that order.
    std::vector<std::uint64_t> births{}; ///< Of the `living`. With none, they were made in the order of their indices.
    std::uint64_t lastBirth = 0;

    friend void visitFields(const EntityLists& lists, auto& field) {
        field("living", lists.living);
        field("next", lists.next);
        field("births", lists.births);
        expectField(field, lists.births.empty() || lists.births.size() == lists.living.size(),
                    "it needs a number for each of the living");
        field("lastBirth", lists.lastBirth);
    }
};

class StateIds {
public:
    /// `foreign` is null for Kineo's own registry.
    explicit StateIds(const ForeignEntities* foreign) : foreign_{foreign} {}

    /// "3", or "3v2" for the third entity to have that index. It is "none" for what is no id at all.
    static std::string text(Entity entity) {
        return indexOf(entity) < limits::stateEntities && generationOf(entity) % 2 == 1 ? idText(entity) : "none";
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

    EntityLists list(const Entities& saved) const {
        EntityLists lists{.lastBirth = saved.lastBirth};
        const auto add = [&](Entity entity) {
            lists.living.push_back(text(entity));
            lists.births.push_back(saved.birthOf(entity));
        };
        for (const Entity entity : saved.order) add(entity);
        if (!foreign_) saved.table.eachLiving(add);
        saved.table.eachWaiting([&](Entity entity) { lists.next.push_back(text(entity)); });
        return lists;
    }

    /// Takes up the entities of a file, and puts them into `saved`.
    void assign(const EntityLists& lists, Entities& saved, Faults& faults) {
        const std::vector<Entity> living = claim(lists.living, "living", faults),
                                  next = claim(lists.next, "next", faults);
        saved.table = {};
        for (auto index = static_cast<std::uint32_t>(slots_.size()); !foreign_ && index-- > 0;) {
            if (!slots_[index].listed) saved.table.list(entityOf({index, 0}), false); // EnTT gives gaps out by itself
        }
        for (const Entity entity : living) saved.table.list(entity, true);
        for (std::size_t place = next.size(); place-- > 0;) saved.table.list(next[place], false);
        if (foreign_) saved.order = living;
        table_ = &saved.table;

        saved.births.assign(slots_.size(), 0);
        saved.lastBirth = lists.lastBirth;
        if (lists.births.size() != living.size())
            return saved.table.eachLiving([&](Entity entity) { saved.noteBirth(entity); });
        for (std::size_t place = 0; place < living.size(); ++place)
            saved.lastBirth = larger(saved.lastBirth, saved.births[indexOf(living[place])] = lists.births[place]);
    }

    /// The entity that a field refers to, which may be gone.
    Entity refer(std::string_view text, FieldVisitor& reader) const {
        const std::optional<FileId> id = parse(text);
        if (!id && text != "none") reader.refuse(notAnId(text));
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
        } else if (std::exchange(slots_[indexOf(entity)].lastPool, pool_) == pool_) {
            reader.refuse("entity " + shown(text) + " is listed twice");
        }
        return entity;
    }

    /// The place of a `Parent` that is part of a cycle, or none. All the `children` must be alive.
    std::optional<std::size_t> findCycle(const std::vector<Entity>& children, const std::vector<Parent>& links) const {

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
    struct FileId {
        std::uint32_t index = 0, version = 0;
    };

    struct Slot {
        std::uint32_t version = 0, lastPool = 0;
        bool listed = false;
    };

    bool alive(Entity entity) const { return table_ && table_->valid(entity); }

    std::optional<FileId> parse(std::string_view text) const {
        const std::size_t split = text.find('v');
        const FileId id{wholeNumber<std::uint32_t>(text.substr(0, split)).value_or(UINT32_MAX),
                        split == text.npos ? 0
                                           : wholeNumber<std::uint32_t>(text.substr(split + 1)).value_or(UINT32_MAX)};
        const bool fits = id.index < limits::stateEntities && id.version <= INT32_MAX &&
                          (!foreign_ || id.index < foreign_->indexLimit);
        return fits ? std::optional{id} : std::nullopt;
    }

    Entity entityOf(FileId id) const {
        return makeEntity(id.index, 2 * (foreign_ ? id.version % foreign_->versionLimit : id.version) + 1);
    }

    static Message notAnId(std::string_view text) {
        return R"(expected an id such as "3" or "3v1", with an index below 1,048,575, found )" + shown(text);
    }

    std::vector<Entity> claim(const Texts& texts, const char* list, Faults& faults) {
        std::vector<Entity> entities;
        for (const std::string& text : texts) {
            const std::optional<FileId> id = parse(text);
            if (id && id->index >= slots_.size()) slots_.resize(id->index + 1);
            if (!id || slots_[id->index].listed) {
                faults.fail({"sections.entities.", list, '[', entities.size(),
                             "]: ", id ? Message{"another id has the index ", id->index, " too"} : notAnId(text)});
                break;
            }
            slots_[id->index] = {.version = id->version, .listed = true};
            entities.push_back(entityOf(*id));
        }
        return entities;
    }

    const ForeignEntities* foreign_;
    const EntityTable* table_ = nullptr; ///< That of the file, once it is read.
    std::vector<Slot> slots_;            ///< By index.
    std::uint32_t pool_ = 0;
};

} // namespace kineo::io::detail
