#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/error.hpp>
#include <kineo/skeleton/limits.hpp>
#include <kineo/skeleton/rig.hpp>

namespace kineo {

/// What `registerRig` checks. The error names the rig, the place and the first fault.
KINEO_DETAIL_API Result<void> validateRig(const Rig& rig);

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/skeleton/detail/rig_check.hpp>
#endif
