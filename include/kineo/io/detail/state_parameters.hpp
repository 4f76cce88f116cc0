// An animator's parameters and trigger lifetimes as a state file holds them: by name, and not by slot.
#pragma once

#include <kineo/animator/detail/compiled_controller.hpp>
#include <kineo/io/detail/state_visitor.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kineo::io::detail {

/// The slots of a controller's parameters, with their keys in a file.
struct ParamKeys {
    struct Param {
        std::string key;
        AnimatorParamType type;
        std::uint32_t slot;
    };

    /// Keys that start with this stand for no parameter. One whose name does is spelled by its hash.
    static constexpr char reserved = '(';

    std::vector<Param> params{};
    std::optional<std::uint32_t> facingSlot{};

    template <class Controller> static ParamKeys of(const Controller& controller) {
        ParamKeys keys;
        for (const auto& param : controller.params) {
            const std::string& text = controller.source.parameters[keys.params.size()].name;
            keys.params.push_back(
                {spellName(param.name, text.starts_with(reserved) ? "" : text), param.type, param.slot});
        }
        if (controller.faces) keys.facingSlot = controller.facingSlot;
        return keys;
    }
};

/// Lists only what is not zero. What no parameter accounts for, as when the animator has been removed, goes by slot.
template <class Store> struct NamedParams {
    Store& store;
    const ParamKeys& keys;

    friend void visitFields(const NamedParams& named, auto& field) { named.visit(field); }

    /// Moves each named value out of `rest` as it is written, or into `store` as it is read.
    void visit(auto& field) const {
        struct Slots : Store {
        } rest{store};
        const auto visitFloat = [&](const std::string& key, std::uint32_t slot) {
            if (slot >= store.floats.size()) return;
            if (field.reading() || std::bit_cast<std::uint32_t>(store.floats[slot]) != 0)
                field(key, store.floats[slot]);
            rest.floats[slot] = 0;
        };
        if (field.reading()) field("(slots)", rest);
        if (field.reading()) store = rest;
        for (const ParamKeys::Param& param : keys.params) {
            if (param.type == AnimatorParamType::Float) {
                visitFloat(param.key, param.slot);
            } else if (param.slot < 64 * store.flags.size()) {
                bool on = kineo::detail::Params{store}.flag(param.slot);
                if (field.reading() || on) field(param.key, on);
                kineo::detail::Params{store}.setFlag(param.slot, on);
                kineo::detail::Params{rest}.setFlag(param.slot, false);
            }
        }
        if (keys.facingSlot) visitFloat("(facingX)", *keys.facingSlot);
        if (keys.facingSlot) visitFloat("(facingY)", *keys.facingSlot + 1);
        if (!field.reading() && kineo::detail::hashOf(rest) != kineo::detail::hashOf(Store{})) field("(slots)", rest);
    }
};

/// The same, for the time that each trigger has left.
struct NamedLifetimes {
    kineo::detail::TriggerTimes& times;
    const ParamKeys& keys;

    friend void visitFields(const NamedLifetimes& named, auto& field) { named.visit(field); }

    void visit(auto& field) const {
        struct Slots : kineo::detail::TriggerTimes {
        } rest{times};
        if (field.reading()) field("(slots)", rest);
        if (field.reading()) times = rest;
        for (const ParamKeys::Param& param : keys.params) {
            if (param.type != AnimatorParamType::Trigger) continue;
            const std::uint64_t bit = std::uint64_t{1} << param.slot;
            std::optional<Time> left;
            if ((times.timed & bit) != 0) left = Time::fromUnits(times.left[param.slot]);
            if (field.reading() || left) field(param.key, left);
            if (!left) continue;
            kineo::detail::expectField(field, left->units() >= INT32_MIN && left->units() <= INT32_MAX,
                                       "no lifetime is that long");
            times.timed |= bit;
            times.left[param.slot] = static_cast<std::int32_t>(left->units());
            rest.timed &= ~bit;
        }
        if (!field.reading() && rest.timed != 0) field("(slots)", rest);
    }
};

} // namespace kineo::io::detail
