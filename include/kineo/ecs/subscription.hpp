#pragma once

#include <memory>
#include <utility>

namespace kineo {

/// Call it to unsubscribe: late, twice or from inside the handler are all safe. Dropping it keeps the handler
/// subscribed.
class Subscription {
public:
    Subscription() = default;

    /// `active` is true for as long as the handler is to be called.
    explicit Subscription(std::weak_ptr<bool> active) : active_{std::move(active)} {}

    void operator()() const {
        if (const auto active = active_.lock()) *active = false;
    }

private:
    std::weak_ptr<bool> active_;
};

} // namespace kineo
