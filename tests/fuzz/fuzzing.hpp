// What the fuzzers share. Each is one source file, which includes this once.
#pragma once

#include <kineo/io/detail/json/reader.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>

namespace fuzz {

inline void demand(bool holds, const char* what, const std::string& detail = {}) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n%s\n", what, detail.c_str());
    std::abort();
}

/// The JSON with one value replaced by an awkward one or by another of its own, or with one item doubled.
inline std::string withValueChanged(kineo::io::detail::JsonDocument& document, std::minstd_rand& random) {
    constexpr std::array awkward{"null",
                                 "true",
                                 "0",
                                 "-1",
                                 "1",
                                 "2",
                                 "0.5",
                                 "1e-9",
                                 "1e38",
                                 "1e300",
                                 "16384",
                                 "2147483647",
                                 "-2147483648",
                                 "[]",
                                 "{}",
                                 R"("")",
                                 R"("3")",
                                 R"("0v1")",
                                 R"("none")",
                                 R"("NaN")",
                                 R"("-Infinity")",
                                 "65535",
                                 "4294967295",
                                 "139000000",
                                 R"("a.json#idle")",
                                 R"("../a.json")",
                                 R"("@uuid:a")",
                                 R"("/")",
                                 R"("C:\\a\n")",
                                 R"({"uuid":"a"})"};
    using kineo::io::detail::Json;
    const auto anyValue = [&] {
        return Json{document, static_cast<std::uint32_t>(random() % document.nodes.size())}.copy().dump();
    };
    std::string json = Json{document}.copy().dump();
    const std::string old = anyValue();
    const std::size_t later = json.find(old, random() % json.size()), at = later < json.size() ? later : json.find(old);
    const bool isItem = at > 0 && json[at - 1] != ':';
    const auto choice = random() % 3;
    return json.replace(at, old.size(),
                        choice == 0             ? anyValue()
                        : choice == 1 && isItem ? old + ',' + old
                                                : awkward[random() % awkward.size()]);
}

} // namespace fuzz

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

/// Most changes of bytes only break the syntax, so two in three are made to values instead.
// NOLINTNEXTLINE(misc-definitions-in-headers): each fuzzer is one source file
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    if (seed % 3 == 0) return LLVMFuzzerMutate(data, size, most);
    kineo::io::detail::Faults faults{""};
    kineo::io::detail::JsonDocument document{{reinterpret_cast<const char*>(data), size}, faults};
    if (faults.error) return LLVMFuzzerMutate(data, size, most);
    std::minstd_rand random{seed};
    const std::string json = fuzz::withValueChanged(document, random).substr(0, most);
    std::copy(json.begin(), json.end(), data);
    return json.size();
}
