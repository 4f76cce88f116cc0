// A tween as checksums, dumps and state files see it: names, times and ids, with no address, closure or table index.
#pragma once

#include <kineo/tween/detail/store.hpp>
#include <kineo/tween/tween.hpp>

#include <cstddef>
#include <cstdint>

#include <optional>
#include <string_view>
#include <vector>

namespace kineo::detail {

/// What a single tween writes to.
enum class PropertyForm : std::uint8_t { Named, Member, None, Path, FacingPath };

constexpr std::string_view enumNames(PropertyForm /*form*/) {
    return "named member none path facingPath";
}

struct PortableProperty {
    PropertyForm form = PropertyForm::Named;
    Name name{};
    MemberRef member{};     ///< Only a file has it.
    std::uint8_t parts = 1; ///< 0 if its value is boxed, or if there is none.
};

struct PortableLoop {
    LoopMode mode = LoopMode::None;
    std::uint32_t passes = 1;
    std::uint64_t pass = 0;
};

/// A node's place in a composition, and what a composition knows of its members.
struct PortableLinks {
    TweenId parent{}, after{}; ///< `after` is the member before it.
    TweenId turn{};            ///< The member of a chain or a sequence whose turn it is.
    FineTime leadIn = 0, dropped = 0;
    std::uint32_t nextStep = 0;
    bool anyCompleted = false, lostMember = false;
};

/// What only a reversible node has.
struct PortableReversal {
    TweenRest rest = TweenRest::None;
    bool kept = false, mirrored = false, rewinding = false;
    TweenHistory history{};
};

struct PortablePath {
    PathKind kind = PathKind::Lines;
    std::uint64_t digest = 0;
    float facingAngle = 0;
    std::vector<Vec2> points{}; ///< Only a file has them.
};

template <class Entity> struct PortableTween {
    /// The bits of `TweenFlags` that follow from nothing else, from `paused` to `backward`.
    static constexpr std::string_view statusNames = "paused waiting unbegun unshown finishing reversible backward";
    static constexpr unsigned statusBits = 0x7f;

    TweenId id{};
    TweenKind kind = TweenKind::Single;
    std::optional<Entity> entity{};
    std::uint8_t status = 0;
    float speed = 1;
    FineTime delay = 0;
    Name notice{};
    std::optional<PortableLoop> loop{};
    std::optional<PortableLinks> links{};
    std::optional<PortableReversal> reversal{};

    // The rest is for single tweens.
    PortableProperty property{};
    TweenEnds ends{};
    AnyEnds boxedEnds{}, boxedHistory{};
    EndKind fromKind = EndKind::Given, toKind = EndKind::Given;
    FineTime duration = 0, elapsed = 0;
    Easing easing{};
    Overlap overlap = Overlap::Cover;
    Name group{};
    std::optional<ShakePattern> shake{};
    std::optional<SpringSettings> spring{};
    std::optional<PortablePath> path{};

    /// Turns a single tween whose property is lost into a gap, so that what waits for it still starts on time.
    void keepOnlyTiming() {
        property = {.form = PropertyForm::None, .parts = 0};
        ends = {};
        boxedEnds = boxedHistory = {};
        fromKind = toKind = EndKind::Given;
        if (spring && duration == 0) duration = normalRate;
        shake.reset();
        spring.reset();
        path.reset();
    }

    TweenFlags::Set flags() const { return static_cast<TweenFlags::Set>((status & statusBits) * TweenFlags::paused); }
};

/// An offset on top of a property. It belongs to a tween, or else to one of its entity's components.
template <class Entity> struct PortableOffset {
    TweenId tween{};
    Entity entity{};
    PortableProperty property{};
    OffsetValues values{};
    BoxedOffset boxed{};
};

void visitFields(const PortableProperty& property, auto& field) {
    field("form", property.form);
    if (property.form == PropertyForm::Named) field("name", property.name);
    if (property.form == PropertyForm::Member) visitMember(property.member, field);
    field("parts", property.parts);
}

void visitFields(const PortableLoop& loop, auto& field) {
    field("mode", loop.mode);
    field("passes", loop.passes);
    field("pass", loop.pass);
}

void visitFields(const PortableLinks& links, auto& field) {
    field("parent", links.parent);
    field("after", links.after);
    field("turn", links.turn);
    visitFineTime("leadIn", "leadInFraction", links.leadIn, field);
    visitFineTime("dropped", "droppedFraction", links.dropped, field);
    field("nextStep", links.nextStep);
    field("anyCompleted", links.anyCompleted);
    field("lostMember", links.lostMember);
}

void visitFields(const PortableReversal& reversal, auto& field) {
    field("rest", reversal.rest);
    field("kept", reversal.kept);
    field("mirrored", reversal.mirrored);
    field("rewinding", reversal.rewinding);
    field("history", reversal.history);
}

/// A file has the points, and a checksum or a dump their digest.
void visitFields(const PortablePath& path, auto& field) {
    field("kind", path.kind);
    if (inFile(field)) field("points", path.points);
    if (!inFile(field)) field("digest", path.digest);
    field("facingAngle", path.facingAngle);
}

/// Lists a pair of values of a member's own type. One that is being read takes its type from the member.
void visitBoxed(const char* first, const char* second, const AnyEnds& pair, const PortableProperty& property,
                auto& field) {
    whenRead(field, pair,
             [&](AnyEnds& read) { read = property.member.calls ? property.member.calls->blankEnds() : AnyEnds{}; });
    if (pair) return pair.visit(first, second, field);
    skipField(field, first); // its member is gone
    skipField(field, second);
}

template <class Entity> void visitMotion(const PortableTween<Entity>& tween, auto& field) {
    field("property", tween.property);
    if (tween.property.parts == 0) {
        visitBoxed("from", "to", tween.boxedEnds, tween.property, field);
        if (tween.reversal) visitBoxed("beforeTurn", "beforeMove", tween.boxedHistory, tween.property, field);
    } else if (tween.property.parts == 1) {
        field("from", tween.ends.from[0]);
        field("to", tween.ends.to[0]);
    } else {
        field("from", tween.ends.from);
        field("to", tween.ends.to);
    }
    field("fromKind", tween.fromKind);
    field("toKind", tween.toKind);
    visitFineTime("duration", "durationFraction", tween.duration, field);
    visitFineTime("elapsed", "elapsedFraction", tween.elapsed, field);
    field("easing", tween.easing);
    field("overlap", tween.overlap);
    field("group", tween.group);
    field("shake", tween.shake);
    field("spring", tween.spring);
    field("path", tween.path);
}

template <class Entity> void visitFields(const PortableTween<Entity>& tween, auto& field) {
    field("id", tween.id);
    field("kind", tween.kind);
    field("entity", tween.entity);
    field("status", NamedBits{tween.status, tween.statusNames});
    field("speed", tween.speed);
    visitFineTime("delay", "delayFraction", tween.delay, field);
    field("notice", tween.notice);
    field("loop", tween.loop);
    field("links", tween.links);
    field("reversal", tween.reversal);
    if (tween.kind == TweenKind::Single) visitMotion(tween, field);
}

template <class Entity> void visitFields(const PortableOffset<Entity>& offset, auto& field) {
    field("tween", offset.tween);
    field("entity", offset.entity);
    field("property", offset.property);
    visitFields(offset.values, field);
    if (offset.values.form != OffsetForm::Boxed) return;
    visitBoxed("from", "to", offset.boxed.ends, offset.property, field);
    if (offset.values.applied) visitBoxed("baseValue", "shownValue", offset.boxed.held, offset.property, field);
}

/// It leaves out a member's `MemberRef`.
inline PortableProperty portableProperty(const TweenRecords& records, ChannelIndex channel) {
    const auto parts = static_cast<std::uint8_t>(partsOfChannel(records, channel));
    if (channel < noChannel) return {.name = targetHashes[channel]};
    if (channel == noChannel) return {.form = PropertyForm::None, .parts = 0};
    if (channel < firstListedChannel)
        return {.form = channel == pathChannel ? PropertyForm::Path : PropertyForm::FacingPath, .parts = parts};
    const TweenChannel& listed = records.channels[channel - firstListedChannel];
    return {.form = listed.finder ? PropertyForm::Member : PropertyForm::Named, .name = listed.name, .parts = parts};
}

/// Gives the portable form of a system's tweens and offsets. It allocates nothing.
template <class Entity> class PortableViews {
public:
    explicit PortableViews(const TweenRecords& records) : records_{records} {}

    TweenId idOf(TweenNode node) const {
        return node == noNode ? TweenId{} : makeTweenId(node, records_.slots[node].generation);
    }

    /// The node must be running. It makes no difference whether it has an extra or a shape that holds only defaults.
    PortableTween<Entity> tween(TweenNode node) const {
        const TweenSlot& slot = records_.slots[node];
        PortableTween<Entity> tween{.id = idOf(node), .kind = slot.kind};
        if (slot.kind == TweenKind::Single) addLane(slot, tween);
        if (slot.extra != noNode) addExtra(records_.extras[slot.extra], tween);
        return tween;
    }

    PortableOffset<Entity> offset(std::size_t index) const {
        const TweenOffset& offset = records_.offsets[index];
        return {idOf(offset.node), static_cast<Entity>(offset.entity), portableProperty(records_, offset.channel),
                offset, offset.form == OffsetForm::Boxed ? records_.boxedOffsets[index] : BoxedOffset{}};
    }

private:
    static std::uint8_t statusOf(TweenFlags::Set flags) {
        return static_cast<std::uint8_t>(flags / TweenFlags::paused & PortableTween<Entity>::statusBits);
    }

    void addLane(const TweenSlot& slot, PortableTween<Entity>& tween) const {
        const MotionBlock& block = records_.blocks[slot.place / laneCount];
        const TweenMotion motion = block.get(slot.place % laneCount);
        const TweenFlags::Set flags = block.flags[slot.place % laneCount];
        if (motion.entity != noEntity) tween.entity = static_cast<Entity>(motion.entity);
        tween.status = statusOf(flags);
        tween.speed = static_cast<float>(motion.rate) / normalRate;
        tween.property = portableProperty(records_, motion.channel);
        tween.ends = passEnds(records_, slot.place, tween.property.parts);
        if ((flags & TweenFlags::swapped) != 0) tween.ends = {tween.ends.to, tween.ends.from};
        tween.fromKind = slot.fromKind;
        tween.toKind = slot.toKind;
        tween.duration = motion.length;
        tween.elapsed = motion.elapsed;
        std::size_t curve = 0;
        while (motion.curve.count != 0 && curveSpans[curve].first < motion.curve.first) ++curve;
        tween.easing = static_cast<EasingType>(curve);
    }

    void addExtra(const TweenExtra& extra, PortableTween<Entity>& tween) const {
        if (extra.entity != noEntity) tween.entity = static_cast<Entity>(extra.entity);
        if (tween.kind != TweenKind::Single) tween.status = statusOf(extra.flags);
        tween.speed = extra.speed;
        tween.delay = extra.delay;
        tween.notice = extra.notice;
        tween.overlap = extra.overlap;
        tween.group = extra.group;
        if (extra.loop != LoopMode::None) tween.loop = PortableLoop{extra.loop, extra.passes, extra.pass};
        if (extra.parent != noNode || tween.kind != TweenKind::Single) {
            const TweenId turn = idOf(tween.kind == TweenKind::Group ? noNode : extra.cursor);
            tween.links = PortableLinks{idOf(extra.parent), idOf(extra.previous), turn,
                                        extra.leadIn,       extra.dropped,        extra.nextStep,
                                        extra.anyCompleted, extra.lostMember};
        }
        if ((tween.flags() & TweenFlags::reversible) != 0)
            tween.reversal = PortableReversal{extra.rest, extra.kept, extra.mirrored, extra.rewinding};
        if (extra.shape != noNode) addShape(records_.shapes[extra.shape], tween);
    }

    static void addShape(const TweenShape& shape, PortableTween<Entity>& tween) {
        if (shape.easing) tween.easing = *shape.easing;
        if (shape.shake.swings != 0) tween.shake = shape.shake;
        if (shape.spring.period != Time{}) tween.spring = shape.spring;
        if (shape.path) tween.path = PortablePath{shape.path->kind, shape.path->digest, shape.facingAngle};
        if (tween.reversal) tween.reversal->history = shape.history;
        tween.boxedEnds = shape.ends;
        tween.boxedHistory = shape.boxedHistory;
    }

    const TweenRecords& records_;
};

} // namespace kineo::detail
