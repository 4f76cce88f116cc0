#pragma once

#include <concepts>
#include <type_traits>

namespace kineo::detail {

/// The parameter of a call that shows things to a function, and keeps it no longer. Unlike a `std::function`, it never
/// allocates.
template <class... Args> class Visitor {
public:
    template <std::invocable<Args...> Function>
    requires(!std::same_as<std::remove_cvref_t<Function>, Visitor>)
        Visitor(Function&& function) // NOLINT(bugprone-forwarding-reference-overload): the constraint leaves copies out
        : callable_{reinterpret_cast<const void*>(&function)}, call_{[](void* callable, Args... args) {
              (*reinterpret_cast<std::remove_reference_t<Function>*>(callable))(args...);
          }} {}

    void operator()(Args... args) const { call_(const_cast<void*>(callable_), args...); }

private:
    const void* callable_;
    void (*call_)(void*, Args...);
};

} // namespace kineo::detail
