#pragma once

#include <kineo/skeleton/rig.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::detail {

using BoneIndex = std::uint16_t;
inline constexpr BoneIndex noBone = UINT16_MAX;

/// An order in which bones can be placed: each after its parent, and after the targets of the IK that starts at it.
struct BoneOrder {
    std::vector<BoneIndex> parents;                  ///< Of each bone, or `noBone`.
    std::vector<std::vector<std::uint16_t>> iksFrom; ///< The constraints of which each bone is the top one.
    std::vector<BoneIndex> sorted;                   ///< Incomplete if there is a `circular` bone.
    BoneIndex circular = noBone;                     ///< A bone that depends on itself.

    /// `find` gives the place of a bone from its name. Every name in the rig must be known to it.
    BoneOrder(const Rig& rig, const auto& find) : iksFrom(rig.bones.size()) {
        std::vector<std::vector<BoneIndex>> needs(rig.bones.size());
        for (const RigBone& bone : rig.bones) {
            parents.push_back(bone.parent.empty() ? noBone : static_cast<BoneIndex>(find(bone.parent)));
            if (parents.back() != noBone) needs[parents.size() - 1].push_back(parents.back());
        }
        for (std::size_t ik = 0; ik < rig.iks.size(); ++ik) {
            const auto bone = static_cast<BoneIndex>(find(rig.iks[ik].bone));
            const BoneIndex top = rig.iks[ik].twoBones && parents[bone] != noBone ? parents[bone] : bone;
            iksFrom[top].push_back(static_cast<std::uint16_t>(ik));
            needs[top].push_back(static_cast<BoneIndex>(find(rig.iks[ik].target)));
        }
        sort(needs);
    }

private:
    /// A depth-first walk, which uses up `needs`.
    void sort(std::vector<std::vector<BoneIndex>>& needs) {
        enum class Mark : std::uint8_t { New, Waiting, Placed };
        std::vector<Mark> marks(needs.size(), Mark::New);
        std::vector<BoneIndex> waiting;
        for (std::size_t first = 0; first < needs.size(); ++first) {
            if (marks[first] == Mark::New) waiting.push_back(static_cast<BoneIndex>(first));
            while (!waiting.empty()) {
                const BoneIndex bone = waiting.back();
                marks[bone] = needs[bone].empty() ? Mark::Placed : Mark::Waiting;
                if (marks[bone] == Mark::Placed) {
                    sorted.push_back(bone);
                    waiting.pop_back();
                    continue;
                }
                const BoneIndex needed = needs[bone].back();
                needs[bone].pop_back();
                if (marks[needed] == Mark::New) waiting.push_back(needed);
                if (marks[needed] != Mark::Waiting) continue;
                circular = needed;
                return;
            }
        }
    }
};

} // namespace kineo::detail
