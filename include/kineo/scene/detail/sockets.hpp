// How the hierarchy finds the points of frames and the bones of rigs, whose systems lie in later folders.
#pragma once

#include <kineo/core/name.hpp>
#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/affine.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace kineo::detail {

template <class AnyRegistry> class SocketSource;

/// The socket sources of one registry, shared through its `Context`.
template <class AnyRegistry> struct SocketSources {
    explicit SocketSources(Context<AnyRegistry>& /*context*/) {}

    std::vector<const SocketSource<AnyRegistry>*> all;
};

/// Gives the places that `Parent::point` can name. A source is known to its registry for as long as it lives.
template <class AnyRegistry> class SocketSource {
public:
    SocketSource(const SocketSource&) = delete;
    SocketSource& operator=(const SocketSource&) = delete;

    /// Where the entity's socket is now, in the entity's own space: from its pivot, and before its flips and its
    /// `Transform`. None if what the entity shows has no such socket. `toWorld` maps that space to the world, for a
    /// pose that aims at something there. It must not add or remove components, ask for a world place, or run the
    /// game's code.
    virtual std::optional<Affine> findSocket(EntityOf<AnyRegistry> entity, Name name, const Affine& toWorld) const = 0;

    /// Adds the names of the sockets of every registered asset. It is called only to check a name that was not found.
    virtual void listSockets(std::vector<std::string>& names) const = 0;

protected:
    explicit SocketSource(Context<AnyRegistry>& context)
        : sources_{context.template share<SocketSources<AnyRegistry>>()} {
        sources_->all.push_back(this);
    }
    ~SocketSource() { std::erase(sources_->all, this); }

private:
    std::shared_ptr<SocketSources<AnyRegistry>> sources_;
};

} // namespace kineo::detail
