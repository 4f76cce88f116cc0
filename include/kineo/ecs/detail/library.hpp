// Assets by name.
#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/core/detail/text.hpp>
#include <kineo/ecs/detail/context.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail {

/// A clip, a controller, a timeline, a machine or a rig, checked and compiled. It never changes.
struct Asset : Pinned {
    virtual ~Asset() = default;

    /// The text of a numbered part, such as a state, for dumps. Null if there is none.
    virtual const std::string* partText(std::size_t /*index*/) const { return nullptr; }

    std::vector<std::string_view>
        parts;                  ///< The names of those that a component may refer to, such as states and bones.
    std::vector<Name> mentions; ///< Its other names, among them the textures and clips that it uses.
    std::uint64_t digest = 0;   ///< Of all that decides how it plays.

    /// Adds to the digest.
    void note(const auto&... values) { digest = hashOf(digest, values...); }
};

/// A flat table of assets, in which a look-up costs about as much as an index.
class Catalog {
public:
    struct Entry {
        Name name;                          ///< Empty in a free place.
        std::shared_ptr<const Asset> asset; ///< Null for a version that is known only to differ.
    };

    /// A free entry if the name is not here.
    KINEO_DETAIL_INLINE const Entry& operator[](Name name) const {
        auto at = static_cast<std::size_t>(name.hash() >> 32) & mask_;
        while (entries_[at].name != name && !entries_[at].name.empty()) at = (at + 1) & mask_;
        return entries_[at];
    }

    /// `name` must not be empty.
    void put(Name name, std::shared_ptr<const Asset> asset) {
        if ((*this)[name].name.empty() && 8 * ++size_ > entries_.size()) {
            mask_ = 2 * mask_ + 1;
            for (Entry& old : std::exchange(entries_, std::vector<Entry>(mask_ + 1))) {
                if (!old.name.empty()) const_cast<Entry&>((*this)[old.name]) = std::move(old);
            }
        }
        const_cast<Entry&>((*this)[name]) = {name, std::move(asset)};
    }

    /// `name` must be here. The entries after it are put in again, since their search may have passed its place.
    void erase(Name name) {
        auto at = static_cast<std::size_t>(&(*this)[name] - entries_.data());
        entries_[at] = {};
        --size_;
        while (!entries_[at = (at + 1) & mask_].name.empty()) {
            Entry moved = std::exchange(entries_[at], {});
            Entry& place = const_cast<Entry&>((*this)[moved.name]);
            place = std::move(moved);
        }
    }

    std::size_t size() const { return size_; }

    /// Calls `visit(entry)` for each, in no useful order.
    void each(auto visit) const {
        for (const Entry& entry : entries_) {
            if (!entry.name.empty()) visit(entry);
        }
    }

private:
    std::size_t size_ = 0, mask_ = 7;
    std::vector<Entry> entries_{mask_ + 1};
};

/// A library's share of a snapshot: the versions that the components were made for.
struct SavedCatalog final : SavedPart {
    std::shared_ptr<const Catalog> catalog;

    const std::string* partText(PartOf part) const override {
        const Asset* asset = (*catalog)[part.asset].asset.get();
        return asset ? asset->partText(part.index) : nullptr;
    }
};

