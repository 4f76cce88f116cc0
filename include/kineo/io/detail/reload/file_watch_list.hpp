// Follows files, and loads them again when they change.
#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/io/detail/files/stamp.hpp>
#include <kineo/io/detail/reload/watch_list.hpp>
#include <kineo/io/detail/reload/watched_asset.hpp>

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

KINEO_DETAIL_API std::string lastReportOf(const kineo::detail::Context& context) {
    return context.lastReport();
}

KINEO_DETAIL_API void reportTo(kineo::detail::Context& context, const std::string& message) {
    context.report(message);
}

template <class Unused> class FileWatchList final : public WatchList {
public:
    explicit FileWatchList(std::unique_ptr<WatchTarget> target) : target_{std::move(target)} {}

    Result<void> watch(const std::filesystem::path& path, const LoadOptions& options, CustomLoad custom) override {
        const std::string key = Files{options.archive.get()}.locate(path) + '\0' + options.prefix;
        const auto [place, isNew] = places_.try_emplace(key, entries_.size());
        const auto entry = std::make_shared<Entry>(Entry{path, options, std::move(custom)});
        if (isNew) {
            entries_.push_back(entry);
        } else {
            entry->clips = std::exchange(std::exchange(entries_[place->second], entry)->clips, {});
        }
        const Reload outcome = load(*entry);
        entry->lastError = outcome.error.value_or(Error{}).message;
        return outcome.error ? *outcome.error : Result<void>{};
    }

    std::vector<Reload> poll() override {
        std::vector<Reload> reloads;
        for (std::size_t index = 0, count = entries_.size(); index < count; ++index) {
            const std::shared_ptr<Entry> entry = entries_[index]; // a handler may call `watch`
            if (!needsLoad(*entry)) continue;
            Reload outcome = load(*entry);
            const std::string message = outcome.error.value_or(Error{}).message;
            const bool sameAsBefore = std::exchange(entry->lastError, message) == message;
            if (outcome.error && entry->failure != Failure::Refused) {
                if (sameAsBefore) continue;
                target_->report(message);
            }
            reloads.push_back(std::move(outcome));
        }
        return reloads;
    }

private:
    /// The two kinds of failure that are treated specially.
    enum class Failure {
        Other,
        Refused,   ///< By the systems, which have told `onError` themselves.
        NameTaken, ///< It is tried again when another file has been reloaded, since that may free the name.
    };

    struct Entry {
        std::filesystem::path path{};
        LoadOptions options{};
        CustomLoad custom{};
        std::map<std::string, Stamp> sources{}; ///< All that the last load read or looked for.
        std::set<std::string> clips{};          ///< Those that the last good load registered.
        bool loaded = false;                    ///< There has been a good load.
        std::string lastError{};
        Failure failure = Failure::Other;
        std::size_t reloadsSeen = 0; ///< `reloads_` at the time of the last load.
    };

    bool needsLoad(Entry& entry) const {
        for (auto& [path, stamp] : entry.sources) {
            if (stamp.changed(path, entry.options.archive.get())) return true;
        }
        return entry.failure == Failure::NameTaken && entry.reloadsSeen != reloads_;
    }

    /// Each source is stamped before it is read, so a write that comes in between is seen by the next poll.
    Reload load(Entry& entry) {
        entry.sources.clear();
        entry.failure = Failure::Other;
        entry.reloadsSeen = reloads_;
        LoadOptions options = entry.options;
        options.onDependency = [&entry](const std::string& source) {
            entry.sources.try_emplace(source, source, entry.options.archive.get());
            if (entry.options.onDependency) entry.options.onDependency(source);
        };
        Result<std::vector<std::string>> warnings =
            entry.custom ? entry.custom(entry.path, options, *target_) : loadAsset(entry, options);
        if (!warnings) return {entry.path, warnings.error()};
        return {entry.path, std::nullopt, std::move(*warnings)};
    }

    Result<std::vector<std::string>> loadAsset(Entry& entry, const LoadOptions& options) {
        ClipLoader loader{options, &metaScans_[options.archive.get()]};
        const std::string file = loader.files().locate(entry.path), name = options.prefix + stemOf(file);
        Result<WatchedAsset> asset = WatchedAssetReader<Unused>{loader, file, entry.clips}.read();
        if (!asset) return asset.error();
        if (const Result<void> allowed = checkNames(entry, *asset, name); !allowed) {
            entry.failure = Failure::NameTaken;
            return fault(file, allowed.error().message);
        }
        if (!asset->set.clips.empty() || !asset->set.textures.empty()) {
            if (const Result<void> added = target_->addClips(asset->set); !added)
                return fault(file, added.error().message);
        }
        noteClips(entry, asset->set);
        const bool taken = asset->controller ? target_->add(name, *asset->controller)
                           : asset->timeline ? target_->add(name, *asset->timeline)
                                             : !asset->machine || target_->add(name, *asset->machine);
        if (taken) return std::move(asset->set.warnings);
        entry.failure = Failure::Refused;
        return fault(file, target_->lastReport());
    }

    /// The checks of `registerAssets`. A file may always replace its own clips, and those that another has given up.
    Result<void> checkNames(const Entry& entry, const WatchedAsset& asset, const std::string& name) const {
        if (asset.controller && !entry.loaded && target_->hasController(name)) return {};
        for (const SpriteAnimClip& clip : asset.set.clips) {
            const auto holders = holders_.find(clip.name);
            if (entry.clips.contains(clip.name) || (holders != holders_.end() && holders->second == 0)) continue;
            const SpriteAnimClip* known = target_->findClip(clip.name);
            if (Result<void> allowed = asset.controller ? checkSameClip(clip, known) : checkSameArt(clip, known);
                !allowed)
                return allowed;
        }
        return {};
    }

    void noteClips(Entry& entry, const ClipSet& set) {
        if (std::exchange(entry.loaded, true)) ++reloads_;
        for (const std::string& name : std::exchange(entry.clips, {})) --holders_[name];
        for (const SpriteAnimClip& clip : set.clips) {
            if (entry.clips.insert(clip.name).second) ++holders_[clip.name];
        }
    }

    std::unique_ptr<WatchTarget> target_;
    std::vector<std::shared_ptr<Entry>> entries_;
    std::map<std::string, std::size_t> places_;  ///< In `entries_`, by the path and the prefix.
    std::map<std::string, std::size_t> holders_; ///< For each clip ever loaded here, the entries that still have it.
    std::map<const Archive*, MetaScans> metaScans_;
    std::size_t reloads_ = 0; ///< Counts the loads that replaced clips.
};

template <class Unused> std::unique_ptr<WatchList> makeWatchList(std::unique_ptr<WatchTarget> target) {
    return std::make_unique<FileWatchList<Unused>>(std::move(target));
}

} // namespace kineo::io::detail
