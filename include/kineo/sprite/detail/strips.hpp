// The engine of the strips.
#pragma once

#include <kineo/scene/detail/targets.hpp>
#include <kineo/sprite/animation_system.hpp>

#include <cstdint>

namespace kineo {
namespace detail {

/// Returns what keeps the strip from playing, or null.
KINEO_DETAIL_INLINE const char* stepStrip(Animation& strip, Time dt) {
    if (!isFinite(strip.frameDuration) || !isFinite(strip.elapsedTime)) return "Animation: its times must be finite";
    std::int64_t frame = strip.currentFrame;
    if (strip.carryTime) {
        std::int64_t elapsed = Time{strip.elapsedTime}.units() + dt.units();
        const std::int64_t length = Time{strip.frameDuration}.units();
        const std::int64_t count = std::int64_t{strip.endFrame} - strip.startFrame + 1;
        if (length <= 0) return "Animation: carryTime needs a frameDuration above 0";
        if (count <= 0) return "Animation: carryTime needs startFrame <= endFrame";
        if (elapsed >= length || elapsed < 0) frame += elapsed / length, elapsed %= length;
        strip.elapsedTime = static_cast<float>(Time::fromUnits(elapsed).seconds());
        if (strip.loop && frame > strip.endFrame) frame = strip.startFrame + (frame - strip.startFrame) % count;
    } else {
        strip.elapsedTime += static_cast<float>(dt.seconds());
        if (strip.elapsedTime > strip.frameDuration) {
            ++frame;
            strip.elapsedTime = 0;
        }
    }
    if (frame > strip.endFrame) frame = strip.loop ? strip.startFrame : strip.endFrame;
    strip.currentFrame = static_cast<int>(frame);
    return nullptr;
}

template <class> class Strips final : public Service {
public:
    Strips(Context& context, const TargetType& target) : targets{context.share<Targets<>>(target)}, context_{context} {}

    Targets<>& targets;

    void update() override {
        strips_.walk([this](Entity entity, Animation& strip) {
            void* const target = targets.pool.find(entity);
            if (!strip.enabled || !target) return;
            const char* fault = stepStrip(strip, context_.spans.of(entity));
            fault ? void(context_.reportOnce(entity, fault)) : show(entity, strip, target);
        });
    }

private:
    void reset(Entity entity) override {
        Animation* const strip = strips_.find(entity);
        if (!strip) return;
        strip->currentFrame = strip->startFrame;
        strip->elapsedTime = 0;
        if (void* target = strip->enabled ? targets.pool.find(entity) : nullptr) show(entity, *strip, target);
    }

    KINEO_DETAIL_INLINE void show(Entity entity, const Animation& strip, void* target) {
        const auto leftOf = [&](int width) { return static_cast<int>(std::int64_t{strip.currentFrame} * width); };
        Sprite* const sprite = targets.hasWriter() ? nullptr : targets.spriteIn(target);
        if (!sprite)
            return targets.write(entity, target, {.rect = {leftOf(strip.width), 0, strip.width, strip.height}});
        if (sprite->rect.width == 0) sprite->rect.width = strip.width;
        if (sprite->rect.height == 0) sprite->rect.height = strip.height;
        sprite->rect.left = leftOf(sprite->rect.width);
    }

    Context& context_;
    const Components<Animation> strips_ = context_.pool<Animation>(targets.type.key);
};

} // namespace detail

template <class Engine>
StripCalls<Engine>::StripCalls(const detail::Binding& binding, const detail::AnyFrameWriter& writer)
    : detail::System{binding} {
    engine().targets.use(writer);
}

template <class Engine> void StripCalls<Engine>::operator()(Time dt) {
    runUpdate(dt, &engine(), [this] { engine().update(); });
}

} // namespace kineo
