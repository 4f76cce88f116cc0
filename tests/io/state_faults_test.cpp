#include "files.hpp"
#include "saved_scene.hpp"

namespace kineo::test::saved {
namespace {

/// The scene in the middle of its script, with the text of its state.
struct SavedScene : Scene<Registry> {
    std::string text;

    SavedScene() {
        play();
        text = files::loaded(save()).text;
    }

    /// As someone who edits the file on purpose leaves it, or an attacker who works out its checks anew.
    std::string unchecked() const { return text.substr(0, text.rfind(",\n\"checks\"")) + '}'; }

    /// Why `other` is refused. The world must stay as it was.
    std::string refusal(const std::string& other) {
        const std::uint64_t before = checksum();
        const Result<io::RestoredState> result = load(other);
        CHECK(checksum() == before);
        return result ? "it loads" : result.error().message;
    }
};

TEST_CASE("A state file with a bad value is refused with its place and cause") {
    SavedScene scene;
    const std::string good = scene.unchecked();
    files::loaded(scene.load(good));
    const std::vector<files::Breakage> breakages{
        {"kineo-state", "other", "it is not a state file"},
        {R"("version":2)", R"("version":3)", "version: version 3 is newer than this Kineo"},
        {R"("version":2)", R"("version":2,"chekcs":{})", "chekcs: a state file has no such member"},
        {R"("entities")", R"("entitles")", "sections.entities: it is missing"},
        {R"("living":["0v1","1")", R"("living":["0v1","0")",
         "sections.entities.living[1]: another id has the index 0 too"},
        {R"("next":["9v1")", R"("next":["4000000000")", "sections.entities.next[0]: expected an id"},
        {"\"Camera\":[\n[\"3\"", "\"Camera\":[\n[\"3v1\"",
         "sections.Camera[0][0]: entity '3v1' is not among the living"},
        {"\"Camera\":[\n", "\"Camera\":[[\"3\",{}],", "sections.Camera[1][0]: entity '3' is listed twice"},
        {"\"Camera\":[\n", "\"Camera\":[7,", "sections.Camera[0]: expected an array of an id and a component, found 7"},
        {R"("rival":"5")", R"("rival":"-5")", "sections.game1[0][1].rival: expected an id"},
        {R"("score":0)", R"("score":2147483648)",
         "sections.game1[1][1].score: expected a whole number from -2147483648 to"},
        {R"("health":70)", R"("health":1e39)", "sections.game1[1][1].health: expected a number that fits a float"},
        {R"("mode":"add")", R"("mode":"ad")", "sections.Blending[0][1].mode: unknown word 'ad'; did you mean 'add'?"},
        {R"("mode":"add")", R"("mood":"add")", "sections.Blending[0][1].mood: there is no such field"},
        {R"("frameTimer":0.)", R"("frameTimer":-0.)", "frameTimer: no frame lasts that long (entity "},
        {R"("clip":0.05)", R"("clip":-1)", "clip: it must not be negative (entity 0v1)"},
        {R"("clip":0.05)", R"("clip":1e300)", "clip: expected seconds"},
        {R"("state":"hurt")", R"("stat":"hurt")", "sections.AnimatorRecord[0][1].stat: there is no such field"},
        {R"("triggers":[{"name":"sleep")", R"("triggers":[{"name":"sleep"},{"name":"sleep")",
         "triggers: a name is listed twice"},
        {R"({"entity":"0v1","point")", R"({"entity":"1","point")", "sections.Parent[0]: entity 1 is its own ancestor"},
        {"\"assets\":[", R"("assets":[{"kind":"song"},)", "sections.assets[0].kind: unknown word 'song'"},
    };
    for (const auto& [old, with, message] : breakages) {
        const std::string error = scene.refusal(files::replaced(good, old, with));
        files::checkHolds(error, message);
        CHECK(error.starts_with("in/save.json: "));
    }
}

TEST_CASE("Any edit of a state file is found by its checks") {
    SavedScene scene;
    files::checkHolds(scene.refusal(files::replaced(scene.text, R"("health":70)", R"("health":71)")),
                      "sections.game1: it does not match its check; the file is damaged or was edited");
    files::checkHolds(scene.refusal(files::replaced(scene.text, "\"Camera\":[\n[\"3\",{}]],\n", "")),
                      "sections.Camera: it is missing");
    files::checkHolds(scene.refusal(scene.text.substr(0, scene.text.size() / 2)), "it ends too soon");

    const std::uint64_t before = scene.checksum();
    std::minstd_rand random{3};
    for (int round = 0; round < 150; ++round) {
        std::string damaged = scene.text;
        char& byte = damaged[random() % damaged.size()];
        byte = static_cast<char>(byte ^ 1 << random() % 7);
        std::ignore = scene.load(damaged); // a change of layout, or past a double's digits, may load
        REQUIRE(scene.checksum() == before);
    }
}

TEST_CASE("A cycle that the game itself has made does not cost it its save") {
    SavedScene scene;
    scene.registry.emplace<Parent>(scene.cat, scene.hat);
    files::loaded(scene.load(files::loaded(scene.save()).text));
}

TEST_CASE("An oversized state is refused, when it is read and when it is written") {
    SavedScene scene;
    const std::string good = scene.unchecked();
    files::checkHolds(scene.refusal(files::replaced(good, "\"Camera\":[", "\"Camera\":" + std::string(300, '['))),
                      "nested past the limit");

    using Bytes = std::vector<std::uint8_t>;
    scene.registry.emplace<Bytes>(scene.cat, Bytes(io::limits::items + 1));
    files::checkHolds(io::serializeState<Bytes>(scene.anim).error().message,
                      "game1: it holds more than the limit of 1,048,576 items");
}

TEST_CASE("Whatever a forged state file holds, it is refused or the world runs on") {
    SavedScene scene;
    const std::string good = scene.unchecked();
    const std::vector<std::string> awkward{"0",       "-1",      "1",        "3",    "65535", "4294967295", "1e9",
                                           "\"NaN\"", "\"0v1\"", "\"none\"", "null", "{}",    "[]",         "true"};
    std::minstd_rand random{11};
    int loads = 0;
    for (int round = 0; round < 300; ++round) {
        std::string forged = good;
        const std::size_t start = forged.find(':', random() % forged.rfind(':')) + 1;
        if (forged[start] == '[' || forged[start] == '{') continue;
        forged.replace(start, forged.find_first_of(",}", start) - start, awkward[random() % awkward.size()]);
        const std::uint64_t before = scene.checksum();
        if (!scene.load(forged)) {
            REQUIRE(scene.checksum() == before);
            continue;
        }
        ++loads;
        scene.tick(2);
        scene.anim.update(3s);
    }
    CHECK(loads > 20);
}

} // namespace
} // namespace kineo::test::saved
