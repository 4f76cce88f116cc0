// What the texture stores of the back ends do alike.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/detail/text.hpp>
#include <kineo/core/error.hpp>
#include <kineo/render/view.hpp>
#include <kineo/scene/texture_source.hpp>

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

inline std::string pixelsText(std::int64_t width, std::int64_t height) {
    return Message{width, " x ", height, " pixels"};
}

/// Checks that a source has a path, or else as many bytes as its size needs.
inline Result<void> checkSource(const TextureSource& source) {
    if (source.pixels.empty()) return source.path.empty() ? Error{"it has neither a path nor pixels"} : Result<void>{};
    const auto length = [](int side) { return static_cast<std::uint64_t>(side); };
    if (source.width > 0 && source.height > 0 &&
        source.pixels.size() == 4 * length(source.width) * length(source.height))
        return {};
    return Error{Message{source.pixels.size(), " bytes are not ", pixelsText(source.width, source.height), " of RGBA"}};
}

/// Checks a texture's name against a store's `entries`, and puts that name before any error from loading it.
Result<void> checkTexture(const auto& entries, const std::string& name, const Result<void>& loaded) {
    const auto fault = [&](const std::string& what) { return Error{"texture " + quote(name) + ": " + what}; };
    if (name.empty()) return fault("it needs a name");
    const auto known = entries.find(name);
    if (known != entries.end() && known->second.name != name)
        return fault("it has the same hash as " + quote(known->second.name) + "; rename one of them");
    return loaded ? loaded : fault(loaded.error().message);
}

/// The smoothing that a load sets, if any. A file that asks for what it did before leaves the game's own choice alone.
inline std::optional<bool> newSmoothing(std::optional<bool> before, std::optional<bool> asked) {
    return asked == before ? std::nullopt : asked;
}

/// Tells the `onError` of a registry's systems, if it has any.
KINEO_DETAIL_API void reportTo(const Binding& binding, const std::string& problem);

/// The same for textures that are not among the `known` ones of a `store`, which is the name of its class.
KINEO_DETAIL_API void reportUnknownTextures(const Binding& binding, const std::vector<Name>& names, const Texts& known,
                                            const char* store);

/// The textures that were asked for and not found. Each is reported once.
class MissingTextures {
public:
    void add(Name name) {
        if (all_.insert(name).second) unreported_.push_back(name);
    }

    /// Tells the `onError` of a registry's systems of those that are new.
    void report(auto& registry, const auto& entries, const char* store) {
        if (unreported_.empty()) return;
        Texts known;
        for (const auto& entry : entries) known.push_back(entry.second.name);
        reportUnknownTextures(bindTo(registry), std::exchange(unreported_, {}), known, store);
    }

private:
    std::set<Name> all_;
    std::vector<Name> unreported_;
};

} // namespace kineo::detail
