// Tells whether a file or a folder has changed.
#pragma once

#include <kineo/io/detail/files/files.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace kineo::io::detail {

/// A file system may count time in whole seconds, or in twos, so a second write can leave both size and time as they
/// were. Until that can no longer happen, the content is compared too.
class Stamp {
public:
    Stamp(const std::string& path, const Archive* archive) : seen_{timeAndSizeOf(path, archive)} {
        constexpr std::uintmax_t cheapToRead = 1 << 20;
        trustTime_ = !archive && seen_.size > cheapToRead && seen_.time != TimeAndSize{}.time &&
                     seen_.time < fs::file_time_type::clock::now() - coarsestTime;
        if (!trustTime_) digest_ = digestOf(path, archive);
    }

    bool changed(const std::string& path, const Archive* archive) {
        if (timeAndSizeOf(path, archive) != seen_) return true;
        if (trustTime_) return false;
        const bool lastLook = !archive && std::chrono::steady_clock::now() - taken_ > coarsestTime;
        if (digestOf(path, archive) != digest_) return true;
        trustTime_ = lastLook;
        return false;
    }

private:
    static constexpr std::chrono::seconds coarsestTime{3};

    struct TimeAndSize {
        fs::file_time_type time = (fs::file_time_type::min)(); ///< A missing file has this one.
        std::uintmax_t size = 0;                               ///< One more than its bytes, or 0 for what is no file.

        bool operator==(const TimeAndSize&) const = default;
    };

    static TimeAndSize timeAndSizeOf(const std::string& path, const Archive* archive) {
        if (archive) return {};
        std::error_code ignored;
        return {fs::last_write_time(nativePath(path), ignored), fs::file_size(nativePath(path), ignored) + 1};
    }

    static std::size_t digestOf(const std::string& path, const Archive* archive) {
        const Files files{archive};
        if (!files.isFolder(path)) {
            const Result<std::string> bytes = files.read(path);
            return bytes ? std::hash<std::string>{}(*bytes) : 0;
        }
        std::string names;
        if (const auto listing = files.list(path)) {
            for (const std::string& name : listing->files) names.append(name) += '\n';
            for (const std::string& name : listing->folders) names.append(name) += '/';
        }
        return std::hash<std::string>{}(names);
    }

    TimeAndSize seen_;
    std::chrono::steady_clock::time_point taken_ = std::chrono::steady_clock::now();
    std::size_t digest_ = 0;
    bool trustTime_ = false;
};

} // namespace kineo::io::detail
