#pragma once

#include <kineo/ecs/entity.hpp>
#include <kineo/scene/spine_driver.hpp>

#include <memory>
#include <string_view>

namespace kineo::detail {

/// A driver as the engines call it, whatever the game's type of entity. Its calls run code of the game.
using AnySpineDriver = std::shared_ptr<BasicSpineDriver<Entity>>;

/// Null for null. The game's driver must outlive the result.
template <class Id> AnySpineDriver eraseDriver(BasicSpineDriver<Id>* driver) {
    struct Erased final : BasicSpineDriver<Entity> {
        explicit Erased(BasicSpineDriver<Id>& game) : inner{game} {}

        Result<void> play(Entity entity, std::string_view animation, bool loop, float speed) override {
            return inner.play(idAs<Id>(entity), animation, loop, speed);
        }

        void stop(Entity entity) override { inner.stop(idAs<Id>(entity)); }
        bool completed(Entity entity) override { return inner.completed(idAs<Id>(entity)); }

        BasicSpineDriver<Id>& inner;
    };
    return driver ? std::make_shared<Erased>(*driver) : nullptr;
}

} // namespace kineo::detail
