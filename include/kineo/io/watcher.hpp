// Hot reload.
#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/io/character.hpp>
#include <kineo/io/detail/stamp.hpp>
#include <kineo/io/machine_file.hpp>
#include <kineo/io/timeline_file.hpp>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace kineo::io {

/// What came of a change to something that is watched.
struct Reload {
    std::filesystem::path path{}; ///< As it was given to `watch`.
    std::optional<Error> error{}; ///< If there is one, the last good data plays on.
    std::vector<std::string> warnings{};
};

namespace detail {

using Asset = std::variant<ClipSet, Character, TimelineDef, MachineDef>;

template <class Kind> Result<Asset> asAsset(Result<Kind> loaded) {
    if (!loaded) return loaded.error();
    return Asset{std::move(*loaded)};
}

inline Result<Asset> loadAsset(const std::string& path, ClipLoader& loader) {
    const std::string extension = extensionOf(path);
    if (extension != ".esanimator" && extension != ".estimeline" && extension != ".esfsm")
        return asAsset(loader.load(path));
    const Result<std::string> bytes = loader.files().read(path);
    if (!bytes) return bytes.error();
    if (extension == ".esanimator") return asAsset(characterOf(*bytes, path, loader));
    if (extension == ".estimeline") return asAsset(parseTimeline(*bytes, nativePath(path)));
    return asAsset(parseMachine(*bytes, nativePath(path)));
}

inline std::vector<std::string> warningsOf(const Asset& asset, const std::string& path) {
    if (const auto* set = std::get_if<ClipSet>(&asset)) return set->warnings;
    if (const auto* character = std::get_if<Character>(&asset)) return character->warnings;
    std::vector<std::string> warnings;
    if (const auto* timeline = std::get_if<TimelineDef>(&asset)) {
        for (const TimelineTrack& track : timeline->tracks) {
            if (const auto* unknown = std::get_if<UnknownTrack>(&track))
                warnings.push_back(
                    remark(path, "a track of the unknown type " + shown(unknown->type) + " does nothing"));
        }
    }
    return warnings;
}

} // namespace detail

/// Loads files into the systems, and again whenever they, or the files that they lead to, change. It has no thread:
/// all happens in `watch` and `poll`. The systems, and a store that is given as an lvalue, must outlive it.
class Watcher {
public:
    template <ClipRegistrar Anim, TextureStore Store = detail::NoTextures>
    explicit Watcher(Anim& anim, Store&& store = {})
        : target_{std::make_unique<TargetOf<Anim, Store>>(anim, std::forward<Store>(store))} {}

    /// Loads and registers what `loadClips` reads, or an .esanimator, .estimeline or .esfsm file; those three get the
    /// name of the file without its extension. What fails is watched all the same, and loads once it is mended.
    /// Watching a path again with the same prefix replaces its options.
    Result<void> watch(const std::filesystem::path& path, const LoadOptions& options = {}) {
        const auto known = std::find_if(entries_.begin(), entries_.end(), [&](const std::shared_ptr<Entry>& entry) {
            return detail::pathText(entry->path) == detail::pathText(path) && entry->options.prefix == options.prefix;
        });
        const auto entry = std::make_shared<Entry>(Entry{path, options});
        (known == entries_.end() ? entries_.emplace_back() : *known) = entry;
        const Reload outcome = load(*entry);
        entry->lastError = outcome.error.value_or(Error{}).message;
        return outcome.error ? *outcome.error : Result<void>{};
    }

    /// Reloads what has changed; call it between updates, a few times a second. An error also goes to the systems'
    /// `onError`, and is not told again while it stays the same.
    std::vector<Reload> poll() {
        std::vector<Reload> reloads;
        for (const std::shared_ptr<Entry>& entry :
             std::vector<std::shared_ptr<Entry>>{entries_}) { // a handler may watch more
            const auto changed = [&](auto& source) {
                return source.second.changed(source.first, entry->options.archive.get());
            };
            if (std::none_of(entry->sources.begin(), entry->sources.end(), changed)) continue;
            Reload outcome = load(*entry);
            const std::string message = outcome.error.value_or(Error{}).message;
            if (std::exchange(entry->lastError, message) == message && outcome.error) continue;
            if (outcome.error && !entry->systemsKnow) target_->report(message);
            reloads.push_back(std::move(outcome));
        }
        return reloads;
    }

private:
    struct Entry {
        std::filesystem::path path{};
        LoadOptions options{};
        std::map<std::string, detail::Stamp> sources{}; ///< All that the last load looked at or looked for.
        std::string lastError{};
        bool systemsKnow = false; ///< They refused the last load, and said why themselves.
    };

    struct Target {
        virtual ~Target() = default;
        virtual Result<void> add(const std::string& name, const detail::Asset& asset) = 0;
        virtual void report(const std::string& message) = 0;
    };

    template <class Anim, class Store> struct TargetOf final : Target {
        TargetOf(Anim& systems, Store&& textures) : anim{systems}, store{std::forward<Store>(textures)} {}

        Result<void> add(const std::string& name, const detail::Asset& asset) override {
            if (const auto* set = std::get_if<ClipSet>(&asset))
                return detail::registerClips(anim, set->clips, set->textures, store);
            if (const auto* character = std::get_if<Character>(&asset)) return registerAssets(anim, *character, store);
            const auto* timeline = std::get_if<TimelineDef>(&asset);
            const bool taken = timeline ? anim.timelines.registerTimeline(name, *timeline)
                                        : anim.machines.registerMachine(name, *std::get_if<MachineDef>(&asset));
            return taken ? Result<void>{} : Error{"the systems refused it, and told onError why"};
        }

        void report(const std::string& message) override {
            auto& registry = anim.registry();
            kineo::detail::Context<std::remove_reference_t<decltype(registry)>>::of(registry)->report(message);
        }

        Anim& anim;
        Store store; ///< A reference, if it was given as an lvalue.
    };

    /// Each source is stamped before it is read, so a write that comes in between is seen by the next poll.
    Reload load(Entry& entry) {
        const std::string path = detail::pathText(entry.path);
        const Archive* archive = entry.options.archive.get();
        entry.sources.clear();
        entry.systemsKnow = false;
        detail::ClipLoader loader{
            entry.options, [&](const std::string& source) { entry.sources.try_emplace(source, source, archive); }};
        const Result<detail::Asset> asset = detail::loadAsset(path, loader);
        if (!asset) return {entry.path, asset.error()};
        const Result<void> added = target_->add(entry.options.prefix + detail::stemOf(path), *asset);
        if (added) return {entry.path, std::nullopt, detail::warningsOf(*asset, path)};
        entry.systemsKnow = std::holds_alternative<TimelineDef>(*asset) || std::holds_alternative<MachineDef>(*asset);
        return {entry.path, detail::fault(path, added.error().message)};
    }

    std::unique_ptr<Target> target_;
    std::vector<std::shared_ptr<Entry>> entries_;
};

} // namespace kineo::io
