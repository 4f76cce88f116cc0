// The JSON of TexturePacker, free-tex-packer, Pixi and Phaser.
#pragma once

#include <kineo/io/detail/numbered.hpp>
#include <kineo/io/detail/sheet_page.hpp>

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// Gathers the pages of one atlas, which may lie in several files, and then makes its clips.
class PackerReader {
public:
    PackerReader(const Files& files, const LoadOptions& options, const std::string& file)
        : files_{files}, options_{options}, file_{file}, packs_{file}, linked_{file} {}

    Result<ClipSet> read(Json root) && {
        readPack(root);
        for (std::size_t next = 1; next < packs_.size() && !root.failed(); ++next) {
            if (const Result<void> added = readLinkedPack(std::string{packs_[next]}); !added) return added.error();
        }
        if (root.failed()) return Error{};
        if (frames_.empty()) return fault(file_, "it has no frames");
        if (const Result<void> made = animations_.empty() ? clipsByName() : clipsOfAnimations(); !made)
            return made.error();
        return finishClips(std::move(set_), file_, options_);
    }

private:
    struct Animation {
        std::string file, name;
        std::vector<std::string> frames;
    };

    void readPack(Json root) {
        if (root["frames"] || !root["textures"]) readPage(root["frames"], root["meta"], true);
        for (const Json& page : root["textures"].items()) readPage(page["frames"], page, root["textures"].size() == 1);

        for (const Json& animation : root["animations"].members()) {
            if (animation.required().size() > limits::clipFrames) animation.fail(tooManyFrames);
            Animation read{root.file(), std::string{animation.key()},
                           animation.list([](Json name) { return name.text(); })};
            // Pages may each carry the same list.
            const auto [first, isNew] = firstAnimations_.try_emplace(read.name, animations_.size());
            if (isNew || animations_[first->second].frames != read.frames) animations_.push_back(std::move(read));
        }
        // Pages link to one another both ways, so one that is known already is no fault.
        for (const Json& link : root["meta"]["related_multi_packs"].items()) {
            const std::string written = link.text();
            if (const char* what = refFault(written)) return link.fail(what);
            std::string path = joinPath(folderOf(root.file()), written);
            path = files_.find(path).value_or(path);
            if (linked_.insert(path).second) packs_.push_back(std::move(path));
            if (packs_.size() > mostPages) return link.fail(tooManyPages);
        }
    }

    Result<void> readLinkedPack(const std::string& path) {
        if (!files_.isFile(path)) {
            set_.warnings.push_back(remark(file_, "the related pack " + shown(path) + " is missing"));
            missingPack_ = path;
            return {};
        }
        const Result<std::string> bytes = files_.read(path);
        if (!bytes) return fault(file_, "related pack " + bytes.error().message);
        const Result<bool> read = readJson(*bytes, path, [&](Json root) {
            readPack(root);
            return true;
        });
        if (!read) return fault(file_, "related pack " + read.error().message);
        return {};
    }

    void readPage(Json frames, Json page, bool onlyPage) {
        if (++pages_ > mostPages) page.fail(tooManyPages);
        const TextureSource texture = readSheetImage(page, files_, set_.warnings, onlyPage);
        if (!spend(frames.size() * (frameWeight + texture.name.size()))) frames.fail(tooMuchData);
        if (frames.failed()) return;
        if (textures_.insert(texture.name).second) set_.textures.push_back(texture);
        for (const Json& entry : frameEntries(frames)) {
            names_.push_back(frameName(frames, entry));
            SpriteAnimFrame& frame = frames_.emplace_back(readSheetFrame(entry, texture.name, options_));
            if (const Json pivot = entry["anchor"] ? entry["anchor"] : entry["pivot"]) frame.pivot = readVec2(pivot);
        }
    }

    Result<void> clipsByName() {
        for (const Sequence& sequence :
             sequencesOf(names_, [](const NumberedName& name) { return std::string{name.stem}; })) {
            SpriteAnimClip clip{.name = sequence.stem.empty() ? stemOf(file_) : sequence.stem};
            if (sequence.members.size() > limits::clipFrames)
                return fault(file_, ("clip " + shown(clip.name) + ": ").append(tooManyFrames));
            for (const Sequence::Member& member : sequence.members)
                clip.frames.push_back(std::move(frames_[member.index]));
            set_.clips.push_back(std::move(clip));
        }
        return {};
    }

    Result<void> clipsOfAnimations() {
        std::map<std::string_view, const SpriteAnimFrame*> byName;
        for (std::size_t index = 0; index < frames_.size(); ++index) byName[names_[index]] = &frames_[index];
        for (const Animation& animation : animations_) {
            for (std::size_t step = 0; step < animation.frames.size(); ++step) {
                const auto entry = byName.find(animation.frames[step]);
                if (entry == byName.end()) return unknownFrame(animation, step);
                if (!spend(weightOf(*entry->second))) return fault(file_, tooMuchData);
            }
        }
        for (const Animation& animation : animations_) {
            SpriteAnimClip& clip = set_.clips.emplace_back();
            clip.name = animation.name.empty() ? stemOf(file_) : animation.name;
            for (const std::string& name : animation.frames) clip.frames.push_back(*byName[name]);
        }
        return {};
    }

    Error unknownFrame(const Animation& animation, std::size_t step) const {
        return fault(animation.file, "animations." + shortened(animation.name, 80) + '[' + std::to_string(step) +
                                         "]: there is no frame " + shown(animation.frames[step]) +
                                         (missingPack_.empty() ? "" : "; " + shown(missingPack_) + " is missing"));
    }

    bool spend(std::uint64_t weight) { return (weight_ += weight) <= limits::clipBytes; }

    static constexpr std::size_t mostPages = 1024;
    static constexpr std::string_view tooManyPages = "the atlas has more than the limit of 1,024 pages";

    const Files& files_;
    const LoadOptions& options_;
    std::string file_;
    std::vector<std::string> packs_;
    std::set<std::string> linked_, textures_;
    std::string missingPack_;
    std::vector<std::string> names_; ///< Of `frames_`.
    std::vector<SpriteAnimFrame> frames_;
    std::vector<Animation> animations_;
    std::map<std::string, std::size_t> firstAnimations_;
    std::size_t pages_ = 0;
    std::uint64_t weight_ = 0;
    ClipSet set_;
};

} // namespace kineo::io::detail
