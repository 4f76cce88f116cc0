// Reads Aseprite exports that list their frames tag by tag, as `--split-tags` and `--tag` do.
#pragma once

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

inline void warnOfMissingFrames(Load& load, const Tag& tag, std::size_t present) {
    if (present != tag.length())
        load.warn(
            {"tag ", shown(tag.name), ": the sheet has ", present, " of its ", tag.length(), " frames", skipsFrames});
}

/// Matches frames to tags by names such as "hero #walk 2.aseprite", or "walk_2" in a format of the artist's own.
class TagsInNames {
public:
    explicit TagsInNames(TaggedFrames& sprite) : sprite_{sprite} {}

    /// Replaces the tags with one for each run of frames, and gives true. It changes nothing unless every frame names a
    /// tag, and the tags' own ranges contradict those names.
    bool apply(const Texts& names) && {
        for (const Tag& tag : sprite_.tags) {
            Namesakes& namesakes = namesakes_[withoutTrailingSeparators(tag.name)];
            namesakes.tags.push_back(&tag);
            namesakes.hasOneFrame |= tag.from == tag.to;
        }
        for (const std::string& name : names) {
            if (namesakes_.empty() || name.size() > limits::refBytes || !readName(withoutImageExtension(name)))
                return false;
        }
        if (rangesAgree()) return false;
        findRuns();
        if (!runsArePlausible()) return false;
        std::vector<Tag> tags;
        for (const Run& run : runs_) {
            if (sprite_.load.spend(run.tag->name.size() + weightOf(run.tag->userData.event({}))))
                tags.push_back(tagOf(run));
        }
        sprite_.tags = std::move(tags);
        return true;
    }

private:
    /// The tags that share a name.
    struct Namesakes {
        std::vector<const Tag*> tags{};
        bool hasOneFrame = false;                     ///< Such a tag's frame has no number in its name.
        std::size_t current = 0;                      ///< Which of `tags` the last run belonged to.
        std::optional<std::string_view> firstOwner{}; ///< The owner of that tag's first run.
    };

    struct Frame {
        std::string_view owner{}; ///< What comes before the tag: the sprite's title, and perhaps a layer in brackets.
        Namesakes* namesakes = nullptr;
        std::uint64_t number = 0;
    };

    /// The frames [first, end) of the sheet show one tag.
    struct Run {
        std::size_t first = 0, end = 0;
        const Tag* tag = nullptr;
    };

    /// Looks for the longest name of a tag that ends the frame's name, or that ends what comes before its number.
    bool readName(std::string_view name) {
        for (const NumberedName& split : {NumberedName{withoutTrailingSeparators(name)}, splitNumber(name)}) {
            for (std::size_t start = 0; start < split.stem.size(); ++start) {
                if (start > 0 && std::string_view{"# _./\\-:"}.find(split.stem[start - 1]) == std::string_view::npos)
                    continue;
                const auto entry = namesakes_.find(split.stem.substr(start));
                if (entry == namesakes_.end() || !(split.number || entry->second.hasOneFrame)) continue;
                frames_.push_back({split.stem.substr(0, start), &entry->second, split.number.value_or(0)});
                return true;
            }
        }
        return false;
    }

    /// Whether every tag is in range, and every frame lies in the tag that it names. Aseprite sorts tags by their
    /// start.
    bool rangesAgree() const {
        for (const Tag& tag : sprite_.tags) {
            if (tag.to >= std::ssize(frames_)) return false;
        }
        int index = 0;
        for (const Frame& frame : frames_) {
            const std::vector<const Tag*>& tags = frame.namesakes->tags;
            const auto later = std::ranges::upper_bound(tags, index, {}, &Tag::from);
            if (later == tags.begin() || later[-1]->to < index++) return false;
        }
        return true;
    }

    void findRuns() {
        for (std::size_t index = 0; index < frames_.size(); ++index) {
            const Frame &frame = frames_[index], &before = frames_[index > 0 ? index - 1 : 0];
            if (frame.namesakes != before.namesakes || frame.owner != before.owner || frame.number <= before.number)
                runs_.push_back({index, index, nextTag(*frame.namesakes, frame.owner)});
            ++runs_.back().end;
        }
    }

    /// A run of another layer of the same sprite shows the same tag again. Any other shows the next tag of that name.
    static const Tag* nextTag(Namesakes& namesakes, std::string_view owner) {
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
            if (run.end - run.first > run.tag->length()) return false;
        }
        return runs_.size() > 1 || frames_[0].owner.ends_with('#') || frames_.size() == runs_[0].tag->length();
    }

    /// Also notes the sprite's own numbers of the run's frames. If some are missing, the names tell which: they count
    /// from the tag's start, or else from the sprite's.
    Tag tagOf(const Run& run) {
        Tag tag = *run.tag;
        const auto from = static_cast<std::uint64_t>(tag.from);
        const bool whole = run.end - run.first == tag.length(), relative = frames_[run.end - 1].number < tag.length();
        for (std::size_t index = run.first; index < run.end; ++index)
            sprite_.frameNumbers.push_back(whole ? from + index - run.first
                                                 : frames_[index].number + (relative ? from : 0));
        warnOfMissingFrames(sprite_.load, tag, run.end - run.first);
        tag.from = static_cast<int>(run.first);
        tag.to = static_cast<int>(run.end) - 1;
        return tag;
    }

    TaggedFrames& sprite_;

    std::map<std::string_view, Namesakes> namesakes_; ///< By name.
    std::vector<Frame> frames_;
    std::vector<Run> runs_;
};

} // namespace kineo::io::detail
