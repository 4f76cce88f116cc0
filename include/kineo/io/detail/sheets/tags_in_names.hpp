// Reads Aseprite exports that list their frames tag by tag, as `--split-tags` and `--tag` do.
#pragma once

#include <kineo/io/detail/sheets/numbered.hpp>
#include <kineo/io/detail/sheets/tags.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

inline constexpr std::string_view skipsFrames = "; was it exported without its empty frames?";

/// The number of the sprite's frames that a valid tag covers.
inline std::size_t lengthOf(const Tag& tag) {
    return static_cast<std::size_t>(tag.to - tag.from) + 1;
}

inline void warnOfMissingFrames(TaggedFrames& sprite, const Tag& tag, std::size_t present, const std::string& file) {
    if (present == lengthOf(tag)) return;
    sprite.warnings.push_back(remark(file, ("tag " + shown(tag.name) + ": the sheet has " + std::to_string(present) +
                                            " of its " + std::to_string(lengthOf(tag)) + " frames")
                                               .append(skipsFrames)));
}

/// Matches frames to tags by names such as "hero #walk 2.aseprite", or "walk_2" in a format of the artist's own.
class TagsInNames {
public:
    TagsInNames(TaggedFrames& sprite, const std::vector<std::string>& names, const std::string& file)
        : sprite_{sprite}, names_{names}, file_{file} {}

    /// Replaces the tags with one for each run of frames, and gives true. It changes nothing unless every frame names a
    /// tag, and the tags' own ranges contradict those names.
    bool apply() && {
        for (std::size_t index = 0; index < sprite_.tags.size(); ++index) {
            const Tag& tag = sprite_.tags[index];
            const auto [entry, isNew] =
                places_.try_emplace(std::string{withoutTrailingSeparators(tag.name)}, namesakes_.size());
            Namesakes& namesakes = isNew ? namesakes_.emplace_back() : namesakes_[entry->second];
            namesakes.tags.push_back(index);
            namesakes.hasOneFrame = namesakes.hasOneFrame || tag.from == tag.to;
        }
        for (const std::string& name : names_) {
            if (places_.empty() || name.size() > limits::refBytes || !readName(withoutImageExtension(name)))
                return false;
        }
        if (rangesAgree()) return false;
        findRuns();
        if (!runsArePlausible()) return false;
        ClipBudget budget;
        std::vector<Tag> tags;
        for (const Run& run : runs_) {
            const Tag& tag = sprite_.tags[run.tag];
            if (!budget.spend(tag.name.size() + tag.userData.text.size() + tag.userData.properties.size()))
                return false;
        }
        for (const Run& run : runs_) tags.push_back(tagOf(run));
        sprite_.tags = std::move(tags);
        return true;
    }

private:
    /// The tags that share a name.
    struct Namesakes {
        std::vector<std::size_t> tags{};
        bool hasOneFrame = false;                     ///< Such a tag's frame has no number in its name.
        std::size_t current = 0;                      ///< Which of `tags` the last run belonged to.
        std::optional<std::string_view> firstOwner{}; ///< The owner of that tag's first run.
    };

    struct Frame {
        std::string_view owner{}; ///< What comes before the tag: the sprite's title, and perhaps a layer in brackets.
        std::size_t namesakes = 0;
        std::uint64_t number = 0;
    };

    /// The frames [first, end) of the sheet show one tag.
    struct Run {
        std::size_t first = 0, end = 0, tag = 0;
    };

    /// Looks for the longest name of a tag that ends the frame's name, or that ends what comes before its number.
    bool readName(std::string_view name) {
        for (const NumberedName& split : {NumberedName{withoutTrailingSeparators(name)}, splitNumber(name)}) {
            for (std::size_t start = 0; start < split.stem.size(); ++start) {
                if (start > 0 && std::string_view{"# _./\\-:"}.find(split.stem[start - 1]) == std::string_view::npos)
                    continue;
                const auto entry = places_.find(std::string{split.stem.substr(start)});
                if (entry == places_.end() || !(split.number || namesakes_[entry->second].hasOneFrame)) continue;
                frames_.push_back({split.stem.substr(0, start), entry->second, split.number.value_or(0)});
                return true;
            }
        }
        return false;
    }

    /// Whether every tag is in range, and every frame lies in the tag that it names. Aseprite sorts tags by their
    /// start.
    bool rangesAgree() const {
        for (const Tag& tag : sprite_.tags) {
            if (static_cast<std::size_t>(tag.to) >= frames_.size()) return false;
        }
        for (std::size_t index = 0; index < frames_.size(); ++index) {
            const std::vector<std::size_t>& tags = namesakes_[frames_[index].namesakes].tags;
            const auto later = std::partition_point(tags.begin(), tags.end(), [&](std::size_t tag) {
                return static_cast<std::size_t>(sprite_.tags[tag].from) <= index;
            });
            if (later == tags.begin() || static_cast<std::size_t>(sprite_.tags[later[-1]].to) < index) return false;
        }
        return true;
    }

    void findRuns() {
        for (std::size_t index = 0; index < frames_.size(); ++index) {
            const Frame &frame = frames_[index], &before = frames_[index > 0 ? index - 1 : 0];
            if (frame.namesakes != before.namesakes || frame.owner != before.owner || frame.number <= before.number)
                runs_.push_back({index, index, nextTag(namesakes_[frame.namesakes], frame.owner)});
            ++runs_.back().end;
        }
    }

    /// A run of another layer of the same sprite shows the same tag again. Any other shows the next tag of that name.
    static std::size_t nextTag(Namesakes& namesakes, std::string_view owner) {
        const auto titleOf = [](std::string_view text) { return text.substr(0, text.find(" (")); };
        const std::optional<std::string_view> first = namesakes.firstOwner;
        if (!first || *first == owner || titleOf(*first) != titleOf(owner)) {
            if (first && namesakes.current + 1 < namesakes.tags.size()) ++namesakes.current;
            namesakes.firstOwner = owner;
        }
        return namesakes.tags[namesakes.current];
    }

    /// A sprite may merely be called as one of its tags is. So a lone run counts only with Aseprite's "#" before its
    /// tag, or with just the tag's length.
    bool runsArePlausible() const {
        for (const Run& run : runs_) {
            if (run.end - run.first > lengthOf(sprite_.tags[run.tag])) return false;
        }
        return runs_.size() > 1 || frames_[0].owner.ends_with('#') ||
               frames_.size() == lengthOf(sprite_.tags[runs_[0].tag]);
    }

    /// Also notes the sprite's own numbers of the run's frames. If some are missing, the names tell which: they count
    /// from the tag's start, or else from the sprite's.
    Tag tagOf(const Run& run) {
        Tag tag = sprite_.tags[run.tag];
        const auto from = static_cast<std::uint64_t>(tag.from);
        const bool whole = run.end - run.first == lengthOf(tag), relative = frames_[run.end - 1].number < lengthOf(tag);
        for (std::size_t index = run.first; index < run.end; ++index)
            sprite_.frameNumbers.push_back(whole ? from + index - run.first
                                                 : frames_[index].number + (relative ? from : 0));
        warnOfMissingFrames(sprite_, tag, run.end - run.first, file_);
        tag.from = static_cast<int>(run.first);
        tag.to = static_cast<int>(run.end) - 1;
        return tag;
    }

    TaggedFrames& sprite_;
    const std::vector<std::string>& names_;
    const std::string& file_;
    std::map<std::string, std::size_t> places_; ///< In `namesakes_`, by the name.
    std::vector<Namesakes> namesakes_;
    std::vector<Frame> frames_;
    std::vector<Run> runs_;
};

} // namespace kineo::io::detail
