// The "tweens" section of a state file.
#pragma once

#include <kineo/tween/detail/portable_tween.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace kineo::detail {

/// A tween whose handle can still tell how it ended.
struct EndedTween {
    TweenId id{};
    bool cancelled = false;
};

/// A call that a cancel has made due, and that the next update will make.
template <class Entity> struct DueTweenCall {
    TweenId tween{};
    TweenCall::Kind kind = TweenCall::Kind::Completed;
    std::optional<Entity> entity{};
    Name notice{};
};

/// Every index of a `TweenId` below the count of ids is in exactly one of its lists. So the ids that the game holds
/// stay right, and new tweens get the same ids as in the game that was saved.
template <class Entity> struct PortableTweens {
    std::vector<PortableTween<Entity>> tweens;   ///< The single ones are in order of creation.
    std::vector<PortableOffset<Entity>> offsets; ///< From the lowest up.
    std::vector<EndedTween> ended, expiring;     ///< Since the last update, and during it.
    std::vector<std::uint32_t> nextIndices;      ///< In the order in which they are given out again.
    std::uint32_t lastGeneration = 0;
    std::vector<DueTweenCall<Entity>> due;
};

void visitFields(const EndedTween& tween, auto& field) {
    field("id", tween.id);
    field("cancelled", tween.cancelled);
}

template <class Entity> void visitFields(const DueTweenCall<Entity>& call, auto& field) {
    field("tween", call.tween);
    field("kind", call.kind);
    field("entity", call.entity);
    field("notice", call.notice);
}

template <class Entity> void visitFields(const PortableTweens<Entity>& all, auto& field) {
    field("list", all.tweens);
    field("offsets", all.offsets);
    field("ended", all.ended);
    field("expiring", all.expiring);
    field("nextIndices", all.nextIndices);
    field("lastGeneration", all.lastGeneration);
    field("due", all.due);
}

/// What the code for files and the code for tweens tell each other.
struct TweenFileLinks {
    std::function<bool(const MemberRef&)> canWrite; ///< Whether the file has a label for a member.
    std::function<std::string(Name)> text;
    std::size_t entityLimit = 0; ///< The index of every entity must be below it.
    std::vector<std::string> warnings;
    std::string fault; ///< Such as "list[3].links.parent: it is no composition".
};

} // namespace kineo::detail
