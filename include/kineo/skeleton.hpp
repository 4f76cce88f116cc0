// Skeletons: rigs of bones that blend, aim and roll back. It is not part of `kineo.hpp`.
#pragma once

#include <kineo/skeleton/components.hpp>
#include <kineo/skeleton/fired_event.hpp>
#include <kineo/skeleton/limits.hpp>
#include <kineo/skeleton/part.hpp>
#include <kineo/skeleton/rig.hpp>
#include <kineo/skeleton/skeleton_system.hpp>
#include <kineo/skeleton/validate.hpp>
