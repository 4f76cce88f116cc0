// Follows files, and loads them again when they change.
#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/io/detail/files/stamp.hpp>
#include <kineo/io/detail/reload/watch_list.hpp>
#include <kineo/io/detail/reload/watched_asset.hpp>

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

template <class Unused> class FileWatchList final : public WatchList {
public:
    explicit FileWatchList(WatchTarget target) : target_{std::move(target)} {}

    Result<void> watch(const fs::path& path, const LoadOptions& options) override {
        const auto [place, isNew] =
            places_.try_emplace(Files{options.archive.get()}.locate(path) + '\0' + options.prefix, entries_.size());
        if (isNew) entries_.push_back(std::make_shared<Entry>());
        std::shared_ptr<Entry>& slot = entries_[place->second];
        const auto entry = slot = std::make_shared<Entry>(Entry{path, options, std::exchange(slot->clips, {})});
        const std::optional<Error> error = load(*entry).error;
        return error ? *error : Result<void>{};
    }

    std::vector<Reload> poll() override {
        std::vector<Reload> reloads;
        for (std::size_t index = 0, count = entries_.size(); index < count; ++index) {
            const std::shared_ptr<Entry> entry = entries_[index]; // a handler may call `watch`
            if (!needsLoad(*entry)) continue;
            const std::string errorBefore = entry->lastError;
            Reload outcome = load(*entry);
            if (outcome.error && !entry->refused) {
                if (entry->lastError == errorBefore) continue;
                contextOf(target_.sprites).report(entry->lastError);
            }
            reloads.push_back(std::move(outcome));
        }
        return reloads;
    }

private:
    struct Entry {
        fs::path path{};
        LoadOptions options{};
        TextSet clips{}, rigs{};                ///< Those that the last good load registered.
        std::map<std::string, Stamp> sources{}; ///< All that the last load read or looked for.
        bool loaded = false;                    ///< There has been a good load.
        std::string lastError{};
        bool refused = false; ///< By the systems, which have told `onError` themselves.

        /// `reloads_` as the load found a name taken. It is tried again when another file has been reloaded, since
        /// that may free the name.
        std::optional<std::size_t> clashedAt{};
    };

    bool needsLoad(Entry& entry) const {
        for (auto& [path, stamp] : entry.sources) {
            if (stamp.changed(path, entry.options.archive.get())) return true;
        }
        return entry.clashedAt && entry.clashedAt != reloads_;
    }

    /// Each source is stamped before it is read, so a write that comes in between is seen by the next poll.
    Reload load(Entry& entry) {
        entry.sources.clear();
        entry.refused = false;
        entry.clashedAt.reset();
        LoadOptions options = entry.options;
        options.onDependency = [&entry](const std::string& source) {
            entry.sources.try_emplace(source, source, entry.options.archive.get());
            if (entry.options.onDependency) entry.options.onDependency(source);
        };
        std::optional<Reload> outcome =
            target_.loadRigs ? target_.loadRigs(entry.path, options, entry.rigs) : std::nullopt;
        if (!outcome) outcome = loadAsset(entry, options);
        entry.lastError = outcome->error.value_or(Error{}).message;
        return *outcome;
    }

    Reload loadAsset(Entry& entry, const LoadOptions& options) {
        WatchedAsset<Unused> asset{entry.path, options, &metaScans_[options.archive.get()]};
        asset.clipsBefore = entry.clips;
        const Result<ClipSet> set = asset.readAll();
        if (!set) return {entry.path, set.error()};

        // These are the checks of `registerAssets`. A file may always replace its own clips, and those that another has
        // given up.
        const std::string name = options.prefix + stemOf(asset.file);
        const bool takesOver = asset.controller && !entry.loaded && target_.animators.getController(name);
        for (const SpriteAnimClip& clip : set->clips) {
            const auto holders = holders_.find(clip.name);
            if (!takesOver && !entry.clips.contains(clip.name) && (holders == holders_.end() || holders->second != 0))
                asset.check(checkReplacement(clip, target_.sprites.getClip(clip.name), asset.controller.has_value()));
        }
        if (asset.error) entry.clashedAt = reloads_;
        if (!asset.error && set->clips.size() + set->textures.size() != 0)
            asset.check(registerClips(target_.sprites, *set, target_.loadTextures));
        if (asset.error) return {entry.path, asset.error};

        reloads_ += std::exchange(entry.loaded, true);
        for (const std::string& old : std::exchange(entry.clips, {})) --holders_[old];
        for (const SpriteAnimClip& clip : set->clips) holders_[clip.name] += entry.clips.insert(clip.name).second;
        entry.refused = asset.controller ? !target_.animators.registerController(name, *asset.controller)
                        : asset.timeline ? !target_.timelines.registerTimeline(name, *asset.timeline)
                                         : asset.machine && !target_.machines.registerMachine(name, *asset.machine);
        if (entry.refused) return {entry.path, fault(asset.file, contextOf(target_.sprites).lastReport())};
        return {entry.path, {}, set->warnings};
    }

    WatchTarget target_;
    std::vector<std::shared_ptr<Entry>> entries_;
    Places places_;  ///< In `entries_`, by the path and the prefix.
    Places holders_; ///< For each clip ever loaded here, the entries that still have it.
    std::map<const Archive*, MetaScans> metaScans_;
    std::size_t reloads_ = 0; ///< Counts the loads that replaced clips.
};

template <class Unused> std::unique_ptr<WatchList> makeWatchList(const WatchTarget& target) {
    return std::make_unique<FileWatchList<Unused>>(target);
}

} // namespace kineo::io::detail
