// The local transforms of a rig's bones, and the jobs that sample and blend them, four bones at a time.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/detail/float4.hpp>
#include <kineo/skeleton/detail/bone_order.hpp>
#include <kineo/skeleton/detail/keys.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace kineo::detail {

/// Four bones, by field. Bone n is in lane n % 4 of block n / 4.
struct PoseBlock {
    using Channel = Float4 PoseBlock::*;

    Float4 x, y, rotation, skew, scaleX, scaleY;

    RigTransform get(std::size_t lane) const {
        return {{x[lane], y[lane]}, rotation[lane], skew[lane], {scaleX[lane], scaleY[lane]}};
    }

    void set(std::size_t lane, const RigTransform& transform) {
        x.set(lane, transform.position.x);
        y.set(lane, transform.position.y);
        rotation.set(lane, transform.rotation);
        skew.set(lane, transform.skew);
        scaleX.set(lane, transform.scale.x);
        scaleY.set(lane, transform.scale.y);
    }

    /// The block whose every channel is `combine` of that channel of these blocks.
    KINEO_DETAIL_INLINE static PoseBlock of(auto combine, const auto&... blocks) {
        return {combine(blocks.x...),    combine(blocks.y...),      combine(blocks.rotation...),
                combine(blocks.skew...), combine(blocks.scaleX...), combine(blocks.scaleY...)};
    }

    /// This, and `amount` times `change`.
    KINEO_DETAIL_INLINE PoseBlock plus(const PoseBlock& change, Float4 amount) const {
        return of([amount](Float4 own, Float4 step) { return own + step * amount; }, *this, change);
    }
};

using LocalPose = std::vector<PoseBlock>;

/// The two channels that are angles.
inline constexpr std::array<PoseBlock::Channel, 2> angleChannels{&PoseBlock::rotation, &PoseBlock::skew};

/// The bone tracks of a clip, as tables. The time of each block of bones is cut at every key of its tracks, so that
/// within a piece all that is linear takes one multiplication and one addition. Curves are worked out afterwards.
class BoneTables {
public:
    /// The tracks of four bones. They must outlive the tables. A bone without keys has null.
    using BlockTracks = std::array<const RigBoneTrack*, 4>;

    /// What the clip does to a block.
    struct Keyed {
        std::size_t index = 0;
        PoseBlock channels{}; ///< 1 where it has keys, and 0 elsewhere.
        std::array<Float4, 2>
            spins{}; ///< For each of the `angleChannels`, the whole turns that a lap makes, in degrees.
    };

    std::span<const Keyed> keyed() const { return keyed_; }

    /// Whether a lap makes some whole turn.
    bool spins() const { return spins_; }

    void addBlock(std::size_t index, const PoseBlock& setup, const BlockTracks& tracks, ClipTime duration) {
        Block block{static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(pieces_.size())};
        Keyed& keyed = keyed_.emplace_back(Keyed{index});
        std::vector<ClipTime> cuts{0};
        eachTrack(tracks, [&](std::size_t lane, const auto& keys, PoseBlock::Channel one, PoseBlock::Channel two) {
            (keyed.channels.*one).set(lane, 1);
            (keyed.channels.*two).set(lane, 1);
            for (const auto& key : keys) cuts.push_back(smaller(clipTimeOf(key.time), duration));
        });
        std::ranges::sort(cuts);
        cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
        for (const ClipTime start : cuts) {
            starts_.push_back(start);
            pieces_.push_back({setup, {}, static_cast<std::uint32_t>(curves_.size())});
            eachTrack(tracks, [&](std::size_t lane, const auto& keys, PoseBlock::Channel one, PoseBlock::Channel two) {
                addSpan(keySpanAt(keys, ClipPoint{start, true}, duration), lane, one, two);
            });
            if (start != 0) unwindStep();
        }
        block.pieceCount = static_cast<std::uint32_t>(cuts.size());
        blocks_.push_back(block);

        const PoseBlock first = sampled(block.firstPiece, {0, true}),
                        last = sampled(pieces_.size() - 1, {duration, true});
        for (std::size_t angle = 0; angle < 2; ++angle) {
            keyed.spins[angle] = wholeTurns(last.*angleChannels[angle] - first.*angleChannels[angle]);
            for (std::size_t lane = 0; lane < 4; ++lane) spins_ |= keyed.spins[angle][lane] != 0;
        }
    }

    /// The sampling job. It writes the blocks that have keys, and leaves the others. `point` must be within the clip.
    KINEO_DETAIL_INLINE void sample(ClipPoint point, PoseBlock* pose) const {
        for (const Block& block : blocks_) {
            std::size_t found = block.firstPiece;
            for (std::size_t left = block.pieceCount; left > 1; left -= left / 2)
                found += starts_[found + left / 2] <= point.time ? left / 2 : 0;
            samplePiece(found, point, pose[block.index]);
        }
    }

private:
    struct Block {
        std::uint32_t index = 0;
        std::uint32_t firstPiece = 0, pieceCount = 0;
    };

