// State files: all that a `Snapshot` holds, as JSON that opens on any machine and in every later release.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/io/detail/files.hpp>
#include <kineo/io/detail/state_file.hpp>
#include <kineo/skeleton/components.hpp>
#include <kineo/systems.hpp>

#include <array>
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

struct SavedState {
    std::string text{};
    std::vector<std::string> warnings{}; ///< One for each thing that could not be written, with what to use instead.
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

namespace detail {

/// Calls `use(file, snapshot)`, with a snapshot of the present state and a `StateFile` over it.
template <class Value, class... GameComponents, class AnyRegistry, class Target, class Use>
Result<Value> withStateFile(BasicSystems<AnyRegistry, Target>& anim, const std::string& name, Use use) {
    kineo::detail::Context<AnyRegistry>& context = contextOf(anim);
    if (context.busy())
        return fault(name, "a state cannot be saved or loaded from inside a handler; do it after the update");
    Snapshot snapshot;
    anim.template save<GameComponents...>(snapshot);

    StateMembers members;
    members.add<AnyRegistry, Transform>("Transform");
    members.add<AnyRegistry, Sprite>("Sprite");
    members.add<AnyRegistry, Camera>("Camera");
    members.add<AnyRegistry, Flash>("Flash");
    members.add<AnyRegistry, TimeScale>("TimeScale");
    members.add<AnyRegistry, BasicAnimation<Target>>("Animation");
    members.add<AnyRegistry, BasicSpriteAnimator<Target>>("SpriteAnimator");
    members.add<AnyRegistry, TimelinePlayer>("TimelinePlayer");
    members.add<AnyRegistry, Skeleton>("Skeleton");
    if constexpr (!std::same_as<Target, Sprite>) members.add<AnyRegistry, Target>("Target");
    [[maybe_unused]] std::size_t place = 0;
    (members.add<AnyRegistry, GameComponents>(gameLabel(place++)), ...);

    const std::array<GameComponent, sizeof...(GameComponents)> listed{
        GameComponent{kineo::detail::typeId<kineo::detail::SavedPool<AnyRegistry, GameComponents>>(),
                      kineo::detail::typeName<GameComponents>()}...};
    StateFile<AnyRegistry> file{context, snapshot, listed, members};
    return use(file, snapshot);
}

template <class... GameComponents> Result<SavedState> writeState(auto& anim, const std::string& name) {
    return withStateFile<SavedState, GameComponents...>(
        anim, name, [&](auto& file, const Snapshot& /*snapshot*/) -> Result<SavedState> {
            std::vector<std::string> warnings;
            Result<std::string> text = file.write(name, warnings);
            if (!text) return text.error();
            return SavedState{std::move(*text), std::move(warnings)};
        });
}

} // namespace detail

/// The entities, the library's components, the tweens and the listed components of the game, as text. It fails from
/// inside a handler, and for a world past the `limits` of a file.
template <Storable... GameComponents, class AnyRegistry, class Target>
Result<SavedState> serializeState(BasicSystems<AnyRegistry, Target>& anim) {
    return detail::writeState<GameComponents...>(anim, "<memory>");
}

/// Replaces the state by that of the text, as `restore` does by a snapshot's. Register the assets and add the layers
/// first. The game's components are matched by their place in the list, and their fields by label. A failure changes
/// nothing. `path` only names the text in messages.
template <Storable... GameComponents, class AnyRegistry, class Target>
Result<RestoredState> restoreState(BasicSystems<AnyRegistry, Target>& anim, std::string_view text,
                                   const std::filesystem::path& path = "<memory>") {
    const std::string name = detail::pathText(path);
    return detail::withStateFile<RestoredState, GameComponents...>(
        anim, name, [&](auto& file, const Snapshot& snapshot) -> Result<RestoredState> {
            RestoredState restored;
            if (const Result<void> read = file.read(text, name, restored.warnings); !read) return read.error();
            anim.restore(snapshot);
            return restored;
        });
}

/// `serializeState`, into a file. It is atomic: a failure, a crash or a full disk leaves the old file whole.
template <Storable... GameComponents, class AnyRegistry, class Target>
Result<SavedState> saveState(BasicSystems<AnyRegistry, Target>& anim, const std::filesystem::path& path) {
    Result<SavedState> saved = detail::writeState<GameComponents...>(anim, detail::pathText(path));
    if (!saved) return saved;
    if (const Result<void> written = detail::saveFile(path, saved->text); !written) return written.error();
    return saved;
}

/// `restoreState`, from a file.
template <Storable... GameComponents, class AnyRegistry, class Target>
Result<RestoredState> loadState(BasicSystems<AnyRegistry, Target>& anim, const std::filesystem::path& path) {
    const Result<std::string> bytes = detail::readFile(path);
    if (!bytes) return bytes.error();
    return restoreState<GameComponents...>(anim, *bytes, path);
}

/// Counts what a state file holds, with no need for its assets or the game's types. It refuses one that is damaged.
template <class Unused = void>
Result<StateSummary> summarizeState(std::string_view text, const std::filesystem::path& path = "<memory>");

} // namespace kineo::io

#ifdef KINEO_COMPILED
extern template class kineo::io::detail::StateFile<kineo::Registry>;
#endif

#if KINEO_DETAIL_DEFINITIONS
#include <kineo/io/detail/state_reader.hpp>

namespace kineo::io {

template <class Unused> Result<StateSummary> summarizeState(std::string_view text, const std::filesystem::path& path) {
    Result<detail::JsonTree> tree = detail::parseJsonTree(text, detail::pathText(path));
    if (!tree) return tree.error();
    detail::JsonDocument document{std::move(*tree), detail::pathText(path)};
    const detail::Json root{document}, sections = detail::openSections(document);
    if (const auto damage = root.failed() ? std::nullopt : detail::findDamage<Unused>(document)) root.fail(*damage);

    StateSummary summary{root["version"].integer(), static_cast<bool>(root["checks"]),
                         sections["entities"]["living"].size(), sections["tweens"]["list"].size()};
    for (const detail::Json& asset : sections["assets"].items())
        summary.assets.push_back(asset["kind"].textOr("clip") + ' ' + detail::shown(asset["name"].textOr()));
    const std::vector<detail::Json> listed = sections["listed"].items();
    for (const detail::Json& pool : sections.unasked()) {
        std::string name{pool.key()};
        const std::size_t number =
            name.starts_with("game") ? detail::wholeNumber<std::size_t>(pool.key().substr(4)).value_or(0) : 0;
        if (number != 0 && number <= listed.size()) name += " (" + listed[number - 1].text() + ')';
        if (pool.kind() == detail::JsonKind::Array) summary.components.push_back({std::move(name), pool.size()});
    }
    if (document.error) return *document.error;
    return summary;
}

} // namespace kineo::io
#endif
