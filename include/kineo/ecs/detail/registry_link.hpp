#pragma once

#include <kineo/ecs/entity.hpp>

#include <memory>
#include <utility>

namespace kineo::detail {

/// What a registry knows of the systems that are bound to it.
class RegistryUser {
public:
    virtual ~RegistryUser() = default;

    /// A new entity was given an id that an earlier one may have had. Only EnTT does that.
    virtual void idReused(EntityBits entity) = 0;

    /// The registry was assigned to, moved from or destroyed, so its pools are no longer those that were bound.
    bool registryLost = false;
};

/// Lies in a registry, and leads to its systems while any of them lives. They do not follow a move.
class RegistryLink {
public:
    RegistryLink() = default;
    RegistryLink(RegistryLink&& other) noexcept { other.cut(); }
    RegistryLink& operator=(RegistryLink&& other) noexcept {
        cut();
        other.cut();
        return *this;
    }
    ~RegistryLink() { cut(); }

    std::shared_ptr<RegistryUser> user() const { return user_.lock(); }

    void bind(std::weak_ptr<RegistryUser> user) {
        cut();
        user_ = std::move(user);
    }

    /// Tells the systems that their registry is lost.
    void cut() {
        if (const std::shared_ptr<RegistryUser> bound = std::exchange(user_, {}).lock()) bound->registryLost = true;
    }

private:
    std::weak_ptr<RegistryUser> user_;
};

} // namespace kineo::detail
