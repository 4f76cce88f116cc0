#include "inspect/command.hpp"
#include "io/files.hpp"
#include "support/shared.hpp"

namespace kineo::test {
namespace {

using namespace files;

struct Inspection {
    explicit Inspection(const Names& words) {
        std::ostringstream outStream, errStream;
        code = inspect::run(words, outStream, errStream);
        out = outStream.str();
        err = errStream.str();
    }

    int code = 0;
    std::string out, err;
};

TEST_CASE("kineo-inspect lists a sheet, and fails on a missing texture or a rect outside it", "[inspect]") {
    const Scratch disk{{{"hero.json", sample("hero.json")}}};
    const Inspection missing{{disk.text("hero.json")}};
    CHECK(missing.code == 1);
    checkHolds(missing.out, "  clip idle: 4 frames, 0.167 s, loops; event swing at 1; event step at 2; box Pivot");
    checkHolds(missing.err, "hero.png' is missing");

    disk.write("hero.png", png(64, 16));
    const Inspection whole{{"--ticks", "10", "--strict", disk.text("hero.json")}};
    CHECK(whole.code == 0);
    checkHolds(whole.out, "  clip idle: 4 frames, 0.4 s");

    disk.write("hero.png", png(63, 16));
    const Inspection outside{{disk.text("hero.json")}};
    CHECK(outside.code == 1);
    checkHolds(outside.err, "clip 'idle': frame 3 reaches 64, 16, outside the 63 x 16 image");

    disk.write("turned.json", replaced(sheetOf({"a"}, "", R"(,"rotated":true)"), "\"w\":1", "\"w\":9"));
    disk.write("turned.png", png(1, 9));
    CHECK(Inspection{{disk.text("turned.json")}}.code == 0);
}

TEST_CASE("kineo-inspect summarises a state file, and fails on a damaged one", "[inspect]") {
    const std::string good = bytesOf(KINEO_TESTS_DIR "/io/states/version1.json");
    const std::string unchecked = good.substr(0, good.rfind(",\n\"checks\"")) + '}';
    const Scratch disk{{{"slot.sav", good},
                        {"edited.json", replaced(good, R"("health":70)", R"("health":99)")},
                        {"forged.json", replaced(unchecked, R"("currentFrame":6)", R"("currentFrame":60)")}}};
    const Inspection whole{{"--strict", disk.text("slot.sav")}};
    CHECK(whole.code == 0);
    for (const char* line : {"slot.sav: saved state\n  version 1\n  entities 9\n  tweens 12\n",
                             "  component Animator: 3\n", "  uses controller 'cat'\n", "  component game1 (Duelist<"})
        checkHolds(whole.out, line);
    checkHolds(Inspection{{disk.text("edited.json")}}.err, "sections.game1: it does not match its check");
    const Inspection forged{{disk.text("forged.json")}};
    CHECK(forged.code == 1);
    checkHolds(forged.err, "it has no checks");
    checkHolds(forged.err, "currentFrame: expected a whole number from 0 to 7, found 60");
}

TEST_CASE("kineo-inspect tells every fault of a controller", "[inspect]") {
    const Scratch disk{{{"bad.esanimator", replaced(controllerOf({"a.esanim", "b.esanim"}), "\"clip\"",
                                                    R"("transitions":[{"to":"x"}],"clip")")},
                        {"fair.esanimator", controllerOf({"hop"})}}};
    const Inspection bad{{disk.text("bad.esanimator")}};
    CHECK(bad.code == 1);
    for (const char* fault : {"a.esanim: there is no such file", "b.esanim: there is no such file", "unknown state 'x'",
                              "state 's1' is unreachable"})
        checkHolds(bad.err, fault);
    CHECK(Inspection{{disk.text("fair.esanimator")}}.code == 0);
    CHECK(Inspection{{"--strict", disk.text("fair.esanimator")}}.code == 1);
    CHECK(Inspection{{"--strict", "--clip", "hop", disk.text("fair.esanimator")}}.code == 0);
}

TEST_CASE("kineo-inspect goes through a project, and leaves other JSON alone", "[inspect]") {
    const Scratch disk{
        {{"a/Walk.ESANIM", cellsOf(2, "img/sheet.png")},
         {"img/sheet.png", png(64, 32)},
         {"frames/run/0.png", png(1, 1)},
         {"level.json", R"({"tiles":[]})"},
         {"scores.JSON", "[1]"},
         {"b.ase", bytesOf(KINEO_TESTS_DIR "/aseprite/samples/sample.aseprite")},
         {"c.esfsm", R"({"initial":"a","states":[{"name":"a"},{"name":"b"}]})"},
         {"d.estimeline",
          R"({"duration":1,"tracks":[{"type":"fog"},{"type":"animFrames","animFrames":[{"texture":"no.png"}]}]})"}}};
    const Inspection all{{"--json", disk.text("")}};
    Names paths;
    for (const nlohmann::json& report : nlohmann::json::parse(all.out))
        paths.push_back(report["path"].get<std::string>().substr(disk.text("").size()));
    CHECK(paths == Names{"/a/Walk.ESANIM", "/b.ase", "/c.esfsm", "/d.estimeline", "/frames"});
    CHECK(std::count(all.err.begin(), all.err.end(), '\n') == 3);
    for (const char* problem : {"state 'b' is unreachable", "unknown type 'fog'", "no.png' is missing"})
        checkHolds(all.err, problem);
    checkHolds(Inspection{{disk.text("frames")}}.out, "clip run: 1 frame");
}

TEST_CASE("kineo-inspect lists a rig, and counts its atlas as a part of it", "[inspect]") {
    const std::string samples = KINEO_TESTS_DIR "/skeleton/samples/";
    const Scratch disk{{{"crane_ske.json", bytesOf(samples + "crane_ske.json")},
                        {"crane_tex.json", bytesOf(samples + "crane_tex.json")}}};
    checkHolds(Inspection{{disk.text("crane_ske.json")}}.err, "crane_tex.png' is missing");
    disk.write("crane_tex.png", png(64, 64));
    const Inspection all{{"--strict", disk.text("")}};
    CHECK((all.code == 0 && all.out.find(": clips") == std::string::npos));
    for (const char* line :
         {"rig crane: 5 bones, 3 slots, 2 clips", "bone jib: on mast", "slot cable: on jib; cable, chain",
          "ik lift: bends jib towards load", "clip turn: 1 s, loops; sound clank at 0.5 s"})
        checkHolds(all.out, line);
}

TEST_CASE("kineo-inspect takes atlases, tilesets and the PNGs that no file uses", "[inspect]") {
    const Scratch disk{{{"walk.esanim", cellsOf(1, "img/sheet.png")},
                        {"img/sheet.png", png(64, 32)},
                        {"img/coin0.png", png(8, 4)},
                        {"img/coin1.png", png(8, 4)},
                        {"logo.png", png(8, 4)},
                        {"pack.txt", sample("old.atlas")},
                        {"page.png", png(64, 64)},
                        {"page2.png", png(64, 64)},
                        {"notes.txt", "to do: art"},
                        {"App.tsx", "<App />"},
                        {"layout.xml", "<view/>"}}};
    const Inspection all{{"--columns", "2", disk.text("")}};
    CHECK(all.err.empty());
    for (const char* clip : {"clip coin: 4 frames", "clip logo: 2 frames", "clip hop: 2 frames"})
        checkHolds(all.out, clip);
    CHECK(all.out.find("clip sheet") == std::string::npos);
    disk.write("logo.png", png(8, 4).substr(0, 40));
    checkHolds(Inspection{{disk.text("")}}.err, "logo.png: the PNG is cut short");
}

TEST_CASE("kineo-inspect fails what registration refuses, and warns of names that only code can give", "[inspect]") {
    const auto timeline = [](const std::string& property) {
        return R"({"duration":1,"tracks":[{"type":"property","channels":[{"property":")" + property +
               R"(","keyframes":[{"time":0,"value":1}]}]}]})";
    };
    const auto machine = [](const std::string& action, const std::string& condition = "") {
        return R"({"initial":"a","states":[{"name":"a","onEnter":)" + action +
               R"(,"transitions":[{"to":"a","condition":")" + condition + "\"}]}]}";
    };
    struct Case {
        std::string file, text, complaint;
    };
    for (const auto& [file, text, complaint] : std::vector<Case>{
             {"t.estimeline", timeline("Transform.scale.z"), ""},
             {"t.estimeline", timeline("Transform.skew"), "error"},
             {"t.estimeline", timeline("Trasnform.scale.x"), "error"},
             {"t.estimeline", timeline("Lamp.glow"), "warning"},
             {"t.estimeline", timeline("mine"), ""},
             {"m.esfsm", machine(R"("spriteAnim.stop")", "timeline.finished"), ""},
             {"m.esfsm", machine(R"("spriteAnim.jump")"), "error"},
             {"m.esfsm", machine(R"("mine")", "timelin.finished"), "error"},
             {"m.esfsm", machine(R"({"name":"property.set","arg":"Transform.scale.x=big"})"), "error"},
             {"m.esfsm", machine(R"({"name":"property.set","arg":"Lamp.glow=1"})"), "warning"},
             {"m.esfsm", machine(R"({"name":"mine","arg":"1"})", "seesPlayer"), "warning"},
         }) {
        const Scratch disk{{{file, text}}};
        const Inspection result{{"--code", "mine", disk.text(file)}};
        INFO(text << result.err);
        CHECK(result.err.substr(0, result.err.find(':')) == complaint);
        CHECK(result.code == (complaint == "error" ? 1 : 0));
    }
}

