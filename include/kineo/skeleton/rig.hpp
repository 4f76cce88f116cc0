// A rig as plain data, which a reader makes or a game builds in code. Nothing here needs a registry.
//
// Lengths are pixels, y points down, and angles are degrees, clockwise. The parts of a rig refer to each other by name.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/core/time.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/appearance.hpp>

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace kineo {

/// The place of a bone within its parent, or of a picture within its bone.
struct RigTransform {
    Vec2 position{};
    float rotation = 0;
    float skew = 0; ///< Turns the y axis further than the x axis.
    Vec2 scale{1, 1};
};

/// What a bone takes from its parent.
struct RigInherit {
    bool translation = true; ///< Off: the bone's position is in the rig's own space.
    bool rotation = true;
    bool scale = true;
    bool reflection = true; ///< Matters only if `rotation` is on and `scale` is off.

    bool operator==(const RigInherit&) const = default;
};

struct RigBone {
    std::string name{};
    std::string parent{}; ///< Empty: none. It may come later in the list.
    RigTransform transform{};
    float length = 0; ///< Along its x axis. Two-bone IK brings the tip of the lower bone to the target.
    RigInherit inherit{};
};

/// A place in the draw order, which shows at most one picture at a time.
struct RigSlot {
    std::string name{};
    std::string bone{};
    int picture = 0; ///< Its place among the skin's pictures for this slot. Negative: none. Too large: the last.
    Color color{};
    BlendMode blend = BlendMode::Alpha;
};

/// A rigid picture. Its members mean what they do in `Sprite`, but `rect` must not be empty.
struct RigImage {
    std::string texture{};
    IntRect rect{};
    Vec2 offset{};
    Vec2 sourceSize{};
    Vec2 pivot{0.5f, 0.5f};
    bool rotated = false;
};

/// A bone that a mesh is bound to.
struct RigBinding {
    std::string bone{};
    Affine toBone{}; ///< From the mesh's space to the bone's, as they lay when they were bound.
};

/// How much one vertex follows one binding. The weights of a vertex should add up to 1.
struct RigWeight {
    std::uint16_t vertex = 0, binding = 0;
    float weight = 1;
};

/// Textured triangles. With `weights`, the bindings place it, and neither its slot's bone nor its transform does.
struct RigMesh {
    std::string texture{};
    std::vector<Vec2> vertices{};
    std::vector<Vec2> texels{};             ///< In pixels of the texture, one for each vertex.
    std::vector<std::uint16_t> triangles{}; ///< Three vertices for each.
    std::vector<RigBinding> bindings{};
    std::vector<RigWeight> weights{};
};

/// Another registered rig, drawn in the slot. It keeps its own time, and starts afresh each time that it is shown.
struct RigNested {
    std::string rig{};
    std::string clip{}; ///< What it starts with. Empty: its `defaultClip`.
};

/// A polygon for hits, which is never drawn. It is there while its slot shows it, and goes by that slot's name.
struct RigBox {
    std::vector<Vec2> corners{}; ///< Three or more, in order either way round.
};

struct RigPicture {
    std::string name{};
    std::variant<std::monostate, RigImage, RigMesh, RigNested, RigBox> content{}; ///< The first draws nothing.
    RigTransform transform{};
};

struct RigSkinSlot {
    std::string slot{};
    std::vector<RigPicture> pictures{};
};

/// The pictures that slots choose from. A slot that a skin leaves out has those of the rig's first skin.
struct RigSkin {
    std::string name{};
    std::vector<RigSkinSlot> slots{};
};

struct RigIkSetting {
    float weight = 1;         ///< From 0, the keyed pose, to 1.
    bool bendPositive = true; ///< Whether the lower of two bones turns clockwise from the upper.
};

/// Points a bone at a target, or bends a bone and its parent so that its tip reaches the target.
struct RigIk {
    std::string name{};
    std::string bone{};
    std::string target{}; ///< A bone that this constraint does not move.
    bool twoBones = false;
    RigIkSetting setting{};
};

/// Makes a bone lag behind its animated pose and swing back to it, as a tail or a cape does. Its tip is at its
/// `length`, or if it has none, at its first child, or else 16 px along.
struct RigSpring {
    std::string bone{};
    Time period{};        ///< Of one swing, were it not damped. It must be above 0.
    float damping = 0.5f; ///< From 0, which swings for ever, to 1,000. At 1 it just does not overshoot.
    Vec2 gravity{};       ///< Pulls at the tip, in the world's pixels per second squared.
    float limit = 180;    ///< How far it may turn from the animated pose either way, from 0 to 180.
};

/// A named set of bones that a layer can be limited to.
struct RigMask {
    std::string name{};
    std::vector<std::string> bones{};
};

/// The way from one key to the next.
struct RigEasing {
    enum class Kind : std::uint8_t { Linear, Step, InQuad, OutQuad, InOutSine, Bezier };

    Kind kind = Kind::Linear;
    float strength = 1; ///< For the quadratic and sine kinds: 0 is a straight line, and 1 is the whole curve.

    /// For `Bezier`: cubic pieces from (0, 0) to (1, 1), without those two ends. Two handles come first, and then a
    /// joint and two more handles for each further piece.
    std::vector<Vec2> points{};
};

/// Keys are listed in order of time, and a track holds its first key until then. After its last key it holds too,
/// unless that key's easing is not `Step` and another pass follows: then it goes on to the first key.
template <class Value> struct RigKey {
    Time time{};
    Value value{};
    RigEasing easing{};
};

template <class Value> using RigKeys = std::vector<RigKey<Value>>;

/// Scale keys multiply the bone's own scale, and the others are added to its transform. Angles are not wrapped, so
/// keys of 0 and 720 make two turns.
struct RigBoneTrack {
    std::string bone{};
    RigKeys<Vec2> position{};
    RigKeys<float> rotation{};
    RigKeys<float> skew{};
    RigKeys<Vec2> scale{};
};

/// Its keys replace the slot's values. Pictures always step.
struct RigSlotTrack {
    std::string slot{};
    RigKeys<int> picture{};
    RigKeys<Color> color{};
};

/// Numbers to add to a mesh's vertices, taken as the list x0, y0, x1, y1 and so on, from place `first`.
struct RigDeform {
    std::uint32_t first = 0;
    std::vector<float> offsets{};
};

struct RigDeformTrack {
    std::string skin{}; ///< Empty: the first.
    std::string slot{};
    std::string picture{};
    RigKeys<RigDeform> keys{};
};

/// Moves a slot this many places towards the front, from its place in `Rig::slots`. Other slots fill the gaps.
struct RigShift {
    std::string slot{};
    int places = 0;
};

struct RigIkTrack {
    std::string ik{};
    RigKeys<RigIkSetting> keys{};
};

/// Fires each time playback reaches `time`, in either direction. All but `time` is for the game to read.
struct SkeletonEvent {
    Time time{};
    std::string name{};
    bool sound = false;
    std::string bone{};
    std::string slot{};
    std::vector<int> ints{};
    std::vector<float> floats{};
    std::vector<std::string> strings{};
};

/// Starts a clip when playback reaches `time`.
struct RigAction {
    Time time{};
    std::string clip{};
    std::string slot{}; ///< The slot whose nested rig plays the clip. Empty: it follows this clip, on this rig.
};

/// What a clip has no keys for stays as the rig sets it up.
struct RigClip {
    std::string name{};
    Time duration{}; ///< At most an hour. 0 is a still pose.
    int passes = 0;  ///< How often it plays before it finishes, up to 65,535. 0 is for ever.
    std::vector<RigBoneTrack> bones{};
    std::vector<RigSlotTrack> slots{};
    std::vector<RigDeformTrack> deforms{};
    RigKeys<std::vector<RigShift>> order{}; ///< Always steps.
    std::vector<RigIkTrack> iks{};
    std::vector<SkeletonEvent> events{};
    std::vector<RigAction> actions{};
    Time fade{};          ///< The cross-fade that the artist suggests. An action that chains to this clip uses it.
    float frameRate = 60; ///< Gives the frame numbers that an animator's cancel windows are measured in.
};

/// `registerRig` copies it, and a `Skeleton` then finds it by `name`.
struct Rig {
    std::string name{};
    std::vector<RigBone> bones{}; ///< The first without a parent is the root, whose travel `RootMotion` takes.
    std::vector<RigSlot> slots{}; ///< From back to front.
    std::vector<RigSkin> skins{};
    std::vector<RigIk> iks{};
    std::vector<RigClip> clips{};
    std::vector<RigMask> masks{};
    std::string defaultClip{};        ///< What it plays when it is nested. Empty: its first clip.
    std::vector<RigSpring> springs{}; ///< At most one for each bone.
};

} // namespace kineo
