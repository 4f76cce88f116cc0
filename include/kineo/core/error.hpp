#pragma once

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

namespace kineo {

/// What went wrong, as one line for a person. A reader's error names the file, the place in it and the cause.
struct Error {
    std::string message{};
};

namespace detail {

/// Ends the program over a broken precondition. Bad data never comes here.
[[noreturn]] inline void misuse(const char* what, const char* subject = "") {
    std::fprintf(stderr, "kineo: %s%s\n", what, subject);
    std::abort();
}

} // namespace detail

/// A value, or the error that explains its absence. Taking the value of a failed result prints the error and aborts.
template <class Value> class [[nodiscard]] Result {
public:
    Result(Value value) : value_{std::move(value)} {}
    Result(Error error) : error_{std::move(error)} {}

    explicit operator bool() const { return value_.has_value(); }

    Value& operator*() & { return checked(*this); }
    const Value& operator*() const& { return checked(*this); }
    Value operator*() && { return std::move(checked(*this)); }
    Value* operator->() { return &checked(*this); }
    const Value* operator->() const { return &checked(*this); }

    /// Its message is empty on success.
    const Error& error() const { return error_; }

private:
    template <class Self> static auto& checked(Self& self) {
        if (!self.value_) detail::misuse("took the value of a failed Result: ", self.error_.message.c_str());
        return *self.value_;
    }

    std::optional<Value> value_;
    Error error_;
};

/// Success, or an error.
template <> class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_{std::move(error)}, failed_{true} {}

    explicit operator bool() const { return !failed_; }
    const Error& error() const { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

} // namespace kineo