TEST_CASE("kineo-inspect draws a controller", "[inspect]") {
    CHECK(inspect::mermaid(loaded(io::parseAnimatorController(sample("cat-1.esanimator")))) == R"(flowchart LR
    subgraph s0["ground"]
        s1["move"]
        s2["aim"]
        s3((" "))
        s3 --> s1
        s1 -->|"dx #33;#61; 0"| s2
        s4{{"any state"}}
        s4 -->|"speed #62; 20"| s1
    end
    s5["swipe"]
    s6["ghost"]
    s7((" "))
    s7 --> s0
    s0 -->|"swipe"| s5
    s5 -->|"swipe and frames 1 to 2"| s5
    s5 -->|"exit time"| s0
    s8{{"any state"}}
    s8 -->|"not alive"| s6
)");
}

TEST_CASE("names from files stay text in graphs, in JSON and on the terminal", "[inspect]") {
    const std::string name = R"(a\"]\n<b>%%`é\u001b\u009b direction TB)";
    const Scratch disk{{{"x.esanimator", R"({"initialState":")" + name + R"(","states":[{"name":")" + name + "\"}]}"}}};
    const std::string path = disk.text("x.esanimator");
    checkHolds(Inspection{{"--mermaid", path}}.out,
               "    s0[\"a#34;#93;#32;#60;b#62;#37;#37;#96;é#32;#155; direction#32;TB\"]\n");
    checkHolds(inspect::mermaid(MachineDef{.states = {{"direction\xe2\x80\x83LR 🐈"}}}), "[\"direction#8195;LR 🐈\"]");
    CHECK(nlohmann::json::parse(Inspection{{"--json", path}}.out)[0]["parts"][0]["name"] ==
          nlohmann::json::parse('"' + name + '"'));
    checkHolds(Inspection{{path}}.out, "  state a\"]?<b>%%`é?? direction TB: no motion, initial\n");
}

TEST_CASE("kineo-inspect explains a wrong command", "[inspect]") {
    for (const Names& words : std::vector<Names>{{},
                                                 {"--jsn", "a"},
                                                 {"a", "--root"},
                                                 {"--fps", "0", "a"},
                                                 {"--rows", "-1", "a"},
                                                 {"--ticks", "1.5", "a"},
                                                 {"--json", "--mermaid", "a"}}) {
        const Inspection wrong{words};
        CHECK(wrong.code == 2);
        checkHolds(wrong.err, "usage:");
    }
    CHECK(Inspection{{"--help"}}.code == 0);
    CHECK(Inspection{{"--", "--help"}}.err == "error: --help: there is no such file\n");
}

TEST_CASE("kineo-inspect finds no error in the projects and native files of the corpus", "[inspect]") {
    const auto corpus = sharedPath("corpus");
    if (!corpus) return;
    const Inspection real{{(*corpus / "estella").string(), (*corpus / "aseprite").string()}};
    INFO(real.err);
    CHECK(real.code == 0);
}

} // namespace
} // namespace kineo::test
