// Work outlasts a crash, and another program's writes.
#include "editor/documents/drafts.hpp"
#include "editor/documents/machine_edits.hpp"
#include "editor/documents/question.hpp"
#include "editor/fixtures.hpp"

namespace kineo::test {
namespace {

/// Saves a clip with one more frame, as another program would, and at a time that can be told from the last.
void changeElsewhere(const Path& file, int cell) {
    const auto before = std::filesystem::last_write_time(file);
    const auto other = openAs<ClipDocument>(file);
    addCells(*other, cell, cell);
    REQUIRE(other->saveAs(file));
    std::filesystem::last_write_time(file, before + std::chrono::seconds{5});
}

/// Leaves the draft behind, as a crash does.
void crashWith(const Document& document, const Path& drafts) {
    REQUIRE(Draft{drafts}.keep(document).error().message.empty());
}

TEST_CASE("another program's change is loaded if that loses nothing, and is otherwise left to the user") {
    const Scratch folder;
    BlockSheet{.rows = 2}.save(folder / "sheet.png");
    ClipDocument document{sampleClip(), folder / "a.esanim", "New clip"};
    REQUIRE(document.saveAs(folder / "moved/a.esanim"));
    const Path file = document.path();
    CHECK_FALSE(document.checkFile());

    SECTION("nothing is unsaved") {
        changeElsewhere(file, 7);
        CHECK(document.checkFile());
        CHECK(cellsOf(document.data()) == std::vector{0, 1, 2, 3, 7});
        CHECK(document.fileOf(document.data().sheet->texture) == folder / "sheet.png");
        CHECK_FALSE((document.modified() || document.changedOnDisk()));
        CHECK((document.undo() && document.data() == sampleClip() && document.modified()));
    }
    SECTION("both have changes") {
        addCells(document, 5, 5);
        changeElsewhere(file, 7);
        CHECK_FALSE(document.checkFile());
        CHECK((document.fileState() == FileState::Changed && cellsOf(document.data()).back() == 5));
        SECTION("loading the file can be undone") {
            REQUIRE(document.reload());
            CHECK((document.fileState() == FileState::Untouched && cellsOf(document.data()).back() == 7));
            CHECK((document.undo() && cellsOf(document.data()).back() == 5));
        }
        SECTION("keeping this version settles only the change that was seen") {
            document.ignoreFileChange();
            CHECK((document.undo() && document.modified() && !document.changedOnDisk()));
            changeElsewhere(file, 6);
            CHECK((!document.checkFile() && document.fileState() == FileState::Changed));
        }
    }
    SECTION("the file was only touched") {
        addCells(document, 5, 5);
        std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) + std::chrono::seconds{5});
        CHECK((!document.checkFile() && document.fileState() == FileState::Untouched && !document.changedOnDisk()));
    }
    SECTION("a broken file is not offered over unsaved changes, until it is mended") {
        addCells(document, 5, 5);
        changeElsewhere(file, 7);
        const std::string mended = folder.read("moved/a.esanim");
        folder.write("moved/a.esanim", "");
        CHECK((!document.checkFile() && document.fileState() == FileState::Broken));
        folder.write("moved/a.esanim", mended);
        CHECK((!document.checkFile() && document.fileState() == FileState::Changed));
    }
    SECTION("a write that leaves the size and the time as they were") {
        const auto time = std::filesystem::last_write_time(file);
        std::string text = folder.read("moved/a.esanim");
        folder.write("moved/a.esanim", text.replace(text.find("step"), 4, "stop"));
        std::filesystem::last_write_time(file, time);
        CHECK((document.changedOnDisk() && document.checkFile() && document.data().events.at(0).name == "stop"));
    }
    SECTION("a file that is broken or gone leaves the only good copy here") {
        const std::string good = folder.read("moved/a.esanim");
        folder.write("moved/a.esanim", "{");
        CHECK((!document.checkFile() && document.fileState() == FileState::Broken && document.modified()));
        CHECK(document.fileFault().starts_with("line 1"));
        std::filesystem::remove(file);
        CHECK((!document.checkFile() && document.fileState() == FileState::Missing && document.modified()));
        CHECK((document.data() == sampleClip()));
        folder.write("moved/a.esanim", good);
        CHECK((!document.checkFile() && !document.modified()));
    }
}

TEST_CASE("Enter never gives the answer that loses work") {
    bool lost = false;
    const Then lose = [&] { lost = true; }, keep = [] {};
    for (const Question& question : {changedFileQuestion("a", keep, lose), takenNameQuestion("a", lose),
                                     unsavedQuestion("a", keep, lose), namesakesQuestion(keep, lose)}) {
        if (const Then& act = question.answers.front().act) act();
        CHECK_FALSE(lost);
    }
}

