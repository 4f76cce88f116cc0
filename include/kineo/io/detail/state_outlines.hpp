// What a state file says of the assets that its entities use: enough to tell whether each has changed, and to stand in
// for the old version if so. Loading then migrates from that stand-in, by the very code of a hot reload.
#pragma once

#include <kineo/animator/detail/compiled_controller.hpp>
#include <kineo/fsm/detail/compiled_machine.hpp>
#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/state_visitor.hpp>
#include <kineo/skeleton/detail/compiled_rig.hpp>
#include <kineo/sprite/detail/compiled_clip.hpp>
#include <kineo/timeline/detail/compiled_timeline.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace kineo::io::detail {

using kineo::detail::CompiledClip;
using kineo::detail::CompiledController;
using kineo::detail::CompiledRig;
using kineo::detail::CompiledTimeline;

enum class AssetKind : std::uint8_t { Clip, Controller, Timeline, Machine, Rig };

constexpr std::string_view enumNames(AssetKind /*kind*/) {
    return "clip controller timeline machine rig";
}

struct AssetOutline {
    AssetKind kind = AssetKind::Clip;
    std::string name{};
    std::uint64_t digest = 0;
    std::vector<Time> frames{};                             ///< The durations of a clip's.
    std::vector<std::string> floats{}, bools{}, triggers{}; ///< A controller's parameters.
    std::vector<std::string> states{};                      ///< The paths of a controller's leaves.
    bool faces = false;                                     ///< A controller has a directional blend.
    std::vector<std::string> parts{}; ///< Those of a machine's states or a rig's parts that the file names.

    std::size_t size() const { return 1 + frames.size() + states.size(); }
};

void visitFields(const AssetOutline& outline, auto& field) {
    using kineo::detail::expectField;
    field("kind", outline.kind);
    field("name", outline.name);
    field("digest", outline.digest);
    field("frames", outline.frames);
    field("floats", outline.floats);
    expectField(field, outline.floats.size() <= kineo::detail::maxFloats, "a controller has at most 16 floats");
    field("bools", outline.bools);
    expectField(field, outline.bools.size() <= kineo::detail::maxFlags, "a controller has at most 64 bools");
    field("triggers", outline.triggers);
    expectField(field, outline.triggers.size() <= kineo::detail::maxFlags, "a controller has at most 64 triggers");
    field("states", outline.states);
    const bool statesFit = !outline.states.empty() && outline.states.size() <= kineo::detail::maxStates;
    expectField(field, statesFit || outline.kind != AssetKind::Controller, "a controller has 1 to 65,535 states");
    field("faces", outline.faces);
    field("parts", outline.parts);
}

/// Each specialisation has its `kind`; `describe`, which fills an outline; `standIn`, which makes an asset from one if
/// a migration needs that; and `eachPart`, which visits the names of the parts that components hold by name.
template <class Asset> struct Outliner;

struct PlainOutliner {
    static void describe(const auto& /*asset*/, AssetOutline& /*outline*/) {}
    static void eachPart(const auto& /*asset*/, auto /*visit*/) {}
};

template <> struct Outliner<CompiledClip> : PlainOutliner {
    static constexpr AssetKind kind = AssetKind::Clip;

    static void describe(const auto& clip, AssetOutline& outline) {
        for (const SpriteAnimFrame& frame : clip.source.frames) outline.frames.push_back(frame.duration);
    }

    template <class Clip = CompiledClip> static Result<std::shared_ptr<Clip>> standIn(const AssetOutline& outline) {
        SpriteAnimClip clip{.name = outline.name};
        for (const Time duration : outline.frames) clip.frames.push_back({.duration = duration});
        if (const Result<void> valid = validateClip(clip); !valid) return valid.error();
        return std::make_shared<Clip>(std::move(clip));
    }
};

template <> struct Outliner<CompiledController> : PlainOutliner {
    static constexpr AssetKind kind = AssetKind::Controller;

    static void describe(const auto& controller, AssetOutline& outline) {
        for (const AnimatorParam& param : controller.source.parameters) {
            const bool isFloat = param.type == AnimatorParamType::Float, isBool = param.type == AnimatorParamType::Bool;
            (isFloat ? outline.floats : isBool ? outline.bools : outline.triggers).push_back(param.name);
        }
        for (const auto& leaf : controller.leaves) outline.states.push_back(leaf.path);
        outline.faces = controller.faces;
    }

    template <class Controller = CompiledController>
    static Result<std::shared_ptr<Controller>> standIn(const AssetOutline& outline) {
        AnimatorControllerDef def{.initialState = outline.states.front()};
        for (const std::string& name : outline.floats) def.parameters.push_back({name, AnimatorParamType::Float});
        for (const std::string& name : outline.bools) def.parameters.push_back({name, AnimatorParamType::Bool});
        for (const std::string& name : outline.triggers) def.parameters.push_back({name, AnimatorParamType::Trigger});
        for (const std::string& path : outline.states) def.states.push_back({.name = path});
        return std::make_shared<Controller>(std::move(def), outline.faces);
    }
};

template <> struct Outliner<CompiledTimeline> : PlainOutliner {
    static constexpr AssetKind kind = AssetKind::Timeline;

    template <class Timeline = CompiledTimeline>
    static Result<std::shared_ptr<Timeline>> standIn(const AssetOutline& /*outline*/) {
        return std::make_shared<Timeline>(TimelineDef{});
    }
};

template <class AnyEntity> struct Outliner<kineo::detail::CompiledMachine<AnyEntity>> : PlainOutliner {
    static constexpr AssetKind kind = AssetKind::Machine;

    static void eachPart(const auto& machine, auto visit) {
        for (const auto& state : machine.states) visit(state.name);
    }
};

template <> struct Outliner<CompiledRig> : PlainOutliner {
    static constexpr AssetKind kind = AssetKind::Rig;

    static void eachPart(const auto& rig, auto visit) { rig.eachPartName(visit); }
};

} // namespace kineo::io::detail
