#pragma once

#include <kineo/animator/controller.hpp>
#include <kineo/ecs/detail/checksum.hpp>
#include <kineo/ecs/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace kineo::detail {

/// The randomness of an animator, which gets this with its first throw.
struct AnimatorDice {
    std::optional<std::uint64_t> seed{}; ///< None: the id of its entity, so that copies go their own ways.
    std::uint64_t throws = 0;
    Name picked{}; ///< The clip that an `AnimatorRandom` picked last.

    /// From 0 up to, but not, 1.
    double next(Entity owner) {
        const std::uint64_t start = fold(seed.value_or(static_cast<std::uint64_t>(owner)) ^ gather, scatter);
        return static_cast<double>(fold(fold(start + ++throws * scatter, gather) ^ start, scatter) >> 11) * 0x1p-53;
    }

    void pick(Entity owner, const AnimatorRandom& random) {
        double total = 0, passed = 0;
        for (const AnimatorChoice& choice : random.choices) total += choice.weight;
        const double mark = next(owner) * total;
        for (const AnimatorChoice& choice : random.choices) {
            if (choice.weight > 0 && passed <= mark) picked = choice.clip;
            passed += choice.weight;
        }
    }

    friend void visitFields(const AnimatorDice& dice, auto& field) {
        field("seed", dice.seed);
        field("throws", dice.throws);
        field("picked", dice.picked);
    }
};

} // namespace kineo::detail
