#pragma once

#include <kineo/animator/detail/compiled_controller.hpp>
#include <kineo/ecs/signal.hpp>
#include <kineo/scene/spine_driver.hpp>

#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Collects changes of state during a pass, and afterwards tells the handlers and the Spine driver, in order.
template <class AnyRegistry> class StateNotices {
    using Controller = CompiledController;
    using Entity = EntityOf<AnyRegistry>;
    using Leaf = typename Controller::Leaf;

public:
    explicit StateNotices(Context<AnyRegistry>& context) : enter{context}, exit{context}, context_{context} {}

    Signal<AnyRegistry, Entity, const std::string&> enter, exit;
    BasicSpineDriver<Entity>* driver = nullptr;

    void entered(Entity entity, const Leaf& leaf) {
        if (motionOf<AnimatorSpineMotion>(leaf)) waiting_.push_back({entity, &leaf, Kind::Spine});
        if (!enter.empty()) waiting_.push_back({entity, &leaf, Kind::Enter});
    }

    void left(Entity entity, const Leaf& leaf) {
        if (!exit.empty()) waiting_.push_back({entity, &leaf, Kind::Exit});
    }

    /// Keeps a replaced controller for as long as notices may point into it.
    void retain(std::shared_ptr<const Controller> controller) {
        if (delivering_ || !waiting_.empty()) retained_.push_back(std::move(controller));
    }

    /// Hold a `Pass`. What handlers cause with `setState` is delivered in further rounds, up to a limit.
    void deliver() {
        constexpr int mostRounds = 64;
        if (std::exchange(delivering_, true)) return;
        for (int round = 0; !waiting_.empty() && round < mostRounds; ++round) {
            current_.swap(waiting_);
            for (const Notice& notice : current_) deliver(notice);
            current_.clear();
        }
        if (!waiting_.empty())
            context_.report("state handlers keep calling setState; the rest of their notices are dropped");
        waiting_.clear();
        retained_.clear();
        delivering_ = false;
    }

private:
    enum class Kind { Enter, Exit, Spine };

    struct Notice {
        Entity entity;
        const Leaf* leaf;
        Kind kind;
    };

    void deliver(const Notice& notice) {
        const auto& [entity, leaf, kind] = notice;
        if (kind != Kind::Spine) return (kind == Kind::Enter ? enter : exit).emit(entity, entity, leaf->path);
        if (!context_.registry.valid(entity)) return;
        const AnimatorSpineMotion& motion = *motionOf<AnimatorSpineMotion>(*leaf);
        const Result<void> played = driver ? driver->play(entity, motion.animation, motion.loop, leaf->source->speed)
                                           : Error{"it is a Spine state, but setSpineDriver was not called"};
        if (!played) context_.reportOn(entity, "state " + quote(leaf->path) + ": " + played.error().message);
    }

    Context<AnyRegistry>& context_;
    std::vector<Notice> waiting_, current_;
    std::vector<std::shared_ptr<const Controller>> retained_;
    bool delivering_ = false;
};

} // namespace kineo::detail
