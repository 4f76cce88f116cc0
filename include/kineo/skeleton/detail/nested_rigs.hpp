// Keeps one playhead for each nested rig that a skeleton shows.
#pragma once

#include <kineo/skeleton/detail/slot_walk.hpp>
#include <kineo/skeleton/detail/way_keeper.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace kineo::detail {

/// An action that a playhead has reached, and that is yet to be carried out.
struct ReachedAction {
    const RigAction* action = nullptr;
    Name path{};            ///< Of the nested rig whose clip has it. Empty: the skeleton's own rig.
    std::uint8_t layer = 0; ///< Of that playhead.
};

/// What the skeletons of a registry share, with the memory that is reused from one to the next.
struct RigWorkshop {
    Context& context;
    Library& rigs = Library::of(context, "rig");
    RigPoses poses{};
    WayKeeper ways{};
    std::vector<ReachedAction> actions{};
    std::vector<const void*> reached{}; ///< The actions of one playhead.

    /// Reports, once, that a rig has no such part among `known`.
    KINEO_DETAIL_NOINLINE void reportUnknown(Entity entity, const CompiledRig& rig, const char* kind, Name name,
                                             const auto& known) {
        if (!context.firstTime(hashOf(rig.name, std::string_view{kind}, name))) return;
        context.reportOn(entity,
                         "rig " + quote(rig.source.name) + ": " + context.names->unknown(kind, name, namesOf(known)));
    }
};

/// One pass over the nested rigs of a skeleton.
class NestedUpdate {
public:
    NestedUpdate(RigWorkshop& shop, Entity entity, Skeleton& skeleton)
        : shop_{shop}, entity_{entity}, skeleton_{skeleton}, heads_{skeleton.internal.playheads} {}

    /// Starts those that have come into view, and drops those that have left it. `started` is a clip that the skeleton
    /// has just started, which each of them starts too if it has one of that name.
    void run(const CompiledRig& rig, Name started) {
        if (rig.nests) {
            const RigPoses::Loan pose{shop_.poses};
            pose->mix.gather(rig, skeleton_);
            visitAll(*pose, pose->slots.choose(rig, pose->mix, skeleton_.internal.edits, skeleton_.skin), {}, started,
                     1);
        }
        for (std::size_t place = heads_.size(); place-- > 0;) {
            if (heads_[place].nested() && !heads_[place].has(RigPlayhead::marked)) {
                heads_.erase(place);
            } else {
                heads_[place].set(RigPlayhead::marked, false);
            }
        }
    }

private:
    void visitAll(RigPose& pose, std::span<const ShownArt> shown, std::string_view outer, Name started,
                  std::size_t depth) {
        for (const ShownArt& each : shown) {
            if (!each.is(Art::Kind::Nested)) continue;
            const CompiledRig* rig = shop_.rigs.find<CompiledRig>(pictureOf(each).nestedRig);
            if (!rig) {
                shop_.rigs.reportUnknown(entity_, pictureOf(each).nestedRig);
            } else if (depth > rigLimits::nestingDepth || ++count_ > rigLimits::nestedRigs) {
                shop_.context.reportOnce(entity_,
                                         "Skeleton: rigs nested more than 8 deep, or past the 256th, are left out");
            } else {
                visit(*rig, pictureOf(each), outer, pose.pathTo(outer, pictureOf(each).slot), started, depth);
            }
        }
    }

    void visit(const CompiledRig& rig, const CompiledPicture& picture, Name outer, std::string_view path, Name started,
               std::size_t depth) {
        RigPlayhead fresh = firstNested(path, picture, rig);
        RigPlayhead* head = findNested(heads_, fresh.scope, picture);
        Name starts = head ? Name{} : fresh.clip;
        if (rig.findClip(started)) starts = started;
        for (const auto& [action, from, layer] : shop_.actions) {
            const bool meant =
                action->slot.empty() ? from == fresh.scope : from == outer && action->slot == picture.slot;
            if (meant && rig.findClip(action->clip)) starts = action->clip;
        }
        if (!head) head = heads_.insert(heads_.size(), fresh);
        if (!head) return;
        if (!starts.empty()) {
            fresh.clip = starts;
            *head = fresh;
        }
        head->set(RigPlayhead::marked);
        if (!rig.nests) return;
        const RigPoses::Loan pose{shop_.poses};
        pose->mix.gatherOne(rig, *head, skeleton_.speed);
        visitAll(*pose, pose->slots.choose(rig, pose->mix, {}, {}), path, starts, depth + 1);
    }

    RigWorkshop& shop_;
    Entity entity_;
    Skeleton& skeleton_;
    RigPlayheads& heads_;
    std::size_t count_ = 0;
};

} // namespace kineo::detail
