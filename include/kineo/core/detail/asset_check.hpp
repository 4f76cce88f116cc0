#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/error.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Collects what is wrong with an asset of any kind, each fault with its place.
template <class = void> class BasicAssetCheck {
public:
    struct Fault {
        std::string part;    ///< The name of the part that it is in, or empty.
        std::string problem; ///< It starts with the place inside that part, such as "tracks[1]: keyframes[3]: ".
    };

    /// `partKind` says what the asset's named parts are, such as "state".
    explicit BasicAssetCheck(const char* partKind = "") : partKind_{partKind} {}

    std::vector<Fault> faults;
    std::string part; ///< The one that is being checked.

    void fault(const std::string& problem) {
        std::string place;
        for (const auto& [label, index] : steps_) place += label + ('[' + std::to_string(index) + "]: ");
        faults.push_back({part, place + problem});
    }

    /// Returns `holds`, and notes the problem if that is false.
    bool require(bool holds, const char* problem) {
        if (!holds) fault(problem);
        return holds;
    }

    void requireFinite(float number, const std::string& what) {
        if (!isFinite(number)) fault(what + " is NaN or infinite");
    }

    /// Notes "`lead` 'name'", with a likely spelling. `known` is a set of texts, or a map from them.
    template <class Known> void unknown(const char* lead, std::string_view name, const Known& known) {
        constexpr std::size_t mostHelped = 32; // each costs a walk over `known`
        if (faults.size() >= mostHelped) return fault(lead + (' ' + quote(name)));
        std::vector<std::string> texts;
        for (const auto& entry : known) {
            if constexpr (requires { entry.first; }) {
                texts.emplace_back(entry.first);
            } else {
                texts.emplace_back(entry);
            }
        }
        fault(lead + (' ' + quote(name)) + spellingHelp(name, std::move(texts)));
    }

    /// Calls `check(item)` for each item, whose faults are placed at "label[index]". It stops after the first bad one.
    template <class Items, class Check> void each(const char* label, const Items& items, Check check) {
        const std::size_t before = faults.size();
        steps_.emplace_back(label, 0);
        for (const auto& item : items) {
            check(item);
            if (faults.size() != before) break;
            ++steps_.back().second;
        }
        steps_.pop_back();
    }

    /// Success, or the first fault as "state 'idle': problem".
    Result<void> result() const {
        if (faults.empty()) return {};
        const Fault& first = faults.front();
        return Error{first.part.empty() ? first.problem : partKind_ + (' ' + quote(first.part)) + ": " + first.problem};
    }

private:
    const char* partKind_;
    std::vector<std::pair<const char*, std::size_t>> steps_;
};
using AssetCheck = BasicAssetCheck<>;

} // namespace kineo::detail
