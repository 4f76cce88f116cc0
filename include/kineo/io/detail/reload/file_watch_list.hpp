// Follows files, and loads them again when they change.
#pragma once

#include <kineo/ecs/detail/library.hpp>
#include <kineo/io/detail/files/stamp.hpp>
#include <kineo/io/detail/reload/watch_list.hpp>
#include <kineo/io/detail/reload/watched_asset.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

template <class Unused> class FileWatchList final : public WatchList {
public:
    explicit FileWatchList(WatchTarget target) : target_{std::move(target)} {}

    Result<void> watch(const fs::path& path, const LoadOptions& options) override {
        const auto entry = std::make_shared<Entry>(Entry{path, options, Files{options.archive.get()}.locate(path)});
        const auto old = std::ranges::find_if(entries_, [&](const std::shared_ptr<Entry>& each) {
            return each->file == entry->file && each->options.prefix == options.prefix;
        });
        if (old == entries_.end()) {
            entries_.push_back(entry);
        } else {
            entry->clips.swap((*old)->clips);
            entry->brought.swap((*old)->brought);
            std::exchange(*old, entry)->dropped = true;
        }
        const std::optional<Error> error = load(*entry).error;
        return error ? *error : Result<void>{};
    }

    bool unwatch(const fs::path& path, const std::optional<std::string>& prefix) override {
        Context& context = contextOf(target_.sprites);
        const Pass pass{context}; // handlers wait, since they may watch and unwatch
        std::vector<std::shared_ptr<Entry>> gone;
        std::erase_if(entries_, [&](const std::shared_ptr<Entry>& entry) {
            entry->dropped = entry->file == Files{entry->options.archive.get()}.locate(path) &&
                             (!prefix || prefix == entry->options.prefix);
            if (entry->dropped) gone.push_back(entry);
            return entry->dropped;
        });
        if (gone.empty()) return context.report("unwatch: " + shown(pathText(path)) + " is not watched");
        for (const std::shared_ptr<Entry>& entry : gone) unload(*entry);
        metaScans_.clear();
        ++reloads_;
        return true;
    }

    std::vector<Reload> poll() override {
        std::vector<Reload> reloads;
        for (const std::shared_ptr<Entry>& entry : std::vector{entries_}) { // a handler may watch and unwatch
            if (entry->dropped || !needsLoad(*entry)) continue;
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
        std::string file{}; ///< The path in the readers' form.
        TextSet clips{};    ///< Those that the last good load registered.
        Brought brought{};
        std::map<std::string, Stamp> sources{}; ///< All that the last load read or looked for.
        bool loaded = false;                    ///< There has been a good load.
        std::string lastError{};
        bool refused = false; ///< By the systems, which have told `onError` themselves.
        bool dropped = false; ///< It has left `entries_`.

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
            target_.loadRigs ? target_.loadRigs(entry.path, options, entry.brought) : std::nullopt;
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
        entry.brought["clip"].insert(entry.clips.begin(), entry.clips.end());
        for (const TextureSource& texture : set->textures) entry.brought["texture"].insert(texture.name);
        entry.refused = asset.controller ? !target_.animators.registerController(name, *asset.controller)
                        : asset.timeline ? !target_.timelines.registerTimeline(name, *asset.timeline)
                                         : asset.machine && !target_.machines.registerMachine(name, *asset.machine);
        if (entry.refused) return {entry.path, fault(asset.file, contextOf(target_.sprites).lastReport())};
        if (asset.controller || asset.timeline || asset.machine)
            entry.brought[asset.controller ? "controller" : asset.timeline ? "timeline" : "state machine"].insert(name);
        return {entry.path, {}, set->warnings};
    }

    /// Unregisters what only this entry, which has left the list, has brought. The clips of a file that refers to them
    /// stay while another asset does too.
    void unload(Entry& entry) {
        Context& context = contextOf(target_.sprites);
        const auto own = [&](std::string_view kind) {
            Texts names;
            for (const std::string& name : entry.brought[kind]) {
                if (std::ranges::none_of(entries_, [&](auto& other) { return other->brought[kind].contains(name); }))
                    names.push_back(name);
            }
            return names;
        };
        const auto remove = [&](std::string_view kind, const auto& names) {
            for (const std::string& name : names) {
                if (Library& library = Library::of(context, kind); library.catalog()[name].asset) library.remove(name);
            }
        };
        bool refers = false;
        for (const std::string_view kind : {"controller", "timeline", "state machine"}) {
            refers = refers || !entry.brought[kind].empty();
            remove(kind, own(kind));
        }
        for (const std::string& clip : std::exchange(entry.clips, {})) --holders_[clip];
        const Texts clips = own("clip");
        for (const std::string& clip : clips) holders_.erase(clip);
        refers ? remove("clip", unusedClips(context, clips)) : remove("clip", clips);
        remove("rig", own("rig"));
        target_.releaseTextures(own("texture"));
    }

    WatchTarget target_;
    std::vector<std::shared_ptr<Entry>> entries_;
    Places holders_; ///< For each clip that a watched file has brought, the entries that still have it.
    std::map<const Archive*, MetaScans> metaScans_;
    std::size_t reloads_ = 0; ///< Counts the times that clips were replaced or removed.
};

template <class Unused> std::unique_ptr<WatchList> makeWatchList(const WatchTarget& target) {
    return std::make_unique<FileWatchList<Unused>>(target);
}

} // namespace kineo::io::detail
