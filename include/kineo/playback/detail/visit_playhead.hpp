#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/playback/detail/playhead.hpp>

namespace kineo {
namespace detail {

/// Lists the fields that every playhead has.
void visitPlayhead(const Playhead& head, auto& field) {
    Time time = Time::fromUnits(head.time);
    field("time", time);
    expectField(field, time >= Time{}, "it must not be negative");
    whenRead(field, head, [&](Playhead& read) { read.time = time.units(); });
    field("fraction", head.fraction);
    expectField(field, head.fraction <= fractionMask, "it must be below 65,536");
    field("pass", head.pass);
    field("status", NamedBits{head.status, Playhead::statusNames});
}

} // namespace detail
} // namespace kineo
