// The .esanimator document: one controller, with its refs as written. `loadCharacter` gives it ready to play.
#pragma once

#include <kineo/animator/evaluate.hpp>
#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/error.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::io {

/// Reads the document, which need not be valid yet: `validateController` checks that. `path` is only for messages.
KINEO_DETAIL_API Result<AnimatorControllerDef> parseAnimatorController(std::string_view bytes,
                                                                       const std::filesystem::path& path = "<memory>");

/// The same, from a file.
KINEO_DETAIL_API Result<AnimatorControllerDef> loadAnimatorController(const std::filesystem::path& path);

/// UTF-8 JSON. Fails on what could not be read again, such as a NaN.
KINEO_DETAIL_API Result<std::string> serializeAnimatorController(const AnimatorControllerDef& controller);

/// Atomic: a failure leaves the old file.
KINEO_DETAIL_API Result<void> saveAnimatorController(const std::filesystem::path& path,
                                                     const AnimatorControllerDef& controller);

} // namespace kineo::io

#ifndef KINEO_COMPILED
#include <kineo/io/detail/documents/controller_json.hpp>
#endif
