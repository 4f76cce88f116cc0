#pragma once

#include <kineo/scene/detail/binding.hpp>
#include <kineo/sprite/strip.hpp>

#include <utility>

namespace kineo {

/// The calls of `BasicAnimationSystem`.
template <class Engine> class StripCalls : public detail::System {
public:
    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt);

protected:
    StripCalls(const detail::Binding& binding, const detail::AnyFrameWriter& writer);

private:
    Engine& engine() const { return engineAs<Engine>(); }
};

/// Plays each strip whose entity also has a `Target`.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicAnimationSystem : public StripCalls<detail::Strips<>> {
public:
    /// A `writer` gets the rect `{currentFrame * width, 0, width, height}`, and no texture.
    explicit BasicAnimationSystem(AnyRegistry& registry, FrameWriter<Target> writer = {})
        : StripCalls{detail::bindTo<Target, BasicAnimation>(registry), detail::eraseWriter(std::move(writer))} {}
};

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/sprite/detail/strips.hpp>
#endif
