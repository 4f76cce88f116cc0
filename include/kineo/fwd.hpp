// Declares Kineo's main types without defining them, for a game's own headers. It costs next to nothing to include.
#pragma once

#include <concepts>
#include <cstdint>

/// The version of Kineo: major × 10,000 + minor × 100 + patch, so 2.1.3 is 20103. CMake reads it from here.
#define KINEO_VERSION 20000

namespace kineo {

enum class Entity : std::uint64_t;
enum class TweenId : std::uint64_t;

class AnyEntity;
class Name;
class Registry;
class Snapshot;
class Subscription;
class Time;
class TweenHandle;
class FixedStep;

struct Affine;
struct Color;
struct Error;
struct Vec2;
struct Vec3;

struct AnimatorControllerDef;
struct MachineDef;
struct Rig;
struct SpriteAnimClip;
struct SpriteAnimEvent;
struct TimelineDef;
struct TimelineEvent;

struct Blending;
struct Camera;
struct ClipFollower;
struct Costume;
struct CustomDraw;
struct Flash;
struct Material;
struct RootMotion;
struct ScreenSpace;
struct Skeleton;
struct SortByY;
struct SortGroup;
struct Sprite;
struct StateMachineAgent;
struct TimelinePlayer;
struct TimeScale;
struct Transform;
struct VisualOffset;

template <class Target> struct BasicAnimation;
template <class Target> struct BasicAnimator;
template <class Id> struct BasicParent;
template <class Target> struct BasicSpriteAnimator;

using Animation = BasicAnimation<Sprite>;
using Animator = BasicAnimator<Sprite>;
using Parent = BasicParent<Entity>;
using SpriteAnimator = BasicSpriteAnimator<Sprite>;

namespace detail {
template <class AnyRegistry> struct Adapter;
}

/// Any movable type but `bool`. It may be move-only or empty.
template <class T>
concept Component =
    std::is_object_v<T> && std::is_move_constructible_v<T> && std::is_move_assignable_v<T> && !std::same_as<T, bool>;

// The next two name Kineo's own type first, so that they hold before it is defined.

/// `kineo::Registry`, or `entt::registry` once `kineo/entt.hpp` is included.
template <class T>
concept SupportedRegistry = std::same_as<T, Registry> || requires {
    typename detail::Adapter<T>::Entity; // for EnTT, include <kineo/entt.hpp>
};

/// A component that can receive frames. It is saved in snapshots, so it must be copyable.
template <class T>
concept FrameTarget = std::same_as<T, Sprite> ||(Component<T>&& std::copyable<T>);

template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite> class BasicSystems;
template <SupportedRegistry AnyRegistry, FrameTarget Target> class BasicAnimationSystem;
template <SupportedRegistry AnyRegistry, FrameTarget Target> class BasicAnimatorSystem;
template <SupportedRegistry AnyRegistry, class Target> class BasicSceneSystem;
template <SupportedRegistry AnyRegistry, FrameTarget Target> class BasicSkeletonSystem;
template <SupportedRegistry AnyRegistry, FrameTarget Target> class BasicSpriteAnimationSystem;
template <SupportedRegistry AnyRegistry, FrameTarget Target> class BasicStateMachineSystem;
template <SupportedRegistry AnyRegistry, FrameTarget Target> class BasicTimelineSystem;
template <SupportedRegistry AnyRegistry> class BasicSystem;
template <SupportedRegistry AnyRegistry> class BasicTimeSystem;
template <SupportedRegistry AnyRegistry> class BasicTweenSystem;

using Systems = BasicSystems<Registry>;
using AnimationSystem = BasicAnimationSystem<Registry, Sprite>;
using AnimatorSystem = BasicAnimatorSystem<Registry, Sprite>;
using SceneSystem = BasicSceneSystem<Registry, Sprite>;
using SpriteAnimationSystem = BasicSpriteAnimationSystem<Registry, Sprite>;
using StateMachineSystem = BasicStateMachineSystem<Registry, Sprite>;
using TimelineSystem = BasicTimelineSystem<Registry, Sprite>;
using TimeSystem = BasicTimeSystem<Registry>;
using TweenSystem = BasicTweenSystem<Registry>;

} // namespace kineo
