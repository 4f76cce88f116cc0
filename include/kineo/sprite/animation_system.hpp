#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/sprite/detail/target_writer.hpp>
#include <kineo/sprite/strip.hpp>

#include <memory>
#include <utility>

namespace kineo {

/// Plays each strip whose entity also has a `Target`.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicAnimationSystem : public detail::System<AnyRegistry> {
    using detail::System<AnyRegistry>::context;
    using Strip = BasicAnimation<Target>;

public:
    /// A `writer` gets the rect `{currentFrame * width, 0, width, height}`, and no texture.
    explicit BasicAnimationSystem(AnyRegistry& registry, FrameWriter<Target> writer = {})
        : detail::System<AnyRegistry>{registry},
          writer_{context().template share<detail::TargetWriter<AnyRegistry, Target>>()}, state_{context()} {
        writer_->use(std::move(writer));
        state_.template pool<Strip>("Animation");
    }

    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt) {
        this->runUpdate(dt, [this](const detail::TimeSpans& spans) { step(spans); });
    }

private:
    void step(const detail::TimeSpans& spans) {
        const auto strips = context().template pool<Strip>();
        const auto targets = context().template pool<Target>();
        for (std::size_t place = 0; place < strips.size(); ++place) {
            Strip& strip = strips.at(place);
            Target* target = targets.find(strips.entityAt(place));
            if (!strip.enabled || target == nullptr) continue;
            if (const char* fault = detail::stripFault(strip)) {
                context().reportOnce(strips.entityAt(place), fault, "Animation: ");
                continue;
            }
            detail::stepStrip(strip, spans.of(detail::bitsOf(strips.entityAt(place))));
            show(strip, *target);
        }
    }

    static int leftOf(const Strip& strip, int width) {
        return static_cast<int>(std::int64_t{strip.currentFrame} * width);
    }

    void show(const Strip& strip, Target& target) {
        if constexpr (detail::SpriteLike<Target>) {
            if (writer_->direct()) {
                IntRect& rect = static_cast<Sprite&>(target).rect;
                if (rect.width == 0) rect.width = strip.width;
                if (rect.height == 0) rect.height = strip.height;
                rect.left = leftOf(strip, rect.width);
                return;
            }
        }
        writer_->write(target, {.rect = {leftOf(strip, strip.width), 0, strip.width, strip.height}});
    }

    std::shared_ptr<detail::TargetWriter<AnyRegistry, Target>> writer_;
    detail::StateList<AnyRegistry> state_;
};

using AnimationSystem = BasicAnimationSystem<Registry>;

} // namespace kineo
