// Reports the textures that a scene names and a store lacks.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/detail/spelling.hpp>
#include <kineo/render/view.hpp>

#include <set>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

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
        for (const auto& entry : entries) known.push_back(entry.second.source.name);
        reportUnknownTextures(bindTo(registry), std::exchange(unreported_, {}), known, store);
    }

private:
    std::set<Name> all_;
    std::vector<Name> unreported_;
};

} // namespace kineo::detail