TEST_CASE("unsaved work of every kind is recovered after a crash, and again after the next") {
    const Scratch folder;
    const Path drafts = folder / "state/drafts";
    ClipDocument clip{sampleClip(), folder / "my \"art\"/a.esanim", "run (hero.aseprite)"};
    clip.art = std::make_shared<SheetArt>(SheetArt{{{"sheet.png", "", 64, 32, BlockSheet{.rows = 2}.pixels()}}});
    addCells(clip, 5, 6);
    ControllerDocument controller{sampleController(), folder / "b.esanimator"};
    REQUIRE(controller.saveAs(folder / "moved/b.esanimator"));
    REQUIRE(controller.edit("Break", [](Controller& data) { return updateTransition(data, {{}, 0}, 0, {"nowhere"}); }));
    const auto machine = newMachine(folder / "");
    REQUIRE(machine->edit("Add", [](MachineDef& data) { return addClipState(data, "idle", "cat.json#idle", {}); }));
    const std::vector<const Document*> originals{&clip, &controller, machine.get()};
    for (const Document* document : originals) crashWith(*document, drafts);

    for (int crash = 0; crash < 2; ++crash) {
        Recovery recovery = recoverDrafts(drafts);
        REQUIRE(recovery.documents.size() == originals.size());
        for (int index = 0; index < count(originals); ++index) {
            auto& [document, draft] = at(recovery.documents, index);
            const Document& original = *at(originals, index);
            CHECK(*document->serialize() == *original.serialize());
            CHECK((document->path() == original.path() && document->origin() == original.origin()));
            CHECK((document->name() == original.name() && document->modified() && !document->changedOnDisk()));
            REQUIRE(draft.keep(*document));
        }
        const auto& art = static_cast<const ClipDocument&>(*recovery.documents[0].document).art;
        CHECK((art->packedSheets.at(0).pixels == clip.art->packedSheets[0].pixels));
    }
}

TEST_CASE("a draft is recovered only if it is abandoned, and unsaved") {
    const Scratch folder;
    const Path drafts = folder / "drafts";
    ClipDocument document{sampleClip(), folder / "a.esanim"};
    REQUIRE(document.saveAs(document.path()));
    addCells(document, 5, 5);
    std::optional<Draft> draft{drafts};
    REQUIRE(draft->keep(document));
    CHECK(recoverDrafts(drafts).documents.empty()); // Its editor is still running.

    SECTION("a save, an undo or a close removes it") {
        SECTION("save") {
            REQUIRE((document.saveAs(document.path()) && draft->keep(document)));
        }
        SECTION("undo") {
            REQUIRE((document.undo() && draft->keep(document)));
        }
        SECTION("close") {
            draft->discard();
        }
        CHECK(std::filesystem::is_empty(drafts));
    }
    SECTION("it follows later edits, and does not hide a change to the file since the crash") {
        addCells(document, 6, 6);
        REQUIRE(draft->keep(document));
        draft.reset();
        changeElsewhere(document.path(), 7);
        const Recovery recovery = recoverDrafts(drafts);
        CHECK(*recovery.documents.at(0).document->serialize() == *document.serialize());
        CHECK(recovery.documents[0].document->fileState() == FileState::Changed);
    }
    SECTION("two drafts of one file are both kept") {
        draft.reset();
        addCells(document, 6, 6);
        crashWith(document, drafts);
        const Recovery recovery = recoverDrafts(drafts);
        REQUIRE(recovery.documents.size() == 2);
        CHECK((recovery.documents[0].document->onDisk() && !recovery.documents[1].document->onDisk()));
    }
    SECTION("a damaged draft is set aside, with one warning") {
        draft.reset();
        folder.write("drafts/0/draft.txt", "kineo-draft-1 .esanim \"a\" \"a\" \"\" 0\n{\"frames\": [");
        CHECK(recoverDrafts(drafts).warnings.size() == 1);
        const Recovery recovery = recoverDrafts(drafts);
        CHECK((recovery.warnings.empty() && recovery.documents.size() == 1));
        CHECK(isFile(folder / "drafts/0.unreadable/draft.txt"));
    }
    SECTION("a folder that can't be written is reported") {
        CHECK_FALSE(Draft{folder.write("file", "")}.keep(document));
    }
}

} // namespace
} // namespace kineo::test
