// Reading without a check after every step. A step that fails gives a harmless value, and the first fault is kept.
#pragma once

#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/files/encoding.hpp>
#include <kineo/io/detail/files/text.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

inline constexpr std::string_view tooManyBytes = "it is larger than the limit of 256 MiB";

/// What a reader or a writer has to say about one file.
class Faults {
public:
    explicit Faults(std::string name) : file{std::move(name)} {}

    std::string file;
    Message place; ///< It goes before the cause of a fault, as in "tile 3: ".
    std::optional<Error> error;
    Texts warnings;
    std::size_t mostWarnings = 1000;

    /// Records a fault, unless there is one already.
    void fail(const Message& cause) {
        if (!error) error = fault(file, place + cause);
    }

    void check(const Result<void>& step) {
        if (!step) fail(step.error().message);
    }

    /// Each warning is given once.
    void warn(const Message& cause) {
        if (told_.size() > mostWarnings || !told_.insert(remark(file, cause)).second) return;
        warnings.push_back(
            remark(file, told_.size() > mostWarnings ? "there are more warnings, which are left out" : cause));
    }

    /// The value of a step that may have failed. An error that names this file already is kept as it is.
    template <class Value> Value take(Result<Value> result) {
        if (result) return *std::move(result);
        if (!error && place.empty() && result.error().message.starts_with(file)) error = result.error();
        fail(result.error().message);
        return {};
    }

    /// `value`, or the first fault.
    template <class Value> Result<Value> outcome(Value value) const {
        if (error) return *error;
        return value;
    }

    /// The bytes of a file in a text `format`, as UTF-8. The result views them, or else `storage`.
    std::string_view textOf(std::string_view bytes, std::string& storage, const char* format) {
        if (bytes.size() > limits::fileBytes) fail(tooManyBytes);
        const std::optional<std::string_view> text = error ? "" : toUtf8(bytes, storage);
        if (!text) fail({"it is not ", format, ", or its UTF-16 is broken or cut short"});
        if (trimmed(text.value_or("")).empty()) fail("it is empty");
        return error ? "" : *text;
    }

private:
    TextSet told_;
};

} // namespace kineo::io::detail
