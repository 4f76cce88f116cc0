#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/error.hpp>
#include <kineo/timeline/timeline.hpp>

namespace kineo {

/// What `registerTimeline` checks, apart from the names of properties. The error gives the place of the first fault.
KINEO_DETAIL_API Result<void> validateTimeline(const TimelineDef& timeline);

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/timeline/detail/timeline_check.hpp>
#endif
