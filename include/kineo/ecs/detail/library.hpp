#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/ecs/detail/context.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Assets of one kind, by name. It has no type of asset, so that a game compiles one map for all the libraries.
using Catalog = std::unordered_map<Name, std::shared_ptr<const void>>;

/// Null if the catalog lacks the name.
template <class Asset> const Asset* findIn(const std::same_as<Catalog> auto& catalog, Name name) {
    const auto entry = catalog.find(name);
    return entry == catalog.end() ? nullptr : static_cast<const Asset*>(entry->second.get());
}

/// Compiled assets of one kind, by name; get it with `Context::share`. An `Asset` has a `digest` of its content,
/// and a static `kind` such as "clip" for errors.
///
/// Components may hold indices into an asset, provided that their system follows replacements with `onReplace`. That
/// also runs after restoring a snapshot which was saved with other assets.
template <class AnyRegistry, class Asset> class Library final : StatePart {
    struct Entry {
        Name name;
        const Asset* asset = nullptr;
    };

public:
    /// Takes the versions that the components were made for. Others have not changed.
    using Migration = std::function<void(const Catalog& before)>;

    /// Its share of a snapshot.
    struct Saved final : SavedPart {
        std::shared_ptr<const Catalog> catalog;

        const std::string* partText([[maybe_unused]] PartOf part) const override {
            if constexpr (requires(const Asset& asset) { asset.partText(part.index); }) {
                if (const Asset* asset = findIn<Asset>(*catalog, part.asset)) return asset->partText(part.index);
            }
            return nullptr;
        }
    };

    explicit Library(Context<AnyRegistry>& context) : context_{context} { context_.parts.push_back(this); }
    ~Library() override { std::erase(context_.parts, static_cast<StatePart*>(this)); }

    /// Valid until that name is registered again; `hold` keeps an asset for longer.
    const Asset* find(Name name) const { return findIn<Asset>(*catalog_, name); }

    /// The same, without a look-up while `hint` is right. Any hint is safe, so it needs no saving or checksum.
    KINEO_DETAIL_INLINE const Asset* find(Name name, std::uint16_t& hint) const {
        const Asset* asset = hints().find(name, hint);
        return asset ? asset : findAndHint(name, hint);
    }

    /// Finds assets by their hints alone, for a hot loop. It is valid until an asset is added.
    struct Hints {
        std::span<const Entry> entries;

        /// Null if the hint is wrong.
        KINEO_DETAIL_INLINE const Asset* find(Name name, std::uint16_t hint) const {
            return hint < entries.size() && entries[hint].name == name ? entries[hint].asset : nullptr;
        }
    };
    Hints hints() const { return {entries_}; }

    std::shared_ptr<const Asset> hold(Name name) const {
        const auto entry = catalog_->find(name);
        return entry == catalog_->end() ? nullptr : std::static_pointer_cast<const Asset>(entry->second);
    }

    /// The assets that restored components were made for, and that have yet to be registered here. Each is migrated
    /// from when it is.
    const Catalog& awaited() const { return awaited_; }

    /// Reports "clip 'walk': why", and returns false.
    bool refuse(std::string_view name, const std::string& why) {
        return context_.report(std::string{Asset::kind} + ' ' + quote(name) + ": " + why);
    }

    /// Adds or replaces. `texts` are the names inside the asset, which errors and dumps can then spell. It is refused
    /// if one of them has the hash of another text.
    bool add(std::string_view name, std::vector<std::string_view> texts, std::shared_ptr<const Asset> asset) {
        if (name.empty()) return refuse(name, "it needs a name");
        texts.push_back(name);
        if (const std::optional<std::string> clash = context_.names->addAll(texts)) return refuse(name, *clash);
        put(name, std::move(asset));
        return true;
    }

    /// `add`, for a name that is known to be good.
    void put(std::string_view text, std::shared_ptr<const Asset> asset) {
        const Name name = context_.names->add(text);
        const std::size_t place = places_.try_emplace(name, entries_.size()).first->second;
        if (place == entries_.size()) entries_.emplace_back();
        entries_[place] = {name, asset.get()};
        if (catalog_.use_count() > 1) catalog_ = std::make_shared<Catalog>(*catalog_); // snapshots keep theirs
        if (auto old = std::exchange((*catalog_)[name], std::move(asset))) replaced_.try_emplace(name, std::move(old));
        if (!awaited_.empty()) replaced_.insert(awaited_.extract(name));
        if (!context_.migrationsHeld()) migrateHeld();
    }

    /// Calls `visit(name, asset)` for each asset, in the order that their names were first registered.
    template <class Visit> void each(Visit visit) const {
        for (const Entry& entry : entries_) visit(entry.name, *entry.asset);
    }

    /// The migration runs until `forget(owner)`.
    void onReplace(const void* owner, Migration migration) { migrations_.emplace_back(owner, std::move(migration)); }
    void forget(const void* owner) {
        std::erase_if(migrations_, [&](const auto& entry) { return entry.first == owner; });
    }

    /// "unknown clip 'wlak'; did you mean 'walk'?"
    std::string unknown(Name name) const {
        std::vector<std::string> known;
        for (const Entry& entry : entries_) known.push_back(context_.names->text(entry.name));
        return context_.names->unknown(Asset::kind, name, std::move(known));
    }

    /// Reports that an entity names an asset which is not here: once for each name, and never for the empty one.
    KINEO_DETAIL_NOINLINE void reportUnknown(EntityOf<AnyRegistry> entity, Name name) {
        if (!name.empty() && context_.firstTime(hashOf(key(), name))) context_.reportOn(entity, unknown(name));
    }

    /// Reports that `call`, a literal, needs an asset which is not here.
    KINEO_DETAIL_NOINLINE void refuseUnknown(EntityOf<AnyRegistry> entity, const char* call, Name name) {
        context_.reportOn(entity, hashOf(key(), name, entries_.size(), addressOf(call)),
                          [&] { return call + (": " + unknown(name)); });
    }

private:
    KINEO_DETAIL_NOINLINE const Asset* findAndHint(Name name, std::uint16_t& hint) const {
        const auto entry = places_.find(name);
        if (entry == places_.end()) return nullptr;
        hint = static_cast<std::uint16_t>(entry->second);
        return entries_[entry->second].asset;
    }

    void migrate(const Catalog& before) {
        const Pass pass{context_};
        for (const auto& entry : migrations_) entry.second(before);
    }

    void migrateHeld() override {
        if (!replaced_.empty()) migrate(std::exchange(replaced_, {}));
    }

    TypeId key() const override { return typeId<Saved>(); }
    void save(std::unique_ptr<SavedPart>& saved) const override { reuse<Saved>(saved).catalog = catalog_; }

    void restored(const SavedPart* saved) override {
        if (saved == nullptr) return;
        const Catalog& before = *static_cast<const Saved&>(*saved).catalog;
        if (&before == catalog_.get()) return;
        for (const auto& [name, asset] : before) {
            if (!catalog_->contains(name)) awaited_[name] = asset;
        }
        migrate(before);
    }

    std::uint64_t assetHash() const override {
        std::uint64_t sum = 0;
        for (const Entry& entry : entries_) sum += hashOf(entry.name, entry.asset->digest);
        return sum;
    }

    Context<AnyRegistry>& context_;
    std::shared_ptr<Catalog> catalog_ = std::make_shared<Catalog>();
    std::vector<Entry> entries_;
    std::unordered_map<Name, std::size_t> places_;
    Catalog replaced_; ///< The old versions of assets whose migration is held.
    Catalog awaited_;
    std::vector<std::pair<const void*, Migration>> migrations_;
};

} // namespace kineo::detail
