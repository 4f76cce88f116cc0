// A controller with its clips and textures, and the calls that hand what was loaded to the systems.
#pragma once

#include <kineo/animator/validate.hpp>
#include <kineo/core/detail/linkage.hpp>
#include <kineo/ecs/detail/face.hpp>
#include <kineo/io/clips.hpp>
#include <kineo/io/controller_file.hpp>
#include <kineo/io/detail/files/faults.hpp>

#include <algorithm>
#include <concepts>
#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace kineo::io {

/// All that an .esanimator file leads to. Its clips are named as its refs are, and the prefix goes before both.
struct Character {
    std::string name{}; ///< For `Animator::controller`: the prefix, and the file's name without its extension.
    AnimatorControllerDef controller{};
    std::vector<SpriteAnimClip> clips{}; ///< Without those that only code registers.
    std::vector<TextureSource> textures{};
    std::vector<std::string> warnings{};
};

/// An object with `load(textures)`, such as `sfml::Textures`, or a function of the textures. Either returns a
/// `Result<void>`, a bool or nothing, and replaces a texture whose name it knows.
template <class Store>
concept TextureStore = std::invocable < Store&,
        const std::vector<TextureSource>
& > || requires(Store& store, const std::vector<TextureSource>& textures) {
    store.load(textures);
};

/// A store that can give a texture up, as those of the back ends can. It may be given a name that it lacks.
template <class Store>
concept TextureRemover = requires(Store& store, const std::string& name) {
    store.remove(name);
};

/// `Systems` or one of its layers.
template <class Anim>
concept ClipRegistrar = requires(Anim& anim, const SpriteAnimClip& clip, const AnimatorControllerDef& controller) {
    anim.sprites.registerClip(clip);
    anim.animators.registerController("", controller);
};

namespace detail {

/// A sheet's clip may replace the `known` one of its name, which may be null, only if the two share a texture. That of
/// a new character may only if the two are equal.
KINEO_DETAIL_API Result<void> checkReplacement(const SpriteAnimClip& clip, const SpriteAnimClip* known,
                                               bool ofCharacter);

/// The store of a caller that gave none.
struct NoTextures {
    void load(const std::vector<TextureSource>& /*textures*/) const {}
    void remove(const std::string& /*name*/) const {}
};

/// Calls any kind of store.
template <TextureStore Store> Result<void> loadTextures(Store& store, const std::vector<TextureSource>& textures) {
    const auto load = [&] {
        if constexpr (requires { store.load(textures); }) {
            return store.load(textures);
        } else {
            return store(textures);
        }
    };
    if constexpr (std::is_void_v<decltype(load())>) {
        load();
        return {};
    } else if constexpr (std::same_as<decltype(load()), bool>) {
        return load() ? Result<void>{} : Error{"the texture store refused the textures"};
    } else {
        return load();
    }
}

/// Checks the clips of a `ClipSet` or a `Character`, then takes the one step that can still fail, and only then
/// registers.
Result<void> registerClips(auto& sprites, const auto& set, auto& store) {
    for (const SpriteAnimClip& clip : set.clips) {
        if (auto valid = validateClip(clip); !valid) return valid;
    }
    if (auto loaded = loadTextures(store, set.textures); !loaded) return loaded;
    for (const SpriteAnimClip& clip : set.clips) {
        if (!sprites.registerClip(clip)) return Error{"clip " + shown(clip.name) + " was refused"};
    }
    return {};
}

/// Those of `clips` that no registered controller, timeline or state machine names.
KINEO_DETAIL_API TextSet unusedClips(Context& context, const Texts& clips);

/// Those of `textures` that no registered asset uses. The others are remembered, and given by the first later call
/// that finds them unused.
KINEO_DETAIL_API TextSet unusedTextures(Context& context, const Texts& textures);

/// Reports that `asset`, as in "clip 'idle'", is not there to unregister, and returns false.
KINEO_DETAIL_API bool reportNotRegistered(Context& context, const Message& asset);

/// Removes the textures that have become unused.
template <class Store> void releaseTextures(Context& context, const Texts& textures, Store& store) {
    if constexpr (TextureRemover<Store> && !std::same_as<Store, NoTextures>) {
        for (const std::string& name : unusedTextures(context, textures)) store.remove(name);
    }
}

/// Whether a clip is registered, and no other art has taken its name.
bool isRegistered(const auto& sprites, const SpriteAnimClip& clip) {
    const SpriteAnimClip* known = sprites.getClip(clip.name);
    return known && checkReplacement(clip, known, false);
}

/// Offers each of a set's `assets` to `unregister`, which is false for one that is not there, and reports the first
/// of those. The textures stay if none was there.
bool unregisterEach(Context& context, const char* kind, const auto& assets, const std::vector<TextureSource>& textures,
                    auto& store, auto unregister) {
    Texts absent;
    for (const auto& asset : assets) {
        if (!unregister(asset)) absent.push_back(asset.name);
    }
    if (assets.empty() || absent.size() < assets.size()) releaseTextures(context, namesOf(textures), store);
    return absent.empty() || reportNotRegistered(context, {kind, ' ', shown(absent[0])});
}

} // namespace detail

