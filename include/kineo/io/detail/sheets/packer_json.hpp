// The JSON of TexturePacker, free-tex-packer, Pixi and Phaser.
#pragma once

#include <kineo/io/detail/sheets/packed_sheet.hpp>
#include <kineo/io/detail/sheets/sheet_page.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// Gathers the pages of one atlas, which may lie in several files, and then makes its clips.
class PackerReader {
public:
    PackerReader(Load& load, Json root) : load_{load} {
        readPack(root);
        for (std::size_t next = 1; next < packs_.size() && !load.error; ++next) {
            if (load.files.isFile(packs_[next])) {
                readLinkedJson(load, packs_[next], {}, [this](Json pack) { readPack(pack); });
                if (load.error) load.error = fault(load.file, "related pack " + load.error->message);
            } else {
                load.warn({"the related pack ", shown(packs_[next]), " is missing"});
            }
        }
        animations_.empty() || sheet_.frames.empty() ? sheet_.addClips() : addAnimations();
    }

private:
    struct Animation {
        std::string name;
        Texts frames;
    };

    void readPack(Json root) {
        root.allowQuotedNumbers(); // some packers write them, and JavaScript takes them
        if (root["frames"] || !root["textures"]) readPage(root["frames"], root["meta"], true);
        for (const Json& page : root["textures"].items()) readPage(page["frames"], page, root["textures"].size() == 1);
        for (const Json& animation : root["animations"].members()) {
            if (animation.required().size() > limits::clipFrames) animation.fail(tooManyFrames);
            Animation read{std::string{animation.key()}, animation.list(&Json::text)};
            // Pages may each carry the same list.
            const auto [first, isNew] = firstAnimations_.try_emplace(read.name, animations_.size());
            if (isNew || animations_[first->second].frames != read.frames) animations_.push_back(std::move(read));
        }
        // Pages link to one another both ways, so one that is known already is no fault.
        for (const Json& link : root["meta"]["related_multi_packs"].items()) {
            if (const char* what = refFault(link.text())) return link.fail(what);
            std::string path = load_.files.join(folderOf(load_.file), link.text());
            path = load_.files.find(path).value_or(path);
            if (std::ranges::count(packs_, path) == 0) packs_.push_back(path);
            if (packs_.size() > mostPages) return link.fail(tooManyPages);
        }
    }

    void readPage(Json frames, Json page, bool onlyPage) {
        if (++pages_ > mostPages) page.fail(tooManyPages);
        if (load_.error) return;
        const std::string texture =
            readSheetImage(load_, page["image"], page["size"]["w"], page["size"]["h"], onlyPage).name;
        for (const Json& entry : frameEntries(frames)) {
            if (load_.error) return;
            const Json area = entry["frame"].required();
            const IntRect rect = roundedRect(readPixels(area["x"]), readPixels(area["y"]), readPixels(area["w"]),
                                             readPixels(area["h"]), entry["rotated"].booleanOr(false));
            SpriteAnimFrame frame = readSheetFrame(load_, entry, rect, texture);
            if (const Json pivot = entry["anchor"].orElse(entry["pivot"])) frame.pivot = readVec2(pivot);
            sheet_.add(frameName(frames, entry), std::move(frame));
        }
    }

    void addAnimations() {
        std::map<std::string_view, const SpriteAnimFrame*> byName;
        for (std::size_t index = 0; index < sheet_.names.size(); ++index)
            byName[sheet_.names[index]] = &sheet_.frames[index];
        for (const auto& [name, frames] : animations_) {
            load_.addClip(name);
            for (std::size_t step = 0; step < frames.size() && !load_.error; ++step) {
                const SpriteAnimFrame* frame = byName[frames[step]];
                if (frame)
                    load_.addFrame(*frame);
                else
                    load_.warn(
                        {"clip ", shown(name), ": there is no frame ", shown(frames[step]), ", so it is left out"});
            }
            load_.dropIfEmpty();
        }
        if (load_.clips.empty()) load_.fail("none of its animations has a frame that is there");
    }

    Load& load_;
    PackedSheet sheet_{load_};
    Texts packs_{load_.file};
    std::vector<Animation> animations_;
    Places firstAnimations_;
    std::size_t pages_ = 0;
};

} // namespace kineo::io::detail
