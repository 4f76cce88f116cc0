// Folders with one PNG for each frame.
#pragma once

#include <kineo/io/detail/sheets/grid.hpp>
#include <kineo/io/detail/sheets/images.hpp>
#include <kineo/io/detail/sheets/numbered.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// In "mailbox2/Mailbox20022.png" the last digit of the name runs into the number. The folder tells where it ends.
inline void splitAtFolderName(Sequence& sequence, const std::vector<std::string>& names,
                              const std::string& folderName) {
    if (folderName.empty() || !isDigit(folderName.back()) || sequence.stem.empty()) return;
    Sequence split{names[sequence.members[0].index].substr(0, folderName.size())};
    if (split.stem.size() <= sequence.stem.size()) return;
    for (const NumberedItem& member : sequence.members) {
        const std::string name = stemOf(names[member.index]);
        if (!lowerCase(name).starts_with(lowerCase(folderName))) return;
        const NumberedName rest = splitNumber(std::string_view{name}.substr(folderName.size()));
        if (!rest.number) return;
        split.members.push_back({rest.number, member.index});
    }
    std::sort(split.members.begin(), split.members.end());
    sequence = std::move(split);
}

/// Reads a folder and those below it.
class FolderReader {
public:
    FolderReader(const Files& files, const LoadOptions& options) : files_{files}, options_{options} {}

    Result<ClipSet> read(const std::string& folder) && {
        if (!options_.grid.clips.empty()) return fault(folder, "Grid::clips are for one PNG, and this is a folder");
        if (const Result<void> visited = visit(folder, ""); !visited) return visited.error();
        if (set_.clips.empty()) return fault(folder, "there is no PNG image in this folder");
        return finishClips(std::move(set_), folder, options_);
    }

private:
    /// `below` is the path to `folder` from the one that was asked for.
    Result<void> visit(const std::string& folder, const std::string& below) {
        constexpr std::size_t deepest = 32, mostFolders = 16'384;
        std::string canonical = files_.canonical(folder);
        if (std::find(ancestors_.begin(), ancestors_.end(), canonical) != ancestors_.end())
            return fault(folder, "it links to a folder that holds it, which is a cycle");
        if (ancestors_.size() > deepest || ++visited_ > mostFolders)
            return fault(folder, "it is past the limit of 16,384 folders, 32 deep");
        Result<Listing> listing = files_.list(folder);
        if (!listing) return listing.error();

        std::erase_if(listing->files, [](const std::string& name) { return extensionOf(name) != ".png"; });
        const bool unnamed = folder == "." || fileNameOf(folder) == "..";
        const std::string folderName{fileNameOf(unnamed ? canonical : folder)};
        if (Result<void> added = addClips(folder, folderName, below, *listing); !added) return added;

        ancestors_.push_back(std::move(canonical));
        for (const std::string& name : listing->folders) {
            const std::string way = below.empty() ? name : childPath(below, name);
            if (Result<void> visited = visit(childPath(folder, name), way); !visited) return visited;
        }
        ancestors_.pop_back();
        return {};
    }

    Result<void> addClips(const std::string& folder, const std::string& folderName, const std::string& below,
                          const Listing& listing) {
        const std::vector<std::string>& names = listing.files;
        std::vector<Sequence> sequences, stills;
        for (Sequence& each : clipSequencesOf(names, NameSource::Folder, folder, options_, set_.warnings))
            (each.members[0].number ? sequences : stills).push_back(std::move(each));
        const bool oneClip =
            sequences.size() == 1 || (sequences.empty() && stills.size() == 1 && listing.folders.empty());
        // A still comes after the sequences, so that "walk.png" does not take the name from "walk1.png".
        for (Sequence& still : stills) sequences.push_back(std::move(still));
        for (Sequence& sequence : sequences) {
            splitAtFolderName(sequence, names, folderName);
            const bool takesFolderName = sequence.stem.empty() || (oneClip && &sequence == sequences.data()) ||
                                         lowerCase(sequence.stem) == lowerCase(folderName);
            SpriteAnimClip clip{.name = below.empty()     ? (sequence.stem.empty() ? folderName : sequence.stem)
                                        : takesFolderName ? below
                                                          : childPath(below, sequence.stem)};
            if (sequence.members.size() > limits::clipFrames)
                return fault(childPath(folder, sequence.stem), tooManyFrames);
            for (const NumberedItem& member : sequence.members) {
                if (Result<void> added = addImage(clip, childPath(folder, names[member.index])); !added) return added;
            }
            warnOfNumbers(sequence, names, folder);
            set_.clips.push_back(std::move(clip));
        }
        return {};
    }

    Result<void> addImage(SpriteAnimClip& clip, const std::string& path) {
        const Result<std::string> bytes = files_.read(path);
        if (!bytes) return bytes.error();
        Result<TextureSource> texture = pngTexture(*bytes, path);
        if (!texture) return texture.error();
        const Result<AnimClipSheetData> sheet = fitGrid(options_.grid, *texture, set_.warnings);
        if (!sheet) return sheet.error();
        set_.textures.push_back(std::move(*texture));
        const Result<void> added = addCells(clip, *sheet, 0, cellCount(*sheet), options_.fps, budget_);
        return added ? added : fault(path, added.error().message);
    }

    void warnOfNumbers(const Sequence& sequence, const std::vector<std::string>& names, const std::string& folder) {
        for (std::size_t at = 1; at < sequence.members.size(); ++at) {
            const NumberedItem &before = sequence.members[at - 1], &member = sequence.members[at];
            const std::uint64_t step = member.number.value_or(0) - before.number.value_or(0);
            if (step == 1) continue;
            const std::string pair = shown(names[before.index]) + " and " + shown(names[member.index]);
            set_.warnings.push_back(remark(folder, step == 0 ? pair + " have the same number"
                                                             : "there is a gap in the numbers between " + pair));
        }
    }

    const Files& files_;
    const LoadOptions& options_;
    ClipSet set_;
    std::vector<std::string> ancestors_;
    std::size_t visited_ = 0;
    ClipBudget budget_;
};

} // namespace kineo::io::detail
