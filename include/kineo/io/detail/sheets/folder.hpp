// Folders with one PNG for each frame.
#pragma once

#include <kineo/io/detail/sheets/grid.hpp>
#include <kineo/io/detail/sheets/numbered.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// In "mailbox2/Mailbox20022.png" the last digit of the name runs into the number. The folder tells where it ends.
inline void splitAtFolderName(Sequence& sequence, const Texts& names, const std::string& folderName) {
    if (folderName.empty() || !isDigit(folderName.back()) || sequence.stem.empty()) return;
    Sequence split{names[sequence.members[0].index].substr(0, folderName.size())};
    if (split.stem.size() <= sequence.stem.size()) return;
    for (const NumberedItem& member : sequence.members) {
        const std::string name = stemOf(names[member.index]);
        if (!lowerCase(name).starts_with(lowerCase(folderName))) return;
        split.members.push_back({splitNumber(name.substr(folderName.size())).number, member.index});
        if (!split.members.back().number) return;
    }
    std::ranges::sort(split.members);
    sequence = std::move(split);
}

/// Reads a folder and those below it. Meanwhile `load.file` is the folder or the image that it has reached.
class FolderReader {
public:
    explicit FolderReader(Load& load) : load_{load} {
        const std::string top = load.file;
        if (!load.options.grid.clips.empty()) load.fail("Grid::clips are for one PNG, and this is a folder");
        visit(top, "");
        load.file = top;
        if (load.clips.empty()) load.fail("there is no PNG image in this folder");
    }

private:
    /// `below` is the path to `folder` from the one that was asked for.
    void visit(const std::string& folder, const std::string& below) {
        constexpr std::size_t deepest = 32, mostFolders = 16'384;
        load_.file = folder;
        const std::string canonical = load_.files.canonical(folder);
        if (ancestors_.size() > deepest || ++visited_ > mostFolders)
            load_.fail("it is past the limit of 16,384 folders, 32 deep");
        if (!ancestors_.insert(canonical).second) load_.fail("it links to a folder that holds it, which is a cycle");
        if (load_.error) return;
        Listing listing = load_.take(load_.files.list(folder));
        std::erase_if(listing.files, [](const std::string& name) { return extensionOf(name) != ".png"; });
        addClips(folder, std::string{fileNameOf(folder == "." || fileNameOf(folder) == ".." ? canonical : folder)},
                 below, listing);
        for (const std::string& name : listing.folders)
            visit(childPath(folder, name), below.empty() ? name : childPath(below, name));
        ancestors_.erase(canonical);
    }

    void addClips(const std::string& folder, const std::string& folderName, const std::string& below,
                  const Listing& listing) {
        const Texts& names = listing.files;
        std::vector<Sequence> sequences = clipSequencesOf(load_, names, NameSource::Folder);
        // A still comes after the sequences, so that "walk.png" does not take the name from "walk1.png".
        const auto numbered =
            std::stable_partition(sequences.begin(), sequences.end(),
                                  [](const Sequence& each) { return each.members[0].number.has_value(); }) -
            sequences.begin();
        bool onlyClip = numbered == 1 || (sequences.size() == 1 && listing.folders.empty());
        for (Sequence& sequence : sequences) {
            splitAtFolderName(sequence, names, folderName);
            const std::string& stem = sequence.stem;
            const bool takesFolderName =
                std::exchange(onlyClip, false) || stem.empty() || lowerCase(stem) == lowerCase(folderName);
            load_.addClip(below.empty()     ? (stem.empty() ? folderName : stem)
                          : takesFolderName ? below
                                            : childPath(below, stem));
            if (sequence.members.size() > limits::clipFrames) load_.fail({"clip ", shown(stem), ": ", tooManyFrames});
            const NumberedItem* before = nullptr;
            for (const NumberedItem& member : sequence.members) {
                const AnimClipSheetData sheet =
                    addGridImage(load_, load_.read(load_.file = childPath(folder, names[member.index])));
                addCells(load_, sheet, 0, cellCount(sheet));
                load_.file = folder;
                if (const std::uint64_t step = before ? member.number.value_or(0) - before->number.value_or(0) : 1;
                    step != 1) {
                    const Message pair{shown(names[before->index]), " and ", shown(names[member.index])};
                    load_.warn(step == 0 ? pair + " have the same number"
                                         : "there is a gap in the numbers between " + pair);
                }
                before = &member;
            }
        }
    }

    Load& load_;
    TextSet ancestors_;
    std::size_t visited_ = 0;
};

} // namespace kineo::io::detail
