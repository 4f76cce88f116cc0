#pragma once

#include <kineo/fwd.hpp>

struct Lives {
    int count = 9;
};

/// A cat at (64, 64) that plays `clip` and slides 32 pixels right in a second.
[[gnu::visibility("default")]] kineo::Entity spawnCat(kineo::Systems& anim, kineo::Name clip);
