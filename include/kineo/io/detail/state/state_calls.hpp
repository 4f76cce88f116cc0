// What the calls of `state.hpp` do while they still know the game's types.
#pragma once

#include <kineo/io/detail/files/paths.hpp>
#include <kineo/io/detail/state/members.hpp>
#include <kineo/systems.hpp>

#include <concepts>
#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace kineo::io {

struct RestoredState;
struct SavedState;
struct SaveOptions;

namespace detail {

/// A component of the game, without its type.
struct ListedComponent {
    TypeId key;
    std::string name;          ///< Its `PortableName`.
    std::string_view spelling; ///< This compiler's.
    void (StateMembers::*addMembers)(const std::string& label);
};

/// One save or load, over a snapshot of the present state.
template <class Engine> class StateCalls {
public:
    bool busy() const;
    Result<SavedState> write(const SaveOptions& options);
    /// Reads the text into the snapshot, and restores that.
    Result<RestoredState> read(std::string_view text);

    Context& context;
    std::string file;                    ///< For messages.
    std::vector<ListedComponent> listed; ///< The game's components, in order.
    StateMembers members;
    Snapshot snapshot{}; ///< Empty inside a handler.
};

template <class = void> class StateFile;

template <class T> constexpr void requireStorable() {
    requireFields<T>();
    static_assert(std::is_default_constructible_v<T>, "a component in a state file needs a default constructor");
}

template <class... GameComponents, class AnyRegistry, class Target>
StateCalls<StateFile<>> prepareState(BasicSystems<AnyRegistry, Target>& anim, const std::filesystem::path& path) {
    (requireStorable<GameComponents>(), ...);
    StateCalls<StateFile<>> state{contextOf(anim),
                                  pathText(path),
                                  {ListedComponent{typeId<GameComponents>(), PortableName<GameComponents>::text(),
                                                   typeName<GameComponents>(), &StateMembers::add<GameComponents>}...},
                                  StateMembers{Adapter<AnyRegistry>::world(anim.registry())}};
    if (!state.busy()) anim.template save<GameComponents...>(state.snapshot);
    StateMembers& members = state.members;
    members.add<BasicAnimation<Target>>("Animation");
    members.add<BasicSpriteAnimator<Target>>("SpriteAnimator");
    if constexpr (!std::same_as<Target, Sprite>) members.add<Target>("Target");
    return state;
}

} // namespace detail
} // namespace kineo::io
