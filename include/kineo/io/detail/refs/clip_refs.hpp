// The clips that refs name: "walk.esanim", "@uuid:...", "hero.json#walk", "frames/#walk", or one that code registers.
#pragma once

#include <kineo/io/detail/sheets/clip_loader.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

namespace kineo::io::detail {

/// Where the path of a file ends in a ref. None for a name that no file stands behind. Both a path and a clip's name
/// may hold a `#`.
inline std::optional<std::size_t> endOfSource(const std::string& ref) {
    const auto namesFile = [](const std::string& text) {
        return uuidOf(text) || isDataFile(text) || extensionOf(text) == ".png" || text.ends_with('/') ||
               text.ends_with('\\');
    };
    for (std::size_t mark = ref.find('#'); mark <= limits::refBytes; mark = ref.find('#', mark + 1)) {
        if (namesFile(ref.substr(0, mark))) return mark;
    }
    return namesFile(ref) ? std::optional{ref.size()} : std::nullopt;
}

/// The load of a file that refers to clips. Each of their files is read once, however many refs lead to it.
class ClipGatherer : public Load {
public:
    ClipGatherer(const fs::path& path, const LoadOptions& given, MetaScans* earlierScans = nullptr)
        : Load{path, given}, refs{given, earlierScans} {}

    RefFinder refs;

    /// Adds the clip with its textures. It is named as the ref, after the prefix. A ref with no name after its path
    /// means the file's only clip.
    void add(const std::string& ref) {
        const auto end = endOfSource(ref);
        if (!end || error || added_.contains(ref)) return;
        const std::string path = refs.resolve(ref.substr(0, *end), *this),
                          name = ref.substr(*end + (*end < ref.size()));
        if (!error && !sources_.contains(path)) addSource(path);
        if (error) return;
        const Source& source = sources_[path];
        const auto clip = name.empty() && source.size() == 1 ? source.begin() : source.find(name);
        if (clip == source.end()) {
            return fail({path, ": ",
                         source.empty() ? "it holds no clips"
                         : name.empty() ? "it holds several clips; name one, as in " +
                                              shown(ref.substr(0, *end) + '#' + source.begin()->first)
                                        : unknownName("clip", name, namesOf(source))});
        }
        if (!spend(weightOf(clip->second))) return;
        added_.insert(ref);
        clips.emplace_back(clip->second).name = options.prefix + ref;
        for (const SpriteAnimFrame& frame : clip->second.frames) {
            auto texture = unused_.extract(frame.texture);
            if (texture && texturePlaces.try_emplace(frame.texture, textures.size()).second)
                textures.push_back(std::move(texture.mapped()));
        }
    }

private:
    /// The clips of one file, by their names without the prefix.
    using Source = std::map<std::string, SpriteAnimClip>;

    void addSource(const std::string& path) {
        ClipSet set = take(readClips(nativePath(path), refs));
        if (error) return;
        Source& source = sources_[path];
        for (SpriteAnimClip& clip : set.clips)
            foresee(sourceWeight_ += weightOf(source[clip.name.substr(options.prefix.size())] = clip));
        for (TextureSource& texture : set.textures) {
            checkPixels(sourcePixels_ += texture.pixels.size());
            unused_.try_emplace(std::string{texture.name}, std::move(texture));
        }
        warnings.insert(warnings.end(), set.warnings.begin(), set.warnings.end());
    }

    std::map<std::string, Source> sources_;
    std::map<std::string, TextureSource> unused_; ///< The textures that no clip has needed yet.
    TextSet added_;
    std::uint64_t sourceWeight_ = 0, sourcePixels_ = 0;
};

} // namespace kineo::io::detail
