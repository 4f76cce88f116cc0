#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/error.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::detail {

/// Collects what is wrong with an asset of any kind, each fault with its place.
template <class = void> class BasicAssetCheck {
public:
    struct Fault {
        std::string part;    ///< The name of the part that it is in, or empty.
        std::string problem; ///< It starts with the place inside that part, such as "tracks[1]: keyframes[3]: ".
    };

    std::vector<Fault> faults;
    std::string part; ///< The one that is being checked.

    void fault(const Message& problem) { faults.push_back({part, problem}); }

    /// Returns `holds`, and notes the problem if that is false.
    bool require(bool holds, const char* problem) {
        if (!holds) fault(problem);
        return holds;
    }

    void requireFinite(float number, std::string_view what) {
        if (!isFinite(number)) fault({what, " is NaN or infinite"});
    }

    /// Notes "`lead` 'name'", with a likely spelling among the `namesOf(known)`.
    void unknown(const Message& lead, std::string_view name, const auto& known) {
        constexpr std::size_t mostHelped = 32; // each costs a walk over `known`
        fault({lead, ' ', quote(name), faults.size() < mostHelped ? spellingHelp(name, namesOf(known)) : ""});
    }

    /// Calls `check(item)` for each item, up to the first bad one, whose faults are placed at "label[index]".
    void each(const char* label, const auto& items, auto check) {
        const std::size_t before = faults.size();
        std::size_t index = 0;
        for (; index < items.size() && faults.size() == before; ++index) check(items[index]);
        for (std::size_t added = before; added < faults.size(); ++added)
            faults[added].problem.insert(0, Message{label, '[', index - 1, "]: "});
    }

    /// Success, or the first fault as "state 'idle': problem".
    Result<void> result() const {
        if (faults.empty()) return {};
        return Error{(faults[0].part.empty() ? "" : "state " + quote(faults[0].part) + ": ") + faults[0].problem};
    }
};

using AssetCheck = BasicAssetCheck<>;

} // namespace kineo::detail
