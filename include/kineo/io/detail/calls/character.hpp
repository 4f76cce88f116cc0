#pragma once

#include <kineo/io/character.hpp>
#include <kineo/io/detail/refs/controller_refs.hpp>

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io {

KINEO_DETAIL_API Result<void> detail::checkReplacement(const SpriteAnimClip& clip, const SpriteAnimClip* known,
                                                       bool ofCharacter) {
    if (!known || *known == clip) return {};
    if (ofCharacter) return Error{"another clip is called " + shown(clip.name) + "; load it with a prefix"};
    if (clip.frames.empty() ||
        std::ranges::count(clip.frames, known->frames[0].texture, &SpriteAnimFrame::texture) != 0)
        return {};
    return Error{"a clip with other art is already called " + shown(clip.name) + "; load this one with a prefix"};
}

KINEO_DETAIL_API Result<Character> loadCharacter(const std::filesystem::path& path, const LoadOptions& options) {
    const Result<std::string> bytes = detail::readFile(path, options);
    return bytes ? parseCharacter(*bytes, path, options) : bytes.error();
}

KINEO_DETAIL_API Result<Character> parseCharacter(std::string_view bytes, const std::filesystem::path& path,
                                                  const LoadOptions& options) {
    detail::ClipGatherer load{path, options};
    AnimatorControllerDef controller = detail::readController(load, bytes);
    auto [clips, textures, warnings] = load.take(load.found());
    return load.outcome(Character{options.prefix + detail::stemOf(load.file), std::move(controller), std::move(clips),
                                  std::move(textures), std::move(warnings)});
}

} // namespace kineo::io
