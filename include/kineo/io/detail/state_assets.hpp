// The section "assets" of a state file, and the assets as its components know them.
#pragma once

#include <kineo/ecs/detail/library.hpp>
#include <kineo/io/detail/state_outlines.hpp>
#include <kineo/io/detail/state_writer.hpp>
#include <kineo/rollback/snapshot.hpp>

#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace kineo::io::detail {

template <class AnyRegistry> class StateAssets {
    template <class Asset> using Library = kineo::detail::Library<AnyRegistry, Asset>;

public:
    explicit StateAssets(kineo::detail::Context<AnyRegistry>& context) : context_{context} {
        eachShelf([&]<class Asset>(Shelf<Asset>& shelf) { shelf.library = context.template find<Library<Asset>>(); });
    }

    /// The version that the components of the file are made for, or null.
    template <class Asset> const Asset* asSaved(Name name) const {
        const Shelf<Asset>& shelf = std::get<Shelf<Asset>>(shelves_);
        if (const Asset* old = kineo::detail::findIn<Asset>(*shelf.before, name)) return old;
        if (const Asset* asset = registered<Asset>(name); asset || !shelf.library) return asset;
        return kineo::detail::findIn<Asset>(shelf.library->awaited(), name);
    }

    template <class Asset> const Asset* registered(Name name) const {
        const Shelf<Asset>& shelf = std::get<Shelf<Asset>>(shelves_);
        return shelf.library ? shelf.library->find(name) : nullptr;
    }

    std::string spell(Name name) const { return spellName(name, context_.names->text(name)); }

    /// Outlines each asset whose name `writer` has written. Returns what is wrong, if anything.
    std::optional<std::string> write(StateWriter& writer) {
        std::vector<AssetOutline> outlines;
        eachShelf([&]<class Asset>(Shelf<Asset>& shelf) {
            const auto add = [&](Name name, const Asset& asset) {
                if (writer.hasWritten(name)) outlines.push_back(outlineOf(name, asset, writer));
            };
            if (!shelf.library) return;
            shelf.library->each(add);
            for (const auto& [name, asset] : shelf.library->awaited())
                add(name, *static_cast<const Asset*>(asset.get()));
        });
        std::sort(outlines.begin(), outlines.end(), [](const AssetOutline& a, const AssetOutline& b) {
            return a.kind != b.kind ? a.kind < b.kind : a.name < b.name;
        });
        writer.section("assets", fieldOf(outlines));
        return sizeFault(outlines);
    }

    /// Warns of what is gone, and gives `saved` the stand-ins of what has changed, so that restoring it migrates.
    void read(StateInput& input, kineo::detail::SavedState& saved) {
        std::vector<AssetOutline> outlines;
        input.readSection("assets", fieldOf(outlines));
        if (const std::optional<std::string> fault = sizeFault(outlines)) input.refuseAt(*fault);
        eachShelf([&]<class Asset>(Shelf<Asset>& shelf) {
            std::set<Name> listed;
            for (std::size_t place = 0; place < outlines.size() && !input.refused(); ++place) {
                if (outlines[place].kind != Outliner<Asset>::kind) continue;
                const bool isNew = listed.insert(nameSpelled(outlines[place].name)).second;
                const Result<void> taken =
                    isNew ? takeUp(shelf, outlines[place], input.warnings) : Error{"it is listed twice"};
                if (!taken) input.refuseAt("assets[" + std::to_string(place) + "]: " + taken.error().message);
            }
            using Saved = typename Library<Asset>::Saved;
            if (auto* entry = saved.find(kineo::detail::typeId<Saved>())) {
                static_cast<Saved&>(*entry->part).catalog = shelf.before;
                entry->inUse = true;
            }
        });
    }

private:
    template <class Asset> struct Shelf {
        std::shared_ptr<Library<Asset>> library; ///< Null if no system has this kind.
        std::shared_ptr<kineo::detail::Catalog> before = std::make_shared<kineo::detail::Catalog>();
    };

    void eachShelf(auto visit) {
        std::apply([&](auto&... shelves) { (visit(shelves), ...); }, shelves_);
    }

    static std::optional<std::string> sizeFault(const std::vector<AssetOutline>& outlines) {
        std::size_t size = 0;
        for (const AssetOutline& outline : outlines) size += outline.size();
        if (size <= limits::links) return std::nullopt;
        return "assets: those in use have " + moreThan(limits::links, "frames and states");
    }

    template <class Asset> AssetOutline outlineOf(Name name, const Asset& asset, const StateWriter& writer) const {
        AssetOutline outline{Outliner<Asset>::kind, spell(name), asset.digest};
        Outliner<Asset>::describe(asset, outline);
        std::set<std::string> parts;
        Outliner<Asset>::eachPart(asset, [&](Name part) {
            if (!part.empty() && writer.hasWritten(part)) parts.insert(spell(part));
        });
        outline.parts.assign(parts.begin(), parts.end());
        return outline;
    }

    template <class Asset>
    Result<void> takeUp(Shelf<Asset>& shelf, const AssetOutline& outline, StateWarnings& warnings) {
        const Name name = nameSpelled(outline.name);
        const Asset* now = registered<Asset>(name);
        if (now != nullptr && now->digest == outline.digest) return {};
        const std::string subject = std::string{Asset::kind} + ' ' + shown(outline.name);
        if (now == nullptr) warnings.add(remark(subject, "it is not registered, so its entities wait for it"));
        for (const std::string& loss : now ? lossesOf(outline, *now) : std::vector<std::string>{})
            warnings.add(remark(subject, loss + " is gone"));
        if constexpr (requires { Outliner<Asset>::standIn(outline); }) {
            const Result<std::shared_ptr<Asset>> standIn = Outliner<Asset>::standIn(outline);
            if (!standIn) return standIn.error();
            (*standIn)->digest = outline.digest;
            shelf.before->emplace(name, *standIn);
        }
        return {};
    }

    /// A controller's states are left to the animators that are in them.
    template <class Asset> static std::vector<std::string> lossesOf(const AssetOutline& old, const Asset& now) {
        AssetOutline outline;
        Outliner<Asset>::describe(now, outline);
        std::set<Name> parts;
        Outliner<Asset>::eachPart(now, [&](Name part) { parts.insert(part); });
        std::vector<std::string> losses;
        for (const std::string& part : old.parts) {
            if (!parts.contains(nameSpelled(part))) losses.push_back(shown(part));
        }
        for (const auto names : {&AssetOutline::floats, &AssetOutline::bools, &AssetOutline::triggers}) {
            for (const std::string& name : old.*names) {
                if (std::count((outline.*names).begin(), (outline.*names).end(), name) == 0)
                    losses.push_back("parameter " + shown(name));
            }
        }
        return losses;
    }

    kineo::detail::Context<AnyRegistry>& context_;
    std::tuple<Shelf<CompiledClip>, Shelf<CompiledController>, Shelf<CompiledTimeline>,
               Shelf<kineo::detail::CompiledMachine<EntityOf<AnyRegistry>>>, Shelf<CompiledRig>>
        shelves_;
};

} // namespace kineo::io::detail
