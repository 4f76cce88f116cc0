#pragma once

#include <concepts>
#include <type_traits>

namespace kineo::detail {

/// The parameter of a call that shows things to a function, and keeps it no longer. Unlike a `std::function`, it never
/// allocates.
template <class... Args> class Visitor {
public:
    template <std::invocable<Args...> Function>
    Visitor(Function&& function) // NOLINT(bugprone-forwarding-reference-overload): a copy may be called just as well
        : call_{[](const Visitor& self, Args... args) {
              using Stored = std::remove_reference_t<Function>;
              if constexpr (std::is_function_v<Stored>) {
                  reinterpret_cast<Stored*>(self.plain_)(args...);
              } else {
                  (*static_cast<Stored*>(const_cast<void*>(self.object_)))(args...);
              }
          }} {
        if constexpr (std::is_function_v<std::remove_reference_t<Function>>) {
            plain_ = reinterpret_cast<void (*)()>(function);
        } else {
            object_ = &function;
        }
    }

    void operator()(Args... args) const { call_(*this, args...); }

private:
    void (*call_)(const Visitor&, Args...);
    const void* object_ = nullptr;
    void (*plain_)() = nullptr;
};

} // namespace kineo::detail