    struct Piece {
        PoseBlock start, slope; ///< The slope is for each time unit.
        std::uint32_t firstCurve = 0, curveCount = 0;
    };

    /// A span that is not a straight line, or that only counts if another pass follows. Its piece holds its first key.
    struct Curve {
        KeyCurve easing;
        PoseBlock::Channel one, two; ///< An angle has one channel, which is then both.
        Vec2 change;
        ClipTime start, length;
        std::uint8_t lane;
        bool wraps;
    };

    KINEO_DETAIL_INLINE void samplePiece(std::size_t place, ClipPoint point, PoseBlock& block) const {
        const Piece& piece = pieces_[place];
        block = piece.start.plus(piece.slope, static_cast<float>(point.time - starts_[place]));
        if (piece.curveCount != 0) sampleCurves(piece, point, block);
    }

    PoseBlock sampled(std::size_t place, ClipPoint point) const {
        PoseBlock block;
        samplePiece(place, point, block);
        return block;
    }

    /// Takes whole turns out of an angle that steps as the newest piece begins. They would show only in a blend.
    void unwindStep() {
        const std::size_t newest = pieces_.size() - 1;
        const PoseBlock before = sampled(newest - 1, {starts_[newest] - 1, true}),
                        after = sampled(newest, {starts_[newest], true});
        for (const PoseBlock::Channel angle : angleChannels)
            pieces_[newest].start.*angle = pieces_[newest].start.*angle - wholeTurns(after.*angle - before.*angle);
    }

    static void eachTrack(const BlockTracks& tracks, auto visit) {
        for (std::size_t lane = 0; lane < tracks.size(); ++lane) {
            const RigBoneTrack* track = tracks[lane];
            if (!track) continue;
            if (!track->position.empty()) visit(lane, track->position, &PoseBlock::x, &PoseBlock::y);
            if (!track->rotation.empty()) visit(lane, track->rotation, &PoseBlock::rotation, &PoseBlock::rotation);
            if (!track->skew.empty()) visit(lane, track->skew, &PoseBlock::skew, &PoseBlock::skew);
            if (!track->scale.empty()) visit(lane, track->scale, &PoseBlock::scaleX, &PoseBlock::scaleY);
        }
    }

    /// Adds one track to the newest piece, which holds the set-up pose until then.
    template <class Value>
    void addSpan(const KeySpan<RigKey<Value>>& span, std::size_t lane, PoseBlock::Channel one, PoseBlock::Channel two) {
        Piece& piece = pieces_.back();
        const Float4 setup = lanesOf(Vec2{(piece.start.*one)[lane], (piece.start.*two)[lane]});
        const bool scales = one == &PoseBlock::scaleX;
        Float4 start = lanesOf(span.from->value), change = lanesOf(span.to->value) - start, slope;
        if (std::is_same_v<Value, float> && span.wraps()) change = wrappedDegrees(change);
        start = scales ? setup * start : setup + start;
        change = scales ? setup * change : change;

        const ClipTime begins = clipTimeOf(span.from->time);
        const bool changes = change[0] != 0 || change[1] != 0;
        if (changes && span.from->easing.kind == RigEasing::Kind::Linear && !span.wraps()) {
            slope = change / static_cast<float>(span.length);
            start = start + slope * static_cast<float>(starts_.back() - begins);
        } else if (changes) {
            curves_.push_back({curveOf(span.from->easing), one, two, Vec2{change[0], change[1]}, begins,
                               static_cast<ClipTime>(span.length), static_cast<std::uint8_t>(lane), span.wraps()});
            ++piece.curveCount;
        }
        (piece.start.*one).set(lane, start[0]);
        (piece.start.*two).set(lane, start[1]);
        (piece.slope.*one).set(lane, slope[0]);
        (piece.slope.*two).set(lane, slope[1]);
    }

    KINEO_DETAIL_NOINLINE void sampleCurves(const Piece& piece, ClipPoint point, PoseBlock& block) const {
        for (const Curve& curve : std::span{curves_}.subspan(piece.firstCurve, piece.curveCount)) {
            if (curve.wraps && !point.wraps) continue;
            const double done = static_cast<double>(point.time - curve.start) / curve.length;
            const Float4 change = lanesOf(curve.change) * static_cast<float>(curve.easing(done));
            (block.*curve.one).set(curve.lane, (piece.start.*curve.one)[curve.lane] + change[0]);
            (block.*curve.two).set(curve.lane, (piece.start.*curve.two)[curve.lane] + change[1]);
        }
    }

    std::vector<Block> blocks_;
    std::vector<ClipTime> starts_; ///< Of each piece.
    std::vector<Piece> pieces_;
    std::vector<Curve> curves_;
    std::vector<Keyed> keyed_; ///< For each block.
    bool spins_ = false;
};

} // namespace kineo::detail
