// Time and memory should grow in line with the file: compare each reader at 1,000 frames and at 10,000.
#include <kineo/io.hpp>
#include <kineo/kineo.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <new>
#include <string>

namespace {

/// Every block carries its size, so that the peak of the heap can be told.
constexpr std::size_t header = alignof(std::max_align_t);
std::size_t heapBytes = 0, peakBytes = 0;

} // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
    auto* block = static_cast<char*>(std::malloc(size + header));
    if (block == nullptr) std::abort();
    std::memcpy(block, &size, sizeof size);
    peakBytes = std::max(peakBytes, heapBytes += size);
    return block + header;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    if (memory == nullptr) return;
    char* block = static_cast<char*>(memory) - header;
    std::size_t size = 0;
    std::memcpy(&size, block, sizeof size);
    heapBytes -= size;
    std::free(block);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}

namespace {

using namespace kineo;

template <class Entry> std::string joined(int count, Entry entry) {
    std::string all;
    for (int index = 0; index < count; ++index) all.append(index == 0 ? "" : ",\n").append(entry(index));
    return all;
}

std::string frameHash(int frames, const std::string& more) {
    return R"({"frames": {)" +
           joined(
               frames,
               [&](int index) {
                   return "\"move" + std::to_string(index / 10) + "_" + std::to_string(index % 10) +
                          R"(.png": {"frame": {"x": )" + std::to_string(index % 100 * 32) + R"(, "y": )" +
                          std::to_string(index / 100 % 100 * 32) +
                          R"(, "w": 30, "h": 30}, "rotated": false, "trimmed": true, "sourceSize": {"w": 32, "h": 32}, )"
                          R"("spriteSourceSize": {"x": 1, "y": 1, "w": 30, "h": 30})" +
                          more + '}';
               }) +
           '}';
}

/// With a tag for every ten frames.
std::string asepriteSheet(int frames) {
    const auto tag = [](int index) {
        return R"({"name": "move)" + std::to_string(index) + R"(", "from": )" + std::to_string(index * 10) +
               R"(, "to": )" + std::to_string(index * 10 + 9) + R"(, "direction": "forward"})";
    };
    return frameHash(frames, R"(, "duration": 100)") + R"(, "meta": {"frameTags": [)" + joined(frames / 10, tag) +
           "]}}";
}

std::string packerSheet(int frames) {
    return frameHash(frames, "") + '}';
}

std::string clipDocument(int frames) {
    const auto frame = [](int index) { return R"({"cell": )" + std::to_string(index) + R"(, "duration": 0.1})"; };
    return R"({"sheet": {"texture": "a.png", "pageWidth": 3200, "pageHeight": 3200}, "frames": [)" +
           joined(frames, frame) + "]}";
}

std::string gdxAtlas(int frames) {
    return "a.png\nsize:3200,3200\n" + joined(frames, [](int index) {
               return "move" + std::to_string(index / 10) + "\nindex:" + std::to_string(index % 10) +
                      "\nbounds:64,32,30,30\noffsets:1,1,32,32\ncustom:0";
           });
}

void measure(benchmark::State& state, const std::string& bytes, bool loads) {
    const io::LoadOptions options{.archive = std::make_shared<io::Archive>()};
    const std::size_t before = peakBytes = heapBytes;
    for ([[maybe_unused]] const auto iteration : state) {
        if (static_cast<bool>(io::parseClips(bytes, "sheet.json", options)) != loads)
            state.SkipWithError("wrong outcome");
    }
    state.counters["fileMB"] = static_cast<double>(bytes.size()) / 1e6;
    state.counters["peakMB"] = static_cast<double>(peakBytes - before) / 1e6;
}

void load(benchmark::State& state, std::string (*make)(int)) {
    measure(state, make(static_cast<int>(state.range(0))), true);
}

void refuse(benchmark::State& state, std::string (*make)()) {
    measure(state, make(), false);
}

std::string tooDeep() {
    return std::string(1'000'000, '[');
}

std::string tooManyFrames() {
    return frameHash(65'536, R"(, "duration": 100)") + '}';
}

std::string tooManyValues() {
    return frameHash(1'000'000, "") + '}';
}

void refuseStates(benchmark::State& state) {
    const std::string bytes =
        R"({"states":[)" + joined(static_cast<int>(state.range(0)), [](int) { return R"({"name":""})"; }) + "]}";
    const std::size_t before = peakBytes = heapBytes;
    for ([[maybe_unused]] const auto iteration : state) {
        if (io::parseCharacter(bytes, "a.esanimator")) state.SkipWithError("it loaded");
    }
    state.counters["fileMB"] = static_cast<double>(bytes.size()) / 1e6;
    state.counters["peakMB"] = static_cast<double>(peakBytes - before) / 1e6;
}

/// Registers a sheet again, with an entity on each of its clips and a snapshot held.
void reloadSheet(benchmark::State& state) {
    Registry registry;
    Systems anim{registry};
    const io::ClipSet set = *io::parseClips(asepriteSheet(10 * static_cast<int>(state.range(0))), "sheet.json");
    if (!io::registerAssets(anim, set)) state.SkipWithError("it was refused");
    for (const SpriteAnimClip& clip : set.clips) {
        const Entity entity = registry.create();
        registry.emplace<Sprite>(entity);
        registry.emplace<SpriteAnimator>(entity).clip = clip.name;
    }
    anim.update(0.01);
    Snapshot snapshot;
    anim.save(snapshot);
    for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(io::registerAssets(anim, set));
}

/// Watches so many .esanim files on the disk, and polls once. Each names its own image, by a path or by a UUID.
void watchFiles(benchmark::State& state, bool byUuid) {
    namespace fs = std::filesystem;
    const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
    const fs::path folder = fs::temp_directory_path() / ("kineo-bench-" + std::to_string(now));
    fs::create_directory(folder);
    for (int index = 0; index < state.range(0); ++index) {
        const std::string name = std::to_string(index), image = name + ".bmp";
        std::ofstream{folder / image} << "BM";
        std::ofstream{folder / (image + ".meta")} << R"({"uuid":")" << name << "\"}";
        std::ofstream{folder / (name + ".esanim")} << R"({"frames":[{"texture":")" << (byUuid ? "@uuid:" + name : image)
                                                   << "\"}]}";
    }
    for ([[maybe_unused]] const auto iteration : state) {
        Registry registry;
        Systems anim{registry};
        io::Watcher watcher{anim};
        for (int index = 0; index < state.range(0); ++index) {
            if (!watcher.watch(folder / (std::to_string(index) + ".esanim"))) state.SkipWithError("it was refused");
        }
        benchmark::DoNotOptimize(watcher.poll());
    }
    fs::remove_all(folder);
}

BENCHMARK(refuseStates)->Arg(2'000'000)->Arg(20'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK(reloadSheet)->Arg(200)->Arg(2'000)->Arg(20'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(watchFiles, paths, false)->Arg(300)->Arg(3'000)->Arg(30'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(watchFiles, uuids, true)->Arg(300)->Arg(3'000)->Arg(30'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load, libgdx, gdxAtlas)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load, aseprite, asepriteSheet)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load, packer, packerSheet)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load, esanim, clipDocument)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(refuse, depth, tooDeep)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(refuse, frames, tooManyFrames)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(refuse, values, tooManyValues)->Unit(benchmark::kMillisecond);

} // namespace
