// The clips that refs name: "walk.esanim", "@uuid:...", "hero.json#walk", "frames/#walk", or one that code registers.
#pragma once

#include <kineo/io/detail/sheets/clip_loader.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

struct ClipRef {
    std::string source{};
    std::string clip{}; ///< If it is empty, the source's only clip is meant.
};

/// Gives nothing for a name that no file stands behind. Both a path and a clip's name may hold a `#`.
inline std::optional<ClipRef> splitClipRef(const std::string& ref) {
    const auto namesFile = [](const std::string& text) {
        return uuidOf(text) || isDataFile(text) || extensionOf(text) == ".png" || text.ends_with('/') ||
               text.ends_with('\\');
    };
    for (std::size_t mark = ref.find('#'); mark <= limits::refBytes; mark = ref.find('#', mark + 1)) {
        if (namesFile(ref.substr(0, mark))) return ClipRef{ref.substr(0, mark), ref.substr(mark + 1)};
    }
    return namesFile(ref) ? std::optional{ClipRef{ref}} : std::nullopt;
}

/// Gathers into one set the clips that the file `from` refers to. Each file is read once, however many refs lead to it.
class ClipGatherer {
public:
    ClipGatherer(ClipLoader& loader, std::string from) : loader_{loader}, from_{std::move(from)} {}

    /// The clip is named as the ref, after the prefix. The error does not name `from`.
    Result<void> add(const std::string& ref) {
        const std::optional<ClipRef> parts = splitClipRef(ref);
        if (!parts || !refs_.insert(ref).second) return {};
        const Result<std::string> path = loader_.refs().resolve(parts->source, from_);
        if (!path) return path.error();
        if (*path == from_) return Error{shown(ref) + " is this file, which is a reference cycle"};
        if (!sources_.contains(*path)) {
            if (Result<void> loaded = load(*path); !loaded) return loaded;
        }
        Source& source = sources_[*path];
        const std::string& prefix = loader_.options().prefix;
        const auto clip = parts->clip.empty() && source.clips.size() == 1 ? source.clips.begin()
                                                                          : source.clips.find(prefix + parts->clip);
        if (clip == source.clips.end()) return fault(*path, noSuchClip(source, *parts));
        if (!budget_.spend(weightOf(clip->second))) return Error{std::string{tooMuchData}};
        set_.clips.emplace_back(clip->second).name = prefix + ref;
        for (const SpriteAnimFrame& frame : clip->second.frames) {
            auto texture = source.textures.extract(frame.texture);
            if (texture && textures_.insert(frame.texture).second) set_.textures.push_back(std::move(texture.mapped()));
        }
        return {};
    }

    Result<ClipSet> finish() && {
        if (const Result<void> fit = checkTextures(set_.textures, from_); !fit) return fit.error();
        return std::move(set_);
    }

private:
    struct Source {
        std::map<std::string, SpriteAnimClip> clips;
        std::map<std::string, TextureSource> textures; ///< Those that no clip has needed yet.
    };

    Result<void> load(const std::string& path) {
        Result<ClipSet> set = loader_.load(path);
        if (!set) return set.error();
        Source& source = sources_[path];
        for (SpriteAnimClip& clip : set->clips) {
            if (!sourceBudget_.spend(weightOf(clip))) return Error{std::string{tooMuchData}};
            source.clips[std::string{clip.name}] = std::move(clip);
        }
        for (TextureSource& texture : set->textures) {
            sourcePixels_ += texture.pixels.size();
            source.textures[std::string{texture.name}] = std::move(texture);
        }
        set_.warnings.insert(set_.warnings.end(), set->warnings.begin(), set->warnings.end());
        if (sourcePixels_ > limits::pixelBytes) return Error{std::string{tooManyPixels}};
        return {};
    }

    std::string noSuchClip(const Source& source, const ClipRef& ref) const {
        if (source.clips.empty()) return "it holds no clips";
        std::vector<std::string> known;
        for (const auto& entry : source.clips) known.push_back(entry.first.substr(loader_.options().prefix.size()));
        if (ref.clip.empty()) return "it holds several clips; name one, as in " + shown(ref.source + '#' + known[0]);
        return kineo::detail::unknownName("clip", ref.clip, std::move(known));
    }

    ClipLoader& loader_;
    std::string from_;
    std::map<std::string, Source> sources_;
    std::set<std::string> refs_, textures_;
    ClipBudget budget_, sourceBudget_;
    std::uint64_t sourcePixels_ = 0;
    ClipSet set_;
};

} // namespace kineo::io::detail
