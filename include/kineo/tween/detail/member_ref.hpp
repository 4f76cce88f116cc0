// How a state file refers to a member of a component. Its place in memory differs between compilers, so the file gives
// its label, and the code that reads and writes files translates.
#pragma once

#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/scene/detail/component_access.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace kineo::detail {

class AnyEnds;

/// What it takes to tween a member again once its label has been read.
struct MemberCalls {
    ComponentAccess::Finder finder;
    std::uint32_t bytes, parts; ///< As in `TweenChannel`.
    AnyEnds (*blankEnds)();     ///< Two default values of its type, unless that is made of floats.
};

/// `owner` is 0 if the member is not known.
struct MemberRef {
    TypeId owner = 0, value = 0;
    std::uint32_t offset = 0;
    const MemberCalls* calls = nullptr; ///< Set by a reader.
};

/// A visitor that may be the writer or the reader of a file.
template <class Visitor>
concept FileVisitor = std::derived_from<std::remove_cvref_t<Visitor>, FieldVisitor>;

/// Checksums and dumps leave a member out.
void visitMember([[maybe_unused]] const MemberRef& member, [[maybe_unused]] auto& field) {
    if constexpr (FileVisitor<decltype(field)>) {
        if (field.inFile()) field("member", member);
    }
}

} // namespace kineo::detail
