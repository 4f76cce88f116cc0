// What the calls of `state.hpp` do while they still know the game's types.
#pragma once

#include <kineo/io/detail/files/paths.hpp>
#include <kineo/io/detail/state/members.hpp>
#include <kineo/systems.hpp>

#include <concepts>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io {

struct RestoredState;
struct SavedState;
struct SaveOptions;

namespace detail {

/// One save or load, over a snapshot of the present state.
template <class Engine> class StateCalls {
public:
    bool busy() const;
    Result<SavedState> write(const SaveOptions& options);
    /// Reads the text into the snapshot, and restores that.
    Result<RestoredState> read(std::string_view text);

    Context& context;
    std::string file;           ///< For messages.
    std::vector<TypeId> listed; ///< The game's components, in order.
    StateMembers members;
    Snapshot snapshot{}; ///< Empty inside a handler.
};

template <class = void> class StateFile;

template <class... GameComponents, class AnyRegistry, class Target>
StateCalls<StateFile<>> prepareState(BasicSystems<AnyRegistry, Target>& anim, const std::filesystem::path& path) {
    StateCalls<StateFile<>> state{contextOf(anim),
                                  pathText(path),
                                  {typeId<GameComponents>()...},
                                  StateMembers{Adapter<AnyRegistry>::world(anim.registry())}};
    if (!state.busy()) anim.template save<GameComponents...>(state.snapshot);
    StateMembers& members = state.members;
    members.add<BasicAnimation<Target>>("Animation");
    members.add<BasicSpriteAnimator<Target>>("SpriteAnimator");
    if constexpr (!std::same_as<Target, Sprite>) members.add<Target>("Target");
    [[maybe_unused]] int place = 0;
    (members.add<GameComponents>("game" + std::to_string(++place)), ...);
    return state;
}

} // namespace detail
} // namespace kineo::io
