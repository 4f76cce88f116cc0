// A controller with its clips and textures, and the calls that hand what was loaded to the systems.
#pragma once

#include <kineo/animator/validate.hpp>
#include <kineo/io/clips.hpp>
#include <kineo/io/controller_file.hpp>

#include <algorithm>
#include <concepts>
#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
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

/// `Systems` or one of its layers.
template <class Anim>
concept ClipRegistrar = requires(Anim& anim, const SpriteAnimClip& clip, const AnimatorControllerDef& controller) {
    anim.sprites.registerClip(clip);
    anim.animators.registerController("", controller);
};

namespace detail {

inline std::string atState(const std::string& path, const std::string& cause) {
    return path.empty() ? cause : "state " + shown(path) + ": " + cause;
}

inline Result<void> checkController(const AnimatorControllerDef& controller, const std::string& file) {
    const std::vector<AnimatorFault> faults = validateController(controller);
    if (faults.empty()) return {};
    return fault(file, atState(faults[0].path, faults[0].message));
}

inline std::vector<std::string*> clipRefsOf(AnimatorMotion& motion) {
    std::vector<std::string*> refs;
    if (auto* single = std::get_if<AnimatorClip>(&motion)) refs.push_back(&single->clip);
    if (auto* blend = std::get_if<AnimatorBlend1D>(&motion)) {
        for (AnimatorBlendThreshold& stop : blend->thresholds) refs.push_back(&stop.clip);
    }
    if (auto* blend = std::get_if<AnimatorDirectionalBlend>(&motion)) {
        for (AnimatorDirection& direction : blend->directions) refs.push_back(&direction.clip);
    }
    return refs;
}

inline Result<void> gatherClips(std::vector<AnimatorState>& states, const std::string& parent,
                                const std::string& prefix, ClipGatherer& gatherer) {
    for (AnimatorState& state : states) {
        const auto path = [&] { return parent.empty() ? state.name : parent + STATE_PATH_SEP + state.name; };
        for (std::string* ref : clipRefsOf(state.motion)) {
            if (const Result<void> added = gatherer.add(*ref); !added)
                return Error{atState(path(), added.error().message)};
            ref->insert(0, prefix);
        }
        if (auto* machine = std::get_if<AnimatorSubMachine>(&state.motion)) {
            if (Result<void> inner = gatherClips(machine->states, path(), prefix, gatherer); !inner) return inner;
        }
    }
    return {};
}

inline Result<Character> characterOf(std::string_view bytes, const std::string& file, ClipLoader& loader) {
    Result<AnimatorControllerDef> controller = readJson(bytes, file, readControllerDocument);
    if (!controller) return controller.error();
    if (const Result<void> valid = checkController(*controller, file); !valid) return valid.error();
    const std::string& prefix = loader.options().prefix;
    ClipGatherer gatherer{loader, file};
    if (const Result<void> all = gatherClips(controller->states, "", prefix, gatherer); !all)
        return fault(file, all.error().message);
    Result<ClipSet> set = std::move(gatherer).finish();
    if (!set) return set.error();
    return Character{prefix + stemOf(file), std::move(*controller), std::move(set->clips), std::move(set->textures),
                     std::move(set->warnings)};
}

struct NoTextures {
    void load(const std::vector<TextureSource>& /*textures*/) const {}
};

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

/// Checks everything, then takes the one step that can still fail, and only then registers.
template <class Anim, class Store>
Result<void> registerClips(Anim& anim, const std::vector<SpriteAnimClip>& clips,
                           const std::vector<TextureSource>& textures, Store& store) {
    for (const SpriteAnimClip& clip : clips) {
        if (Result<void> valid = validateClip(clip); !valid) return valid;
    }
    if (Result<void> loaded = loadTextures(store, textures); !loaded) return loaded;
    for (const SpriteAnimClip& clip : clips) {
        if (!anim.sprites.registerClip(clip)) return Error{"clip " + shown(clip.name) + " was refused"};
    }
    return {};
}

} // namespace detail

/// Reads a controller, checks it, and loads the clips that it refers to.
inline Result<Character> loadCharacter(const std::filesystem::path& path, const LoadOptions& options = {}) {
    detail::ClipLoader loader{options};
    const Result<std::string> bytes = loader.files().read(detail::pathText(path));
    if (!bytes) return bytes.error();
    return detail::characterOf(*bytes, detail::pathText(path), loader);
}

/// The same, with the controller's bytes in memory. `path` is where they would lie.
inline Result<Character> parseCharacter(std::string_view bytes, const std::filesystem::path& path,
                                        const LoadOptions& options = {}) {
    detail::ClipLoader loader{options};
    return detail::characterOf(bytes, detail::pathText(path), loader);
}

/// Loads the textures into `store` and registers the clips, replacing those of the same names. A clip must not take
/// over one that shows other art, as when two sheets each have an "idle": that is an error, and `LoadOptions::prefix`
/// is the cure. On an error nothing is registered.
template <ClipRegistrar Anim, TextureStore Store = detail::NoTextures>
Result<void> registerAssets(Anim& anim, const ClipSet& set, Store&& store = {}) {
    for (const SpriteAnimClip& clip : set.clips) {
        const SpriteAnimClip* known = anim.sprites.getClip(clip.name);
        const auto sameArt = [&](const SpriteAnimFrame& frame) {
            return frame.texture == known->frames.front().texture;
        };
        if (known != nullptr && !clip.frames.empty() && std::none_of(clip.frames.begin(), clip.frames.end(), sameArt)) {
            return Error{"a clip with other art is already called " + detail::shown(clip.name) +
                         "; load this one with a prefix"};
        }
    }
    return detail::registerClips(anim, set.clips, set.textures, store);
}

/// The same, with the controller. A character that is new must not take over a different clip of the same name, as
/// when two folders each have an "idle.esanim": that is an error, and `LoadOptions::prefix` is the cure.
template <ClipRegistrar Anim, TextureStore Store = detail::NoTextures>
Result<void> registerAssets(Anim& anim, const Character& character, Store&& store = {}) {
    if (character.name.empty()) return Error{"a character needs a name"};
    const std::string who = "character " + detail::shown(character.name);
    if (Result<void> valid = detail::checkController(character.controller, who); !valid) return valid;
    if (anim.animators.getController(character.name) == nullptr) {
        for (const SpriteAnimClip& clip : character.clips) {
            if (const SpriteAnimClip* known = anim.sprites.getClip(clip.name); known != nullptr && *known != clip)
                return detail::fault(who,
                                     "another clip is called " + detail::shown(clip.name) + "; load it with a prefix");
        }
    }
    if (Result<void> added = detail::registerClips(anim, character.clips, character.textures, store); !added)
        return added;
    if (!anim.animators.registerController(character.name, character.controller))
        return detail::fault(who, "it was refused");
    return {};
}

} // namespace kineo::io
