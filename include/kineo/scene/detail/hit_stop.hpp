#pragma once

#include <kineo/core/fields.hpp>

namespace kineo::detail {

/// What is left of an entity's hit-stops. It goes once both are over. The first type of target shares its pool with the
/// time system, and each further one has a pool for its own clips.
struct HitStop {
    Time entity{}; ///< Holds the entity and its descendants. It counts down in the time of the entity's group.
    Time clip{};   ///< Holds the clip alone. It counts down in the entity's own time.

    bool over() const { return entity <= Time{} && clip <= Time{}; }

    friend void visitFields(const HitStop& stop, auto& field) {
        field("entity", stop.entity);
        expectField(field, stop.entity >= Time{}, "it must not be negative");
        field("clip", stop.clip);
        expectField(field, stop.clip >= Time{}, "it must not be negative");
    }
};

} // namespace kineo::detail
