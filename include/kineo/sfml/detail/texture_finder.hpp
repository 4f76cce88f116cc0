#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/sfml/textures.hpp>

#include <memory>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Looks textures up on behalf of entities, and reports each missing one once.
class TextureFinder {
public:
    explicit TextureFinder(const sfml::Textures& textures) : textures_{&textures} {}

    const sf::Texture* find(Name name) {
        const sf::Texture* texture = textures_->find(name);
        if (texture == nullptr && missed_.insert(name).second) unreported_.push_back(name);
        return texture;
    }

    /// The texture a quarter turn anticlockwise.
    const sf::Texture* findTurned(Name name) {
        if (find(name) == nullptr) return nullptr;
        const auto& entry = textures_->entries_.find(name)->second;
        if (!entry.turned) {
            auto turned = std::make_unique<sf::Texture>();
            if (uploadTurned(*turned, entry.texture)) entry.turned = std::move(turned);
        }
        if (entry.turned) entry.turned->setSmooth(entry.texture.isSmooth());
        return entry.turned.get();
    }

    /// Tells the `onError` of a registry's systems about the textures that were first missed since the last call.
    template <class AnyRegistry> void report(AnyRegistry& registry) {
        if (unreported_.empty()) return;
        std::vector<std::string> known;
        known.reserve(textures_->size());
        for (const auto& [name, entry] : textures_->entries_) known.push_back(entry.name);
        const auto context = Context<AnyRegistry>::of(registry);
        const char* const hint = known.empty() ? " (pass the sfml::Textures to io::registerAssets, or load them)" : "";
        for (const Name name : std::exchange(unreported_, {}))
            context->report(context->names->unknown("texture", name, known) + hint);
    }

private:
    const sfml::Textures* textures_;
    std::unordered_set<Name> missed_;
    std::vector<Name> unreported_;
};

} // namespace kineo::detail