/// The assets of one kind, which all the systems of a registry share. Its `label` is that kind, such as "clip".
///
/// Components may hold places in an asset, provided that their engine follows changes with a migration.
template <class = void> class BasicLibrary final : public StatePart {
public:
    /// Takes the versions that the components were made for, of all the names that may have changed.
    using Migration = std::function<void(const Catalog& before)>;

    BasicLibrary(Context& context, std::string_view kindName)
        : StatePart{hashText(kindName), kindName}, context_{context} {}

    /// `kindName` must be a literal.
    static BasicLibrary& of(Context& context, std::string_view kindName) {
        if (!context.findPart(hashText(kindName)))
            context.declare(makeUniqueAs<StatePart, BasicLibrary>(context, kindName));
        return static_cast<BasicLibrary&>(*context.findPart(hashText(kindName)));
    }

    /// Gives the engine that plays these assets on a target. The first such engine sets it, through `playedBy`.
    Service& (*engineFor)(Context&, const TargetType&) = nullptr;
    template <class Engine> void playedBy() {
        engineFor = [](Context& context, const TargetType& target) -> Service& {
            return context.share<Engine>(target);
        };
    }

    const Catalog& catalog() const { return *catalog_; }

    /// Null if there is none. Valid until that name is registered again or unregistered.
    template <class T> KINEO_DETAIL_INLINE const T* find(Name name) const {
        return static_cast<const T*>((*catalog_)[name].asset.get());
    }

    /// Reports "clip 'walk': why", and returns false.
    bool refuse(std::string_view name, const std::string& why) {
        return context_.report(Message{label, ' ', quote(name), ": ", why});
    }

    /// Whether a step of registering has succeeded. It refuses the asset if not.
    bool accept(std::string_view name, const Result<void>& step) { return step || refuse(name, step.error().message); }

    /// Adds or replaces. `texts` become the asset's `mentions`, which errors and dumps can then spell, as they can its
    /// `parts`. It is refused if one of them has the hash of another text.
    bool add(std::string_view name, std::vector<std::string_view> texts, std::shared_ptr<Asset> asset) {
        if (name.empty()) return refuse(name, "it needs a name");
        asset->mentions.assign(texts.begin(), texts.end());
        texts.push_back(name);
        texts.insert(texts.end(), asset->parts.begin(), asset->parts.end());
        if (const auto clash = context_.names->addAll(texts)) return refuse(name, *clash);
        replace(name, std::move(asset));
        return true;
    }

    /// It is reported if there is no such asset. Its memory goes with the last snapshot that holds it.
    bool remove(Name name) {
        if (!(*catalog_)[name].asset) return context_.report("cannot unregister the " + unknown(name));
        replace(name, nullptr);
        return true;
    }

    /// It runs after an asset has come, changed or gone, and after restoring a snapshot that had other assets.
    void onChange(Migration migration) { migrations_.push_back(std::move(migration)); }

    /// "unknown clip 'wlak'; did you mean 'walk'?"
    std::string unknown(Name name) const {
        Texts known;
        catalog_->each([&](const Catalog::Entry& entry) { known.push_back(context_.names->text(entry.name)); });
        return context_.names->unknown(label, name, std::move(known));
    }

    /// Reports that an entity names an asset which is not here: once for each name, and never for the empty one.
    KINEO_DETAIL_NOINLINE void reportUnknown(Entity entity, Name name) {
        if (!name.empty() && context_.firstTime(hashOf(key, name))) context_.reportOn(entity, unknown(name));
    }

    /// Reports that `call`, a literal, needs an asset which is not here.
    KINEO_DETAIL_NOINLINE void refuseUnknown(Entity entity, const char* call, Name name) {
        context_.reportOn(entity, hashOf(key, name, catalog_->size(), addressOf(call)),
                          [&] { return call + (": " + unknown(name)); });
    }

private:
    void replace(Name name, std::shared_ptr<const Asset> asset) {
        Catalog before;
        before.put(name, (*catalog_)[name].asset);
        if (const auto& old = before[name].asset) {
            for (Channel* channel : context_.events.channels) channel->retain(old);
            context_.names->release(name);
            for (const Name part : old->parts) context_.names->release(part);
            for (const Name mention : old->mentions) context_.names->release(mention);
        }
        if (catalog_.use_count() > 1) catalog_ = std::make_shared<Catalog>(*catalog_); // snapshots keep theirs
        asset ? catalog_->put(name, std::move(asset)) : catalog_->erase(name);
        migrate(before);
    }

    void migrate(const Catalog& before) {
        const Pass pass{context_};
        for (const Migration& migration : migrations_) migration(before);
    }

    void save(std::unique_ptr<SavedPart>& saved) const override { reuse<SavedCatalog>(saved).catalog = catalog_; }

    void restored(const SavedPart* saved) override {
        const Catalog* before = saved ? static_cast<const SavedCatalog*>(saved)->catalog.get() : nullptr;
        if (before && before != catalog_.get()) migrate(*before);
    }

    std::uint64_t assetHash() const override {
        std::uint64_t sum = 0;
        catalog_->each([&](const Catalog::Entry& entry) { sum += hashOf(entry.name, entry.asset->digest); });
        return sum;
    }

    Context& context_;
    std::shared_ptr<Catalog> catalog_ = std::make_shared<Catalog>();
    std::vector<Migration> migrations_;
};

using Library = BasicLibrary<>;

/// Some engines are made with their first asset, so that a game which has none does not compile them.
template <class Component> struct LateEngine {
    Context& context;
    TargetType target;
    Library& library;
    Name Component::*name; ///< Through it, the components in `layer` ask for an asset.
    TypeId layer = 0;
    Service* made = nullptr;
    Components<Component> askers = context.pool<Component>(layer);

    /// Null until there is an asset.
    Service* engine() { return made || !library.engineFor ? made : made = &library.engineFor(context, target); }

    /// Until it is made there is nothing to step, but the components that ask for an asset are reported.
    void update() {
        if (engine()) return context.step(*made);
        askers.each([this](Entity entity, const Component& component) {
            if (component.enabled) library.reportUnknown(entity, component.*name);
        });
    }
};

template <class T> bool BasicFace<T>::unregister(std::string_view kind, Name name) {
    context().checkRegistry();
    return Library::of(context(), kind).remove(name);
}

template <class T>
template <class Component>
void BasicFace<T>::runIfMade(Time dt, std::string_view kind, Name Component::*name, TypeId layer) {
    LateEngine<Component> late{context(), target_, Library::of(context(), kind), name, layer};
    runUpdate(dt, late.engine(), [&] { late.update(); });
}

} // namespace kineo::detail
