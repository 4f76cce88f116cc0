// The section "textures" of a state file. A texture is named by its path, which depends on where the game is installed.
// A file name alone does not tell which texture it has become, since many share one. The assets that show it do.
#pragma once

#include <kineo/io/detail/state/assets.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::io::detail {

struct TextureUse {
    std::string path{};
    Texts assets{}; ///< The names of those that show it.

    friend void visitFields(const TextureUse& use, auto& field) {
        field("path", use.path);
        field("shownBy", use.assets);
    }
};

/// Calls `visit(asset, text)` for each text, such as a texture's path, in each registered asset.
void eachTextOfAssets(kineo::detail::SavedState& saved, auto visit) {
    for (std::size_t kind = 0; kind < libraryLabels.size(); ++kind) {
        const SavedCatalog* library = catalogIn(saved, kind);
        if (!library) continue;
        library->catalog->each([&](const Catalog::Entry& entry) {
            for (const Name text : entry.asset->mentions) visit(entry.name, saved.names->text(text));
        });
    }
}

/// Of the `textures`, and of all that could be mistaken for them.
template <class = void>
std::vector<TextureUse> textureUsesOf(kineo::detail::SavedState& saved, const std::set<Name>& textures) {
    std::set<Name> fileNames;
    for (const Name texture : textures) fileNames.insert(fileNameOf(saved.names->text(texture)));
    fileNames.erase(Name{});
    std::map<std::string, TextSet> shownBy;
    eachTextOfAssets(saved, [&](Name asset, const std::string& text) {
        if (fileNames.contains(fileNameOf(text))) shownBy[text].insert(spellName(asset, saved.names->text(asset)));
    });
    std::vector<TextureUse> uses;
    for (const auto& [path, assets] : shownBy) uses.push_back({path, {assets.begin(), assets.end()}});
    return uses;
}

/// Finds the textures of a file among those here. No two become one.
template <class = void> class TextureMover {
public:
    /// A path that is not known here goes to the one that ends most like it, of those with its file name that its
    /// assets show now.
    TextureMover(const std::vector<TextureUse>& uses, kineo::detail::SavedState& saved) : names_{*saved.names} {
        std::map<std::pair<Name, Name>, TextSet> shown; // by asset and file name
        eachTextOfAssets(saved, [&](Name asset, const std::string& text) {
            shown[{asset, fileNameOf(text)}].insert(text);
        });
        std::set<std::tuple<std::size_t, std::string_view, std::string_view>, std::greater<>> moves;
        for (const TextureUse& use : uses) {
            if (names_.texts().contains(use.path)) take(use.path, use.path);
            for (const std::string& asset : use.assets) {
                for (const std::string& now : shown[{nameSpelled(asset), fileNameOf(use.path)}])
                    moves.emplace(sharedEnd(use.path, now), use.path, now);
            }
        }
        for (const auto& [shared, was, now] : moves) {
            if (take(was, now) && !folders_)
                folders_.emplace(was.substr(0, was.size() - shared), now.substr(0, now.size() - shared));
        }
    }

    /// Any other path moves with the install folder, if that leads to a known one. Otherwise it stays as it is.
    Name find(std::string_view path) {
        const Name name = nameSpelled(path);
        if (folders_ && !moved_.contains(name) && !names_.texts().contains(name) && path.starts_with(folders_->first)) {
            const Name there = folders_->second + std::string{path.substr(folders_->first.size())};
            if (!path.empty() && names_.texts().contains(there)) take(name, there);
        }
        return moved_.contains(name) ? moved_[name] : name;
    }

private:
    static std::size_t sharedEnd(std::string_view one, std::string_view other) {
        return static_cast<std::size_t>(std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first -
                                        one.rbegin());
    }

    bool take(Name was, Name now) {
        return !moved_.contains(was) && taken_.insert(now).second && moved_.emplace(was, now).second;
    }

    const NameBook& names_;
    std::unordered_map<Name, Name> moved_;
    std::set<Name> taken_;
    std::optional<std::pair<std::string, std::string>> folders_; ///< At the save, and here.
};

} // namespace kineo::io::detail
