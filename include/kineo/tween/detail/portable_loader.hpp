// Makes a system's records from the tweens of a state file. It trusts no id, count or link, and works out again
// whatever follows from the rest.
#pragma once

#include <kineo/ecs/adapter.hpp>
#include <kineo/tween/detail/builder.hpp>
#include <kineo/tween/detail/playback.hpp>
#include <kineo/tween/detail/portable_checks.hpp>
#include <kineo/tween/detail/portable_tweens.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail {

template <class AnyRegistry> class PortableLoader {
    using Entity = EntityOf<AnyRegistry>;
    using Portable = PortableTween<Entity>;

public:
    PortableLoader(const PortableTweens<Entity>& file, TweenFileLinks& links, const PropertyList& properties)
        : file_{file}, links_{links}, properties_{properties} {}

    bool load(TweenRecords& records) {
        store_.slots.resize(file_.tweens.size() + file_.ended.size() + file_.expiring.size() +
                            file_.nextIndices.size());
        marks_.resize(store_.slots.size());
        store_.generation = file_.lastGeneration;
        const bool loaded = each("list", file_.tweens, &PortableLoader::addTween) && addEnded() &&
                            each("list", file_.tweens, &PortableLoader::linkToParent) &&
                            each("list", file_.tweens, &PortableLoader::walkFromRoot) &&
                            each("offsets", file_.offsets, &PortableLoader::addOffset) &&
                            each("list", file_.tweens, &PortableLoader::checkWhole) &&
                            each("due", file_.due, &PortableLoader::addCall);
        if (loaded) records = std::move(static_cast<TweenRecords&>(store_));
        return loaded;
    }

private:
    /// Runs `step`, which returns a fault or null, on each item of a list.
    template <class Item>
    bool each(const char* label, const std::vector<Item>& items, const char* (PortableLoader::*step)(const Item&)) {
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (const char* fault = (this->*step)(items[index])) return refuse(label, index, fault);
        }
        return true;
    }

    bool refuse(const char* label, std::size_t index, std::string_view fault) {
        links_.fault =
            std::string{label} + '[' + std::to_string(index) + (fault.front() == ':' ? "]" : "].") + std::string{fault};
        return false;
    }

    static TweenNode nodeOf(TweenId id) { return static_cast<TweenNode>(id); }

    /// Gives the slot of an id to one tween. False if there is no such slot, or if it is taken.
    bool claim(TweenId id, TweenState state, TweenKind kind) {
        const auto generation = static_cast<std::uint32_t>(static_cast<std::uint64_t>(id) >> 32);
        if (nodeOf(id) >= marks_.size() || marks_[nodeOf(id)] != Mark::Free ||
            (generation == 0 && state != TweenState::Expired))
            return false;
        marks_[nodeOf(id)] = state == TweenState::Expired ? Mark::Expires : Mark::Claimed;
        store_.slots[nodeOf(id)] = {.generation = generation, .state = state, .kind = kind};
        return true;
    }

    bool fits(const std::optional<Entity>& entity) const {
        return !entity || *entity == Adapter<AnyRegistry>::none ||
               Adapter<AnyRegistry>::index(*entity) < links_.entityLimit;
    }

    /// `noChannel` if the property is gone.
    ChannelIndex channelOf(const PortableProperty& property) {
        TweenChannel channel{.name = property.name};
        if (property.form == PropertyForm::Named) {
            const std::optional<std::uint32_t> index = properties_.indexOf(property.name);
            if (!index || *index < noChannel) return index ? static_cast<ChannelIndex>(*index) : noChannel;
        } else if (property.form == PropertyForm::Member) {
            const MemberRef& member = property.member;
            if (!member.calls || member.calls->parts != property.parts) return noChannel;
            channel = {{},           member.calls->finder, member.offset, member.calls->bytes, member.calls->parts,
                       member.owner, member.value};
        } else {
            return property.form == PropertyForm::None   ? noChannel
                   : property.form == PropertyForm::Path ? pathChannel
                                                         : facingChannel;
        }
        return listChannel(store_.channels, channel).value_or(noChannel);
    }

    const char* addTween(const Portable& tween) {
        if (!claim(tween.id, TweenState::Running, tween.kind)) return badId;
        if (!fits(tween.entity)) return badEntity;
        if (const char* fault = nodeFault(tween)) return fault;
        ++store_.live;
        const ChannelIndex channel = tween.kind == TweenKind::Single ? channelOf(tween.property) : noChannel;
        if (channel != noChannel || tween.kind != TweenKind::Single) return addChecked(tween, channel);

        // The reader has warned already of a member that it could not find.
        if (tween.property.form == PropertyForm::Named || tween.property.member.calls) {
            const bool named = tween.property.form == PropertyForm::Named;
            links_.warnings.push_back(entityText<AnyRegistry>(*tween.entity) + ": tween " +
                                      std::to_string(nodeOf(tween.id)) + " moves nothing, since " +
                                      (named
                                           ? "the property " + quote(links_.text(tween.property.name)) + " is not bound"
                                           : "its member has another type"));
        }
        Portable timing = tween;
        timing.keepOnlyTiming();
        return addChecked(timing, noChannel);
    }

    const char* addChecked(const Portable& tween, ChannelIndex channel) {
        const TweenNode node = nodeOf(tween.id);
        if (tween.kind != TweenKind::Single) {
            store_.extra(node).flags = tween.flags();
            addSettings(tween);
            return nullptr;
        }
        const EasingType curve = EasingParts::type(tween.easing);
        const TweenMotion motion{tween.entity ? bitsOf(*tween.entity) : noEntity,
                                 tween.elapsed,
                                 tween.duration,
                                 rateOf(tween.speed),
                                 piecesOf(curve),
                                 channel};
        store_.addMotion(node, motion, tween.flags(), tween.ends, tween.property.parts);
        store_.slots[node].fromKind = tween.fromKind;
        store_.slots[node].toKind = tween.toKind;
        if (store_.has(node, TweenFlags::unbegun)) store_.opening.push_back(node);
        if (!EasingParts::isNamed(tween.easing) || !inTable(curve)) TweenBuilder::setEasing(store_, node, tween.easing);
        if (tween.loop || tween.links || tween.reversal || tween.delay != 0 || !tween.notice.empty() ||
            !tween.group.empty() || tween.overlap != Overlap::Cover ||
            tween.speed != static_cast<float>(motion.rate) / normalRate) {
            addSettings(tween);
            store_.orient(node, motion, store_.has(node, TweenFlags::backward));
            store_.copyLoopToLane(node);
        }
        if (!tween.group.empty()) store_.set(node, TweenFlags::grouped);
        if (tween.loop && tween.loop->mode == LoopMode::Incremental) store_.set(node, TweenFlags::general);
        return channel == noChannel ? nullptr : addShape(tween);
    }

    void addSettings(const Portable& tween) {
        TweenExtra& extra = store_.extra(nodeOf(tween.id));
        const PortableLoop loop = tween.loop.value_or(PortableLoop{});
        const PortableLinks links = tween.links.value_or(PortableLinks{});
        const PortableReversal reversal = tween.reversal.value_or(PortableReversal{});
        static_cast<TweenSettings&>(extra) = {.pass = loop.pass,
                                              .delay = tween.delay,
                                              .leadIn = links.leadIn,
                                              .dropped = links.dropped,
                                              .group = tween.group,
                                              .notice = tween.notice,
                                              .passes = loop.passes,
                                              .nextStep = links.nextStep,
                                              .speed = tween.speed,
                                              .loop = loop.mode,
                                              .overlap = tween.overlap,
                                              .rest = reversal.rest,
                                              .kept = reversal.kept,
                                              .mirrored = reversal.mirrored,
                                              .rewinding = reversal.rewinding,
                                              .anyCompleted = links.anyCompleted,
                                              .lostMember = links.lostMember};
        if (tween.reversal) store_.modules.makeReverser = &BasicTweenPlayback<>::make;
        extra.entity = tween.entity ? bitsOf(*tween.entity) : noEntity;
    }

    const char* addShape(const Portable& tween) {
        const TweenNode node = nodeOf(tween.id);
        if (tween.property.parts == 0) {
            store_.shape(node).ends = tween.boxedEnds;
            store_.shape(node).boxedHistory = tween.boxedHistory;
            store_.set(node, TweenFlags::general);
        }
        if (tween.reversal) store_.shape(node).history = tween.reversal->history;
        if (tween.reversal && tween.reversal->history.incremented) store_.set(node, TweenFlags::general);
        if (tween.shake) TweenBuilder::setShake(store_, node, *tween.shake);
        if (tween.spring) TweenSprings::install(store_, node, *tween.spring);
        if (!tween.path) return nullptr;
        const auto path = sharedPath(*tween.path);
        if (!path) return "path.points: it needs 2 to 65536 finite points, or 4 for a bezier";
        TweenBuilder::setPath(store_, node, path, tween.property.form == PropertyForm::FacingPath,
                              tween.path->facingAngle);
        return nullptr;
    }

    /// Tweens that follow one path are mostly made together, and then share it again.
    std::shared_ptr<const PathShape> sharedPath(const PortablePath& path) {
        if (!lastPath_ || lastPath_->digest != hashOf(path.kind, path.points))
            lastPath_ = PathShape::make(path.kind, path.points);
        return lastPath_;
    }

    bool addEnded() {
        const auto add = [&](const char* label, const std::vector<EndedTween>& list, TweenNode& head) {
            for (std::size_t index = list.size(); index-- > 0;) {
                const TweenState state = list[index].cancelled ? TweenState::Cancelled : TweenState::Completed;
                if (!claim(list[index].id, state, TweenKind::Group)) return refuse(label, index, badId);
                if (&list == &file_.expiring) marks_[nodeOf(list[index].id)] = Mark::Expires;
                store_.slots[nodeOf(list[index].id)].older = std::exchange(head, nodeOf(list[index].id));
            }
            return true;
        };
        for (std::size_t index = file_.nextIndices.size(); index-- > 0;) {
            const TweenNode node = file_.nextIndices[index];
            if (!claim(TweenId{node}, TweenState::Expired, TweenKind::Group))
                return refuse("nextIndices", index, ": it is out of range, or is used twice");
            store_.slots[node].older = std::exchange(store_.vacant, node);
        }
        return add("ended", file_.ended, store_.ended) && add("expiring", file_.expiring, store_.expiring);
    }

    const char* linkToParent(const Portable& tween) {
        if (!tween.links) return nullptr;
        const TweenNode node = nodeOf(tween.id), parent = store_.liveNode(tween.links->parent);
        if (tween.kind != TweenKind::Single) store_.extra(node).cursor = store_.liveNode(tween.links->turn);
        if (tween.links->parent == TweenId{})
            return tween.links->after == TweenId{} ? nullptr : "links.after: it needs a parent";
        if (parent == noNode || store_.isSingle(parent)) return "links.parent: it is no composition in the list";
        const TweenNode previous = store_.liveNode(tween.links->after);
        if (previous == noNode && tween.links->after != TweenId{}) return "links.after: it is no tween in the list";
        store_.extra(node).parent = parent;
        store_.extra(node).previous = previous;
        TweenNode& link = previous == noNode ? store_.extra(parent).first : store_.extra(previous).next;
        return std::exchange(link, node) == noNode ? nullptr : "links.after: another member has the same place";
    }

    /// Goes down from a tween that has no parent. No node has two links to it, so none is reached twice.
    const char* walkFromRoot(const Portable& root) {
        if (!store_.findExtra(nodeOf(root.id)) || store_.extra(nodeOf(root.id)).parent != noNode) return nullptr;
        if (store_.extra(nodeOf(root.id)).next != noNode) return "links: a member comes after it, but it has no parent";
        for (stack_.push_back({nodeOf(root.id), false}); !stack_.empty();) {
            const auto [node, outerReverses] = stack_.back();
            stack_.pop_back();
            marks_[node] = Mark::Reached;
            store_.inheritPace(node);
            if (store_.isSingle(node)) continue;
            const TweenExtra& extra = store_.extra(node);
            const bool reverses =
                outerReverses || extra.rewinding || goesBack(extra.loop, 1) || store_.has(node, TweenFlags::backward);
            if (const char* fault = listMembers(node, reverses)) return fault;
        }
        return nullptr;
    }

    const char* listMembers(TweenNode node, bool reverses) {
        const TweenKind kind = store_.slots[node].kind;
        const bool reversible = store_.has(node, TweenFlags::reversible);
        TweenExtra& extra = store_.extra(node);
        bool hasTurn = extra.first == noNode && extra.cursor == noNode;
        for (TweenNode at = extra.first; at != noNode; at = store_.extra(at).next) {
            if (store_.extra(at).parent != node) return "links: a member comes after one of another composition";
            if (reversible && kind != TweenKind::Sequence && !store_.has(at, TweenFlags::reversible))
                return "links: a reversible composition has a member that is not";
            hasTurn |= at == extra.cursor && (reversible || at == extra.first);
            extra.last = at;
            extra.unrested += store_.rests(at) ? 0U : 1U;
            stack_.push_back({at, reverses});
        }
        if (kind == TweenKind::Sequence && (reverses || extra.first != extra.last))
            return "links: a sequence plays backward, or has two steps at once";
        if (kind != TweenKind::Sequence && extra.first == noNode) return "links: a composition has no members";
        if (kind == TweenKind::Group) extra.cursor = extra.first;
        return hasTurn || kind == TweenKind::Group ? nullptr : "links.turn: it is not a member whose turn it can be";
    }

    const char* addOffset(const PortableOffset<Entity>& offset) {
        if (const char* fault = fits(offset.entity) ? offsetFault(offset) : badEntity) return fault;
        TweenOffset added{offset.values};
        added.channel = channelOf(offset.property);
        added.entity = bitsOf(offset.entity);
        if (added.channel == noChannel) return nullptr;
        const auto index = static_cast<std::uint32_t>(store_.offsets.size());
        if (offset.tween != TweenId{}) {
            const TweenNode node = added.node = store_.liveNode(offset.tween);
            if (node == noNode || !store_.isSingle(node) || store_.has(node, TweenFlags::offset) ||
                store_.motion(node).channel != added.channel || store_.motion(node).entity != added.entity)
                return "tween: it must be a tween of the same entity and property, which has no other offset";
            store_.extra(node).offset = index;
            store_.set(node, TweenFlags::offset);
            if (store_.has(node, TweenFlags::reversible)) added.end = 0;
        }
        store_.offsets.push_back(added);
        if (offset.values.form != OffsetForm::Boxed) return nullptr;
        store_.boxedOffsets.resize(std::size_t{index} + 1);
        store_.boxedOffsets[index] = {offset.boxed.ends, offset.values.applied ? offset.boxed.held : offset.boxed.ends};
        return nullptr;
    }

    /// For what can be told only once all is linked.
    const char* checkWhole(const Portable& tween) {
        const TweenNode node = nodeOf(tween.id);
        if (store_.findExtra(node) && store_.extra(node).parent != noNode && marks_[node] != Mark::Reached)
            return "links: it lies in a cycle";
        const bool adds = store_.isSingle(node) && store_.motion(node).channel != noChannel &&
                          (tween.shake || tween.overlap == Overlap::Add);
        return adds == store_.has(node, TweenFlags::offset)
                   ? nullptr
                   : "overlap: a tween has an offset if, and only if, it adds or shakes";
    }

    const char* addCall(const DueTweenCall<Entity>& call) {
        const TweenNode node = nodeOf(call.tween);
        if (node >= marks_.size() || store_.idOf(node) != call.tween || marks_[node] == Mark::Expires)
            return "tween: it neither runs nor has just ended";
        if (!fits(call.entity)) return badEntity;
        if (!store_.running(node)) {
            store_.extra(node).entity = call.entity ? bitsOf(*call.entity) : noEntity;
            store_.extra(node).notice = call.notice;
        } else if (call.kind == TweenCall::Kind::NextStep) {
            const bool waits = store_.slots[node].kind == TweenKind::Sequence && store_.extra(node).first == noNode;
            if (!waits || marks_[node] == Mark::StepDue)
                return "kind: only a sequence that has no step can wait for one";
            marks_[node] = Mark::StepDue;
        }
        store_.calls.push_back({{}, store_.callOrder++, node, call.kind});
        std::push_heap(store_.calls.begin(), store_.calls.end());
        return nullptr;
    }

    static constexpr const char* badId = "id: its index is out of range or is used twice, or its generation is 0";
    static constexpr const char* badEntity = "entity: its index is out of range";

    /// What is known of a node so far.
    enum class Mark : std::uint8_t {
        Free,
        Claimed,
        Expires, ///< It is vacant by the time that the next update makes its calls.
        Reached, ///< From a root, so it lies in no cycle.
        StepDue,
    };

    struct Reached {
        TweenNode node;
        bool outerReverses; ///< A composition around it may play it backward.
    };

    const PortableTweens<Entity>& file_;
    TweenFileLinks& links_;
    const PropertyList& properties_;
    TweenStore store_{Adapter<AnyRegistry>::indexBits};
    std::vector<Mark> marks_; ///< By node.
    std::vector<Reached> stack_;
    std::shared_ptr<const PathShape> lastPath_;
};

} // namespace kineo::detail
