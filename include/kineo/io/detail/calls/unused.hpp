// Finds what nothing uses any more, once assets have been unregistered.
#pragma once

#include <kineo/ecs/detail/library.hpp>
#include <kineo/io/character.hpp>

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

namespace kineo::io::detail {

/// Those of `names` that no registered asset of these kinds mentions.
TextSet namedByNone(Context& context, std::initializer_list<std::string_view> kinds, const auto& names) {
    std::map<Name, std::string_view> left;
    for (const std::string& name : names) left.emplace(name, name);
    for (const std::string_view kind : kinds) {
        const auto* library = static_cast<const Library*>(context.findPart(hashText(kind)));
        if (!library) continue;
        library->catalog().each([&](const Catalog::Entry& entry) {
            for (const Name used : entry.asset->mentions) left.erase(used);
        });
    }
    TextSet unused;
    for (const auto& entry : left) unused.emplace(entry.second);
    return unused;
}

/// The textures that were to go with their set, while another asset still used them.
struct KeptTextures final : Service {
    explicit KeptTextures(Context& /*context*/) {}

    TextSet names;
};

KINEO_DETAIL_API TextSet unusedClips(Context& context, const Texts& clips) {
    return namedByNone(context, {"controller", "timeline", "state machine"}, clips);
}

KINEO_DETAIL_API TextSet unusedTextures(Context& context, const Texts& textures) {
    TextSet& kept = context.share<KeptTextures>().names;
    kept.insert(textures.begin(), textures.end());
    TextSet unused = namedByNone(context, {"clip", "rig", "timeline"}, kept);
    for (const std::string& name : unused) kept.erase(name);
    return unused;
}

KINEO_DETAIL_API bool reportNotRegistered(Context& context, const Message& asset) {
    return context.report("unregisterAssets: " + asset + " is not registered, or another has taken its name");
}

} // namespace kineo::io::detail
