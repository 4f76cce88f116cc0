// Picks the way round that each bone takes in a blend, and keeps it while the blend lasts.
//
// A clip's angles change smoothly, so a blend that goes in a straight line between two of them never flips. Only a
// change to the playheads, or a lap that ends whole turns from where it began, can disturb that. So the difference that
// each blend spans is noted before such a change, and whole turns are picked afterwards to make it the same again.
#pragma once

#include <kineo/skeleton/detail/layer_blend.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::detail {

class WayKeeper {
public:
    /// Calls `change`, which may add, drop and alter the skeleton's playheads. `rig` may be null.
    void across(const CompiledRig* rig, Skeleton& skeleton, Visitor<> change) {
        note(rig, skeleton, 0, 0);
        change();
        pick(rig, skeleton);
    }

    /// For a playhead that has just made some laps.
    void afterLaps(const CompiledRig& rig, Skeleton& skeleton, std::size_t playhead, std::int64_t laps) {
        note(&rig, skeleton, playhead, laps);
        pick(&rig, skeleton);
    }

private:
    /// Turns wrap around at this many, where a float still holds an angle well. Most weights divide it.
    static constexpr int turnCycle = 720;

    /// A difference that has changed by more than this, in degrees, belongs to a pose that has jumped.
    static constexpr float jump = 45;

    struct Noted {
        std::uint16_t playhead;
        RigBlend kind;
        std::size_t first; ///< In `differences_`.
    };

    static bool blends(const CompiledRig* rig, const Skeleton& skeleton) {
        return rig && rig->wide && std::ranges::any_of(skeleton.internal.playheads, [](const RigPlayhead& head) {
                   return !head.plain() || head.mix > 0 || head.weight < 1;
               });
    }

    /// The two clips of a mix swap places as the other becomes the heavier.
    static float signOf(const PoseBlend& blend, const RigPlayhead& head) {
        return blend.kind == RigBlend::Mix && head.other < head.clip ? -1 : 1;
    }

    void note(const CompiledRig* rig, Skeleton& skeleton, std::size_t lapped, std::int64_t laps) {
        noted_.clear();
        differences_.clear();
        RigPlayheads& heads = skeleton.internal.playheads;
        if (!blends(rig, skeleton)) return;
        for (std::size_t place = 0; place < heads.size(); ++place)
            heads[place].notedAt = static_cast<std::uint16_t>(place);
        mix_.gatherAll(*rig, skeleton, false);
        mix_.addLaps(lapped, static_cast<float>(laps % turnCycle));
        blend_.run(*rig, mix_, false, pose_, [&](const PoseBlend& blend) {
            turnAsKept(*rig, mix_, blend);
            noted_.push_back({blend.influence.playhead, blend.kind, differences_.size()});
            const float sign = signOf(blend, heads[blend.influence.playhead]);
            for (std::size_t block = 0; block < blend.to.size(); ++block) {
                for (const PoseBlock::Channel angle : angleChannels)
                    differences_.push_back((blend.to[block].*angle - blend.from[block].*angle) * sign);
            }
        });
    }

    void pick(const CompiledRig* rig, Skeleton& skeleton) {
        SkeletonState& state = skeleton.internal;
        state.turns.clear();
        state.turnsKnown = blends(rig, skeleton);
        if (!state.turnsKnown) return;
        mix_.gatherAll(*rig, skeleton, false);
        blend_.run(*rig, mix_, false, pose_, [&](const PoseBlend& blend) {
            const RigPlayhead& head = state.playheads[blend.influence.playhead];
            const auto noted = std::ranges::find_if(
                noted_, [&](const Noted& each) { return each.playhead == head.notedAt && each.kind == blend.kind; });
            for (std::size_t bone = 0; bone < rig->bones.size(); ++bone) {
                std::array<std::int16_t, 2> turns{};
                for (std::size_t angle = 0; angle < 2; ++angle) {
                    const auto in = [&](const LocalPose& pose) {
                        return (pose[bone / 4].*angleChannels[angle])[bone % 4];
                    };
                    const float before =
                        noted == noted_.end() ? 0 : differences_[noted->first + bone / 4 * 2 + angle][bone % 4];
                    turns[angle] = turnsFor(in(blend.to) - in(blend.from), before * signOf(blend, head), blend.kind);
                }
                if (turns[0] != 0 || turns[1] != 0)
                    state.turns.push_back(
                        {rig->source.bones[bone].name, blend.influence.playhead, blend.kind, turns[0], turns[1]});
            }
            turnAsKept(*rig, mix_, blend);
        });
    }

    /// The whole turns that bring a difference nearest to what it was `before`. After a jump, a blend that may last
    /// takes the short way instead.
    static std::int16_t turnsFor(float difference, float before, RigBlend kind) {
        if (std::fabs(difference) <= 180 && std::fabs(before - difference) < 180) return 0;
        const Float4 gaps{before - difference, -difference, 0, 0}, whole = wholeTurns(gaps);
        const float turns = whole[kind == RigBlend::Fade || std::fabs(gaps[0] - whole[0]) < jump ? 0 : 1] / 360;
        if (!(std::fabs(turns) < 1e9f)) return 0;
        return static_cast<std::int16_t>((static_cast<int>(turns) % turnCycle + turnCycle * 3 / 2) % turnCycle -
                                         turnCycle / 2);
    }

    ClipMix mix_;
    LayerBlend blend_;
    LocalPose pose_;
    std::vector<Noted> noted_;
    std::vector<Float4> differences_;
};

} // namespace kineo::detail
