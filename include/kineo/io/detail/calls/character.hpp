#pragma once

#include <kineo/io/character.hpp>
#include <kineo/io/detail/refs/controller_refs.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io {

KINEO_DETAIL_API Result<void> detail::checkController(const AnimatorControllerDef& controller, const std::string& who) {
    return firstControllerFault(controller, who);
}

KINEO_DETAIL_API Result<void> detail::checkClips(const std::vector<SpriteAnimClip>& clips) {
    for (const SpriteAnimClip& clip : clips) {
        if (Result<void> valid = validateClip(clip); !valid) return valid;
    }
    return {};
}

KINEO_DETAIL_API Result<void> detail::checkSameArt(const SpriteAnimClip& clip, const SpriteAnimClip* known) {
    if (known == nullptr || clip.frames.empty()) return {};
    for (const SpriteAnimFrame& frame : clip.frames) {
        if (frame.texture == known->frames.front().texture) return {};
    }
    return Error{"a clip with other art is already called " + shown(clip.name) + "; load this one with a prefix"};
}

KINEO_DETAIL_API Result<void> detail::checkSameClip(const SpriteAnimClip& clip, const SpriteAnimClip* known) {
    if (known == nullptr || *known == clip) return {};
    return Error{"another clip is called " + shown(clip.name) + "; load it with a prefix"};
}

KINEO_DETAIL_API Result<Character> loadCharacter(const std::filesystem::path& path, const LoadOptions& options) {
    const Result<std::string> bytes = detail::readFile(path, options);
    if (!bytes) return bytes.error();
    return parseCharacter(*bytes, path, options);
}

KINEO_DETAIL_API Result<Character> parseCharacter(std::string_view bytes, const std::filesystem::path& path,
                                                  const LoadOptions& options) {
    detail::ClipLoader loader{options};
    const std::string file = loader.files().locate(path);
    AnimatorControllerDef controller;
    Result<ClipSet> set = detail::readCharacter(bytes, file, loader, controller);
    if (!set) return set.error();
    return Character{options.prefix + detail::stemOf(file), std::move(controller), std::move(set->clips),
                     std::move(set->textures), std::move(set->warnings)};
}

} // namespace kineo::io
