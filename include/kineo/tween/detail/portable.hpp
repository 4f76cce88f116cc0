// All the tweens of a system, to and from the form that a state file holds. Only the code for files includes this.
#pragma once

#include <kineo/scene/properties.hpp>
#include <kineo/tween/detail/portable_loader.hpp>
#include <kineo/tween/detail/portable_tweens.hpp>
#include <kineo/tween/detail/state_part.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Null if a `Value` cannot be tweened.
template <class AnyRegistry, class Component, class Value> const MemberCalls* memberCalls() {
    if constexpr (Tweenable<Value>) {
        static constexpr MemberCalls calls{PropertyTableAccess::finder<BasicPropertyTable<AnyRegistry>, Component>,
                                           sizeof(Value), partCount<Value>, [] {
                                               if constexpr (MadeOfFloats<Value>) {
                                                   return AnyEnds{};
                                               } else {
                                                   return AnyEnds{Value{}, Value{}};
                                               }
                                           }};
        return &calls;
    } else {
        return nullptr;
    }
}

template <class AnyRegistry> class PortableSaver {
    using Entity = EntityOf<AnyRegistry>;

public:
    PortableSaver(const TweenRecords& records, TweenFileLinks& links) : records_{records}, links_{links} {}

    PortableTweens<Entity> save() {
        saved_.lastGeneration = records_.generation;
        saved_.tweens.reserve(records_.live);
        for (std::uint32_t place = 0; place < records_.motions; ++place) {
            const MotionBlock& block = records_.blocks[place / laneCount];
            if (block.flags[place % laneCount] != TweenFlags::ended)
                addTween(block.node[place % laneCount], block.channel[place % laneCount]);
        }
        for (TweenNode node = 0; node < records_.slots.size(); ++node) {
            const TweenSlot& slot = records_.slots[node];
            if (slot.state == TweenState::Running && slot.kind != TweenKind::Single) addTween(node, noChannel);
        }
        for (std::size_t index = 0; index < records_.offsets.size(); ++index) {
            PortableOffset<Entity> offset = views_.offset(index);
            if (!records_.offsets[index].ended && findMember(offset.property, records_.offsets[index].channel))
                saved_.offsets.push_back(std::move(offset));
        }
        listEnded(records_.ended, saved_.ended);
        listEnded(records_.expiring, saved_.expiring);
        for (TweenNode node = records_.vacant; node != noNode; node = records_.slots[node].older)
            saved_.nextIndices.push_back(node);
        addCalls();
        return std::move(saved_);
    }

private:
    /// False for a member that the file cannot name.
    bool findMember(PortableProperty& property, ChannelIndex channel) const {
        if (property.form != PropertyForm::Member) return true;
        const TweenChannel& listed = records_.channels[channel - firstListedChannel];
        property.member = {listed.owner, listed.value, listed.offset};
        return links_.canWrite(property.member);
    }

    void addTween(TweenNode node, ChannelIndex channel) {
        PortableTween<Entity> tween = views_.tween(node);
        std::string losses;
        const auto lose = [&](const char* loss) { losses.append(losses.empty() ? "" : ", and ").append(loss); };
        const std::uint32_t extraIndex = records_.slots[node].extra;
        const TweenExtra* extra = extraIndex == noNode ? nullptr : &records_.extras[extraIndex];
        const TweenShape* shape = extra && extra->shape != noNode ? &records_.shapes[extra->shape] : nullptr;
        if (extra && (extra->onComplete || extra->onRewind)) lose(lostHandlers);
        if (extra && extra->factories && hasStepsLeft(*extra))
            lose("the steps that its factories have yet to make (use a chain, made with then)");
        if (tween.kind == TweenKind::Sequence && tween.loop) tween.loop->passes = passesUpTo(tween.loop->pass);
        if (shape && (shape->curve || EasingParts::isCustom(tween.easing))) {
            lose("its curve, which is a function (use an EasingType or a CubicBezier)");
            tween.easing = {};
        }
        if (shape && shape->path) tween.path->points = shape->path->points;
        const bool hasMember = findMember(tween.property, channel);
        if (!hasMember)
            lose("its motion, since the member is not listed (list the component, and the member in its visitFields)");
        if (shape && shape->onValue) lose("its callback (tween a member of a listed component)");
        if (!hasMember || tween.property.form == PropertyForm::None) tween.keepOnlyTiming();
        if (!losses.empty()) warn(tween.entity, node, losses);
        saved_.tweens.push_back(std::move(tween));
    }

    bool hasStepsLeft(const TweenExtra& sequence) const {
        bool left = sequence.nextStep < sequence.factories->size() || sequence.passes != sequence.pass + 1;
        for (TweenNode at = sequence.parent; at != noNode && !left; at = extraOf(at).parent)
            left = extraOf(at).passes != 1;
        return left;
    }

    void listEnded(TweenNode node, std::vector<EndedTween>& list) const {
        for (; node != noNode; node = records_.slots[node].older)
            list.push_back({views_.idOf(node), records_.slots[node].state == TweenState::Cancelled});
    }

    void addCalls() {
        std::vector<TweenCall> calls = records_.calls;
        std::sort_heap(calls.begin(), calls.end());
        for (; !calls.empty(); calls.pop_back()) {
            const TweenNode node = calls.back().node;
            const TweenExtra& told = extraOf(node);
            const std::optional<Entity> entity =
                told.entity == noEntity ? std::nullopt : std::optional{static_cast<Entity>(told.entity)};
            saved_.due.push_back({views_.idOf(node), calls.back().kind, entity, told.notice});
            if (records_.slots[node].state == TweenState::Completed && told.onComplete)
                warn(entity, node, lostHandlers);
        }
    }

    const TweenExtra& extraOf(TweenNode node) const { return records_.extras[records_.slots[node].extra]; }

    void warn(const std::optional<Entity>& entity, TweenNode node, const std::string& losses) {
        links_.warnings.push_back((entity ? entityText<AnyRegistry>(*entity) + ": " : "") + "tween " +
                                  std::to_string(node) + " is saved without " + losses);
    }

    static constexpr const char* lostHandlers = "its handlers (use notify and onNotice)";

    const TweenRecords& records_;
    TweenFileLinks& links_;
    PortableViews<Entity> views_{records_};
    PortableTweens<Entity> saved_;
};

/// Adds one warning to `links` for each tween that loses something.
template <class AnyRegistry>
PortableTweens<EntityOf<AnyRegistry>> toPortable(const TweenRecords& records, TweenFileLinks& links) {
    return PortableSaver<AnyRegistry>{records, links}.save();
}

/// Checks all of a file's tweens, and makes `records` of them for a restore. If they are refused, it sets `links.fault`
/// and returns false. It changes nothing in the context.
template <class AnyRegistry>
bool fromPortable(const PortableTweens<EntityOf<AnyRegistry>>& portable, TweenRecords& records, TweenFileLinks& links,
                  Context<AnyRegistry>& context) {
    const auto table = context.template share<BasicPropertyTable<AnyRegistry>>();
    return PortableLoader<AnyRegistry>{portable, links, PropertyTableAccess::list(*table)}.load(records);
}

} // namespace kineo::detail
