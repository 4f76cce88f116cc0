// The JSON of TexturePacker, free-tex-packer, Pixi and Phaser.
#pragma once

#include <kineo/io/detail/sheets/packed_sheet.hpp>
#include <kineo/io/detail/sheets/sheet_page.hpp>

#include <cstddef>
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
        if (animations_.empty() || sheet_.frames.empty()) return clipsByName(std::move(sheet_), file_, options_);
        if (const Result<void> made = clipsOfAnimations(); !made) return made.error();
        return finishClips(std::move(sheet_.set), file_, options_);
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
            std::string path = files_.join(folderOf(root.file()), written);
            path = files_.find(path).value_or(path);
            if (linked_.insert(path).second) packs_.push_back(std::move(path));
            if (packs_.size() > mostPages) return link.fail(tooManyPages);
        }
    }

    Result<void> readLinkedPack(const std::string& path) {
        if (!files_.isFile(path)) {
            sheet_.set.warnings.push_back(remark(file_, "the related pack " + shown(path) + " is missing"));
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
        const TextureSource texture = readSheetImage(page, files_, sheet_.set.warnings, onlyPage);
        if (!budget_.spend(frames.size() * (frameWeight + texture.name.size()))) frames.fail(tooMuchData);
        if (frames.failed()) return;
        if (textures_.insert(texture.name).second) sheet_.set.textures.push_back(texture);
        for (const Json& entry : frameEntries(frames)) {
            const Json area = entry["frame"].required();
            const IntRect rect = roundedRect(readPixels(area["x"]), readPixels(area["y"]), readPixels(area["w"]),
                                             readPixels(area["h"]), entry["rotated"].booleanOr(false));
            sheet_.names.push_back(frameName(frames, entry));
            SpriteAnimFrame& frame = sheet_.frames.emplace_back(readSheetFrame(entry, rect, texture.name, options_));
            frame.blank = rect.empty();
            if (const Json pivot = entry["anchor"] ? entry["anchor"] : entry["pivot"]) frame.pivot = readVec2(pivot);
        }
    }

    Result<void> clipsOfAnimations() {
        std::map<std::string, std::size_t> byName;
        for (std::size_t index = 0; index < sheet_.names.size(); ++index) byName[sheet_.names[index]] = index;
        for (const Animation& animation : animations_) {
            for (std::size_t step = 0; step < animation.frames.size(); ++step) {
                const auto entry = byName.find(animation.frames[step]);
                if (entry == byName.end()) return unknownFrame(animation, step);
                if (!budget_.spend(weightOf(sheet_.frames[entry->second]))) return fault(file_, tooMuchData);
            }
        }
        for (const Animation& animation : animations_) {
            SpriteAnimClip& clip = sheet_.set.clips.emplace_back();
            clip.name = animation.name.empty() ? stemOf(file_) : animation.name;
            for (const std::string& name : animation.frames) clip.frames.push_back(sheet_.frames[byName[name]]);
        }
        return {};
    }

    Error unknownFrame(const Animation& animation, std::size_t step) const {
        return fault(animation.file, "animations." + shortened(animation.name, 80) + '[' + std::to_string(step) +
                                         "]: there is no frame " + shown(animation.frames[step]) +
                                         (missingPack_.empty() ? "" : "; " + shown(missingPack_) + " is missing"));
    }

    const Files& files_;
    const LoadOptions& options_;
    std::string file_;
    std::vector<std::string> packs_;
    std::set<std::string> linked_, textures_;
    std::string missingPack_;
    std::vector<Animation> animations_;
    std::map<std::string, std::size_t> firstAnimations_;
    std::size_t pages_ = 0;
    ClipBudget budget_;
    PackedSheet sheet_;
};

} // namespace kineo::io::detail
