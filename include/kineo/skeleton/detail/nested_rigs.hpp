// Keeps one playhead for each nested rig that a skeleton shows. Nothing here needs a registry.
#pragma once

#include <kineo/skeleton/detail/rig_poses.hpp>

#include <cstddef>
#include <span>
#include <string_view>

namespace kineo::detail {

/// An action that a playhead has reached, and that is yet to be carried out.
struct ReachedAction {
    const RigAction* action = nullptr;
    Name path{};            ///< Of the nested rig whose clip has it. Empty: the skeleton's own rig.
    std::uint8_t layer = 0; ///< Of that playhead.
};

/// One pass over the nested rigs of a skeleton. `Rigs` has `find`, `reportUnknown` and `reportTooManyNested`.
template <class Rigs> class NestedUpdate {
public:
    NestedUpdate(Skeleton& skeleton, RigPoses& poses, Rigs& rigs, std::span<const ReachedAction> actions)
        : skeleton_{skeleton}, heads_{skeleton.internal.playheads}, poses_{poses}, rigs_{rigs}, actions_{actions} {}

    /// Starts those that have come into view, and drops those that have left it. `started` is a clip that the skeleton
    /// has just started, which each of them starts too if it has one of that name.
    void run(const CompiledRig& rig, Name started) {
        if (rig.nests) {
            const RigPoses::Loan pose{poses_};
            pose->mix.gather(rig, skeleton_);
            visitAll(*pose, pose->slots.choose(rig, pose->mix, skeleton_.internal.edits, skeleton_.skin), {}, started,
                     1);
        }
        for (std::size_t place = heads_.size(); place-- > 0;) {
            if (heads_[place].nested() && !heads_[place].has(RigPlayhead::Marked)) {
                heads_.erase(place);
            } else {
                heads_[place].set(RigPlayhead::Marked, false);
            }
        }
    }

private:
    void visitAll(RigPose& pose, std::span<const ShownPicture> shown, std::string_view outer, Name started,
                  std::size_t depth) {
        for (const ShownPicture& each : shown) {
            if (each.picture->nested == nullptr) continue;
            const CompiledRig* rig = rigs_.find(each.picture->nestedRig);
            if (rig == nullptr) {
                rigs_.reportUnknown(each.picture->nestedRig);
            } else if (depth > rigLimits::nestingDepth || ++count_ > rigLimits::nestedRigs) {
                rigs_.reportTooManyNested();
            } else {
                visit(*rig, *each.picture, outer, pose.pathTo(outer, each.picture->slot), started, depth);
            }
        }
    }

    void visit(const CompiledRig& rig, const CompiledPicture& picture, Name outer, std::string_view path, Name started,
               std::size_t depth) {
        RigPlayhead fresh = firstNested(path, picture, rig);
        RigPlayhead* head = findNested(heads_, fresh.scope, picture);
        Name starts = head ? Name{} : fresh.clip;
        if (rig.findClip(started) != nullptr) starts = started;
        for (const auto& [action, from, layer] : actions_) {
            const bool meant =
                action->slot.empty() ? from == fresh.scope : from == outer && action->slot == picture.slot;
            if (meant && rig.findClip(action->clip) != nullptr) starts = action->clip;
        }
        if (head == nullptr) head = heads_.insert(heads_.size(), fresh);
        if (head == nullptr) return;
        if (!starts.empty()) {
            fresh.clip = starts;
            steer(fresh, skeleton_.speed);
            *head = fresh;
        }
        head->set(RigPlayhead::Marked);
        if (!rig.nests) return;
        const RigPoses::Loan pose{poses_};
        pose->mix.gatherOne(rig, *head);
        visitAll(*pose, pose->slots.choose(rig, pose->mix, {}, {}), path, starts, depth + 1);
    }

    Skeleton& skeleton_;
    RigPlayheads& heads_;
    RigPoses& poses_;
    Rigs& rigs_;
    std::span<const ReachedAction> actions_;
    std::size_t count_ = 0;
};

} // namespace kineo::detail
