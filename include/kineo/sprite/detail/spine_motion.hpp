#pragma once

#include <kineo/scene/spine_driver.hpp>
#include <kineo/sprite/detail/motion.hpp>

#include <string>

namespace kineo::detail {

/// The game's Spine driver, as animators and timelines drive it. Its calls run code of the game.
template <class AnyRegistry> class SpineMotion final : public Motion<EntityOf<AnyRegistry>> {
    using Entity = EntityOf<AnyRegistry>;

public:
    explicit SpineMotion(Context<AnyRegistry>& context) : context_{context} {}

    BasicSpineDriver<Entity>* driver = nullptr;

    bool drives(Entity /*entity*/) const override { return driver != nullptr; }

    void play(Entity entity, const MotionRequest& request) override { playFor({}, entity, request); }

    /// `asker` starts the message of an error.
    void playFor(const std::string& asker, Entity entity, const MotionRequest& request) {
        Result<void> played;
        if (driver == nullptr) played = Error{"it is a Spine state, but setSpineDriver was not called"};
        context_.guard([&] {
            if (driver)
                played =
                    driver->play(entity, request.animation, request.loop.value_or(true), request.speed.value_or(1));
        });
        if (!played) context_.reportOn(entity, asker + played.error().message);
    }

    void stop(Entity entity) {
        if (driver) context_.guard([&] { driver->stop(entity); });
    }

    /// The driver is asked only for an exit time, since asking uses up the end of a lap.
    MotionProgress progress(Entity entity, MotionWatch watch) override {
        MotionProgress progress;
        if (driver && watch.exitTime) context_.guard([&] { progress.ended = driver->completed(entity); });
        return progress;
    }

private:
    Context<AnyRegistry>& context_;
};

} // namespace kineo::detail
