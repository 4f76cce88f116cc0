#pragma once

#include <kineo/scene/costume.hpp>
#include <kineo/sprite/detail/compiled_clip.hpp>

#include <cstdint>

namespace kineo::detail {

/// Beside the sprite animator of an entity that has a costume, or has just lost it.
struct WornClip {
    Name clip{};            ///< The whole name of the clip that the animator counts its frames in.
    std::uint64_t hint = 0; ///< The `Wardrobe::stamp` at which that was looked up. Any value is safe.

    friend void visitFields(const WornClip& worn, auto& field) { field("clip", worn.clip); }
};

/// Finds the flipbook clips of costumes. It must be made before the first clip is registered.
template <class = void> class Wardrobe final : public Service {
public:
    explicit Wardrobe(Context& context) : costumes{context.pool<Costume>()}, clips{Library::of(context, "clip")} {
        clips.onChange([this](const Catalog& before) {
            revision_ = hashOf(revision_, reinterpret_cast<std::uintptr_t>(this));
            before.each([this](const Catalog::Entry& old) {
                const auto& now = clips.catalog()[old.name].asset;
                if (const Asset* either = now ? now.get() : old.asset.get())
                    eachCostumeKey(static_cast<const CompiledClip*>(either)->source.name, [&](Name alias) {
                        if (now || dressed_[alias].asset) now ? dressed_.put(alias, now) : dressed_.erase(alias);
                    });
            });
        });
    }

    const Components<Costume> costumes;
    Library& clips;

    /// The clip that a costume has of its own, or null. The empty costume has the plain ones.
    KINEO_DETAIL_INLINE const CompiledClip* own(Name costume, Name clip) const {
        return static_cast<const CompiledClip*>(
            (costume.empty() ? clips.catalog()[clip] : dressed_[costumeKey(costume, clip)]).asset.get());
    }

    /// That, or else the plain one.
    const CompiledClip* find(Name costume, Name clip) const {
        const CompiledClip* found = own(costume, clip);
        return found ? found : own({}, clip);
    }

    /// It stays the same for as long as the clips of that costume do.
    std::uint64_t stamp(Name costume) const { return costume.hash() + revision_; }

private:
    Catalog dressed_; ///< By `costumeKey`.
    std::uint64_t revision_ = 1;
};

} // namespace kineo::detail
