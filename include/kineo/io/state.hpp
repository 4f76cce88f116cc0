// State files: all that a `Snapshot` holds, as JSON that opens on any machine and in every later release.
#pragma once

#include <kineo/io/detail/state/state_calls.hpp>
#include <kineo/io/files.hpp>
#include <kineo/systems.hpp>

#include <concepts>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io {

/// A component of the game that a state file can hold. Reading starts from its default value.
template <class T>
concept Storable = Checksummable<T> && std::default_initializable<T>;

struct SaveOptions {
    /// On: what a file cannot hold, such as a closure, is left out with a warning. Off: it makes the save fail.
    bool dropUnsaveable = false;
};

struct SavedState {
    std::string text{};
    std::vector<std::string>
        warnings{}; ///< One for each thing that `dropUnsaveable` left out, with what to use instead.
};

struct RestoredState {
    std::vector<std::string> warnings{}; ///< One for each thing that the file names and that is gone.
};

/// What a state file holds, for tools.
struct StateSummary {
    struct Count {
        std::string name{};
        std::size_t count = 0;
    };

    int version = 0;
    bool checked = false; ///< It has its checks, which all hold.
    std::size_t entities = 0, tweens = 0;
    std::vector<Count> components{};   ///< By type. The game's are named as in "game1 (Fighter)".
    std::vector<std::string> assets{}; ///< Those in use, as in "clip 'walk'".
};

/// The entities, the library's components, the tweens and the listed `Storable` components of the game, as text. It
/// fails if that would lose something, from inside a handler, and for a world past the `limits` of a file.
template <Saveable... GameComponents, class AnyRegistry, class Target>
Result<SavedState> serializeState(BasicSystems<AnyRegistry, Target>& anim, const SaveOptions& options = {}) {
    return detail::prepareState<GameComponents...>(anim, "<memory>").write(options);
}

/// Replaces the state by that of the text, as `restore` does by a snapshot's. Register the assets and add the layers
/// first. The game's components are matched by the names of their types, and their fields by label. A failure changes
/// nothing. `path` only names the text in messages.
template <Saveable... GameComponents, class AnyRegistry, class Target>
Result<RestoredState> restoreState(BasicSystems<AnyRegistry, Target>& anim, std::string_view text,
                                   const std::filesystem::path& path = "<memory>") {
    return detail::prepareState<GameComponents...>(anim, path).read(text);
}

/// `serializeState`, into a file. It is atomic: a failure, a crash or a full disk leaves the old file whole.
template <Saveable... GameComponents, class AnyRegistry, class Target>
Result<SavedState> saveState(BasicSystems<AnyRegistry, Target>& anim, const std::filesystem::path& path,
                             const SaveOptions& options = {}) {
    Result<SavedState> saved = detail::prepareState<GameComponents...>(anim, path).write(options);
    if (!saved) return saved;
    if (const auto written = detail::saveFile(path, saved->text); !written) return written.error();
    return saved;
}

/// `restoreState`, from a file.
template <Saveable... GameComponents, class AnyRegistry, class Target>
Result<RestoredState> loadState(BasicSystems<AnyRegistry, Target>& anim, const std::filesystem::path& path) {
    const Result<std::string> bytes = detail::readFile(path);
    if (!bytes) return bytes.error();
    return restoreState<GameComponents...>(anim, *bytes, path);
}

/// Counts what a state file holds, with no need for its assets or the game's types. It refuses one that is damaged.
KINEO_DETAIL_API Result<StateSummary> summarizeState(std::string_view text,
                                                     const std::filesystem::path& path = "<memory>");

} // namespace kineo::io

#ifndef KINEO_COMPILED
#include <kineo/io/detail/state/file.hpp>
#endif