/// Reads a controller, checks it, and loads the clips that it refers to.
KINEO_DETAIL_API Result<Character> loadCharacter(const std::filesystem::path& path, const LoadOptions& options = {});

/// The same, with the controller's bytes in memory. `path` is where they would lie.
KINEO_DETAIL_API Result<Character> parseCharacter(std::string_view bytes, const std::filesystem::path& path,
                                                  const LoadOptions& options = {});

/// Loads the textures into `store` and registers the clips, replacing those of the same names. A clip must not take
/// over one that shows other art, as when two sheets each have an "idle": that is an error, and `LoadOptions::prefix`
/// is the cure. On an error nothing is registered.
template <ClipRegistrar Anim, TextureStore Store = detail::NoTextures>
Result<void> registerAssets(Anim& anim, const ClipSet& set, Store&& store = {}) {
    for (const SpriteAnimClip& clip : set.clips) {
        if (auto allowed = detail::checkReplacement(clip, anim.sprites.getClip(clip.name), false); !allowed)
            return allowed;
    }
    return detail::registerClips(anim.sprites, set, store);
}

/// The same, with the controller. A character that is new must not take over a different clip of the same name, as
/// when two folders each have an "idle.esanim": that is an error, and `LoadOptions::prefix` is the cure.
template <ClipRegistrar Anim, TextureStore Store = detail::NoTextures>
Result<void> registerAssets(Anim& anim, const Character& character, Store&& store = {}) {
    if (character.name.empty()) return Error{"a character needs a name"};
    detail::Faults faults{"character " + detail::shown(character.name)};
    faults.check(detail::checkController(character.controller));
    for (const SpriteAnimClip& clip : character.clips) {
        if (!anim.animators.getController(character.name))
            faults.check(detail::checkReplacement(clip, anim.sprites.getClip(clip.name), true));
    }
    if (faults.error) return *faults.error;
    Result<void> added = detail::registerClips(anim.sprites, character, store);
    if (added && !anim.animators.registerController(character.name, character.controller))
        return detail::fault(faults.file, "it was refused");
    return added;
}

/// Undoes `registerAssets`: unregisters the clips, and removes from a `TextureRemover` those of the textures that no
/// registered asset uses. A texture that stays goes in the later call that ends its last use. A clip that is not
/// registered, or whose name now has other art, is passed over and reported through `onError`, and the result is then
/// false.
template <ClipRegistrar Anim, TextureStore Store = detail::NoTextures>
bool unregisterAssets(Anim& anim, const ClipSet& set, Store&& store = {}) {
    return detail::unregisterEach(
        contextOf(anim.sprites), "clip", set.clips, set.textures, store, [&](const SpriteAnimClip& clip) {
            return detail::isRegistered(anim.sprites, clip) && anim.sprites.unregisterClip(clip.name);
        });
}

/// The same, with the controller. A clip stays while another controller, a timeline or a state machine names it.
/// Nothing changes if the controller is not registered, or another character has replaced it.
template <ClipRegistrar Anim, TextureStore Store = detail::NoTextures>
bool unregisterAssets(Anim& anim, const Character& character, Store&& store = {}) {
    detail::Context& context = contextOf(anim.sprites);
    const AnimatorControllerDef* known = anim.animators.getController(character.name);
    const auto replaced = [&](const SpriteAnimClip& clip) {
        return !detail::checkReplacement(clip, anim.sprites.getClip(clip.name), false);
    };
    if (!known || *known != character.controller || std::ranges::any_of(character.clips, replaced))
        return detail::reportNotRegistered(context, "controller " + detail::shown(character.name));
    anim.animators.unregisterController(character.name);
    for (const std::string& clip : detail::unusedClips(context, detail::namesOf(character.clips))) {
        if (anim.sprites.getClip(clip)) anim.sprites.unregisterClip(clip);
    }
    detail::releaseTextures(context, detail::namesOf(character.textures), store);
    return true;
}

} // namespace kineo::io

#ifndef KINEO_COMPILED
#include <kineo/io/detail/calls/character.hpp>
#include <kineo/io/detail/calls/unused.hpp>
#endif
