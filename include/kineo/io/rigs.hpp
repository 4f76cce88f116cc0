// Rigs from DragonBones files. To register them, include <kineo/skeleton.hpp> too.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/io/character.hpp>
#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/files/paths.hpp>
#include <kineo/io/detail/rigs/rig_files.hpp>
#include <kineo/io/rig_set.hpp>
#include <kineo/skeleton/detail/pictures.hpp>
#include <kineo/skeleton/validate.hpp>

#include <algorithm>
#include <concepts>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io {

/// A `std::filesystem::path`, a string or a literal.
template <class T>
concept PathLike = std::convertible_to<const T&, std::filesystem::path>;

/// Reads DragonBones JSON of version 4.0 to 6.0: NAME_ske.json, with its atlas or its loose images beside it.
/// `options.prefix` goes before the name of each rig. An atlas's image that is missing is no error here: the texture
/// store reports it.
template <PathLike Path = std::filesystem::path>
Result<RigSet> loadRigs(const Path& path, const LoadOptions& options = {}) {
    return detail::RigFiles<std::void_t<Path>>::read(path, options);
}

/// The same, from bytes in memory. `path` is where they would lie, which tells where the atlas is.
template <PathLike Path = std::filesystem::path>
Result<RigSet> parseRigs(std::string_view bytes, const Path& path, const LoadOptions& options = {}) {
    return detail::RigFiles<std::void_t<Path>>::read(path, options, bytes);
}

/// Whether a file is for `loadRigs` rather than `loadClips`: it is named as DragonBones names its exports, or it is
/// JSON that has an "armature".
template <PathLike Path = std::filesystem::path> bool holdsRigs(const Path& path, const LoadOptions& options = {}) {
    return detail::RigFiles<std::void_t<Path>>::holds(path, options);
}

/// A `SkeletonSystem`, of any registry.
template <class Skeletons>
concept RigRegistrar = requires(Skeletons& skeletons, const Rig& rig) {
    skeletons.registerRig(rig);
};

/// That, or `Systems` where <kineo/skeleton.hpp> is included.
template <class Anim>
concept RigHolder = RigRegistrar<Anim> || requires(Anim& anim) {
    addSkeletons(anim); /* include <kineo/skeleton.hpp> */
};

namespace detail {

template <RigHolder Anim> auto& skeletonsOf(Anim& anim) {
    if constexpr (RigRegistrar<Anim>) {
        return anim;
    } else {
        return addSkeletons(anim);
    }
}

inline std::set<std::string_view> texturesOf(const Rig& rig) {
    std::set<std::string_view> textures;
    eachPicture(rig, [&](const RigPicture& picture) { textures.insert(textureOf(picture)); });
    textures.erase("");
    return textures;
}

/// A rig may replace the `known` one of its name, which may be null, unless that has art and they share none. Art
/// that has gone, or has moved to another folder, counts as the same if the bones are.
inline Result<void> checkSameRigArt(const Rig& rig, const Rig* known) {
    if (!known) return {};
    const std::set<std::string_view> mine = texturesOf(rig), theirs = texturesOf(*known);
    const bool sameBones = std::ranges::equal(rig.bones, known->bones, {}, &RigBone::name, &RigBone::name);
    for (const std::string_view texture : mine) {
        const auto moved = [&](std::string_view other) { return fileNameOf(other) == fileNameOf(texture); };
        if (theirs.contains(texture) || (sameBones && std::ranges::any_of(theirs, moved))) return {};
    }
    if (theirs.empty() || (mine.empty() && sameBones)) return {};
    return Error{"a rig with other art is already called " + shown(rig.name) + "; load this one with a prefix"};
}

/// How a watcher remembers that a file has given a spring.
inline std::string springKey(const Rig& rig, const RigSpring& spring) {
    return rig.name + '\0' + spring.bone;
}

/// A rig with the springs and masks that the game has added to the `known` one, if there is one, as far as their bones
/// are still there and the rig has none in their place. `fileSprings` are those that the file gave last time.
inline Rig withAdditions(Rig rig, const Rig* known, const TextSet& fileSprings) {
    if (!known) return rig;
    TextSet bones, sprung, masks;
    for (const RigBone& bone : rig.bones) bones.insert(bone.name);
    for (const RigSpring& spring : rig.springs) sprung.insert(spring.bone);
    for (const RigMask& mask : rig.masks) masks.insert(mask.name);
    for (const RigSpring& spring : known->springs) {
        if (bones.contains(spring.bone) && !sprung.contains(spring.bone) &&
            !fileSprings.contains(springKey(rig, spring)))
            rig.springs.push_back(spring);
    }
    for (RigMask mask : known->masks) {
        std::erase_if(mask.bones, [&](const std::string& bone) { return !bones.contains(bone); });
        if (!masks.contains(mask.name) && !bones.contains(mask.name)) rig.masks.push_back(std::move(mask));
    }
    return rig;
}

/// Checks everything, then takes the one step that can still fail, and only then registers. The rigs called `own` may
/// be replaced whatever their art.
Result<void> registerRigs(auto& skeletons, const RigSet& set, auto& store, const TextSet& own = {},
                          const TextSet& fileSprings = {}) {
    for (const Rig& rig : set.rigs) {
        if (auto valid = kineo::validateRig(rig); !valid) return valid;
        const Rig* known = own.contains(rig.name) ? nullptr : skeletons.getRig(rig.name);
        if (auto allowed = checkSameRigArt(rig, known); !allowed) return allowed;
    }
    if (auto loaded = loadTextures(store, set.textures); !loaded) return loaded;
    for (const Rig& rig : set.rigs) {
        if (!skeletons.registerRig(withAdditions(rig, skeletons.getRig(rig.name), fileSprings)))
            return Error{"rig " + shown(rig.name) + " was refused"};
    }
    return {};
}

} // namespace detail

/// Loads the textures into `store` and registers the rigs, replacing those of the same names. `anim` is a `Systems`,
/// which gets `addSkeletons` if it has not had it, or a `SkeletonSystem`. A rig must not take over one that shows other
/// art, as when two files each have an "Armature": that is an error, and `LoadOptions::prefix` is the cure. The
/// springs and masks that the game has added to a rig that is replaced stay; `registerRig` replaces those too.
template <RigHolder Anim, TextureStore Store = detail::NoTextures>
Result<void> registerAssets(Anim& anim, const RigSet& set, Store&& store = {}) {
    return detail::registerRigs(detail::skeletonsOf(anim), set, store);
}

/// Undoes that, as it does for a `ClipSet`.
template <RigHolder Anim, TextureStore Store = detail::NoTextures>
bool unregisterAssets(Anim& anim, const RigSet& set, Store&& store = {}) {
    auto& skeletons = detail::skeletonsOf(anim);
    return detail::unregisterEach(contextOf(skeletons), "rig", set.rigs, set.textures, store, [&](const Rig& rig) {
        const Rig* known = skeletons.getRig(rig.name);
        return known && detail::checkSameRigArt(rig, known) && skeletons.unregisterRig(rig.name);
    });
}

} // namespace kineo::io

#ifndef KINEO_COMPILED
#include <kineo/io/detail/calls/rigs.hpp>
#endif
