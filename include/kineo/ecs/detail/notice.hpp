#pragma once

#include <kineo/core/name.hpp>
#include <kineo/ecs/entity.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <type_traits>

namespace kineo::detail {

template <class = void> class BasicChannel;
using Channel = BasicChannel<>;

/// Something that happened, as it waits for its handlers and is kept for games that poll. Each system gives its own
/// meaning to all but `entity`.
struct Notice {
    Entity entity{};            ///< None if it concerns no entity.
    std::uint8_t kind = 0;      ///< Handlers subscribe to one.
    std::uint8_t layer = 0;     ///< Of a skeleton.
    Name subject{};             ///< The clip or the timeline that it came from.
    const void* data = nullptr; ///< It lies in an asset.
    Name detail{};
};

using NoticeHandler = std::function<void(const Notice&)>;

/// What a handler's parameter of type `T` gets of a notice.
template <class T> T argumentOf(const Notice& notice) {
    if constexpr (std::is_reference_v<T>) {
        return *static_cast<const std::remove_cvref_t<T>*>(notice.data);
    } else if constexpr (std::same_as<T, Name>) {
        return notice.detail;
    } else if constexpr (std::same_as<T, int>) {
        return notice.layer;
    } else {
        return idAs<T>(notice.entity);
    }
}

} // namespace kineo::detail
