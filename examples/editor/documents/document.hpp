// A clip, a controller, a state machine, a timeline or a rig that is open: its data, its history and its file.
#pragma once

#include "editor/documents/history.hpp"
#include "editor/documents/paths.hpp"

#include <kineo/animator/controller.hpp>
#include <kineo/fsm/machine.hpp>
#include <kineo/scene/texture_source.hpp>
#include <kineo/sprite/sheet.hpp>
#include <kineo/timeline/timeline.hpp>

#include <map>
#include <memory>

namespace kineo::editor {

/// Which file a document belongs to.
struct DocumentHome {
    Path path{};               ///< Where it is, or else where its first save should be offered.
    Path origin{};             ///< The first `path`. References stay relative to it, so that old undo steps stay right.
    std::string unsavedName{}; ///< What it goes by until its first save. Empty once it is the file at `path`.
    std::int64_t digest{};     ///< Of the file, when it was last read or written here.
};

/// What other programs have done to a document's file. A `Changed` one can be loaded, and a `Broken` one can't.
enum class FileState { Untouched, Changed, Broken, Missing };

class Document {
public:
    Document(const Path& path, std::string unsavedName);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    virtual ~Document() = default;

    const DocumentHome& home() const { return home_; }
    const Path& path() const { return home_.path; }
    const Path& origin() const { return home_.origin; }
    bool onDisk() const { return home_.unsavedName.empty(); }
    std::string name() const { return onDisk() ? textOf(path().filename()) : home_.unsavedName; }

    /// Changes where the first save is offered.
    void suggest(const Path& path) { home_.path = path; }

    /// Takes over from a document that an earlier run left unsaved. This one counts as modified until it is saved.
    void resume(const DocumentHome& home);

    /// One that is not can't be saved, and looks after its own file.
    virtual bool editable() const { return true; }

    /// Whether it holds anything that its file does not.
    bool modified() const { return edited() || fileState_ != FileState::Untouched; }

    /// Atomic. The file's references are written to suit its folder. A failure changes nothing.
    Result<void> saveAs(const Path& target);

    /// Whether another program has written the file since it was last read or saved here.
    bool changedOnDisk() const;

    /// Looks at the file. If another program has changed it, and nothing is unsaved here, this loads it and returns
    /// true. Any other change is left for the user to settle, and shows in `fileState`.
    bool checkFile();
    FileState fileState() const { return fileState_; }

    /// Why a `Broken` file won't load.
    const std::string& fileFault() const { return fileFault_; }

    /// Takes what the file holds now, as one undo step. A failure changes nothing.
    Result<void> reload();

    /// Settles a change on disk in favour of this document, which the next save writes over it.
    void ignoreFileChange();

    /// The file that a reference in the data stands for, which may be missing. Empty if it is no kind of path.
    Path fileOf(const std::string& ref) const;

    /// What to put in the data to refer to a file.
    std::string refTo(const Path& file) const { return refFrom(origin(), file); }

    /// The data in its file's format, with references that are relative to `origin`.
    virtual Result<std::string> serialize() const = 0;

    virtual const char* extension() const = 0;
    virtual std::uint64_t revision() const = 0;
    virtual bool undo() = 0;
    virtual bool redo() = 0;
    virtual std::string undoLabel() const = 0;
    virtual std::string redoLabel() const = 0;
    virtual void endGesture() = 0;

private:
    virtual Result<void> write(const Path& target) const = 0;
    virtual bool edited() const = 0;
    virtual void markSaved(bool saved) = 0;
    virtual Result<void> takeFile() = 0;

    /// Whether the file holds just what was saved here, or what is here now. It fails if the file won't load.
    virtual Result<bool> recognizeFile() = 0;

    void agreeWithFile(std::int64_t digest);

    DocumentHome home_;
    FileState fileState_ = FileState::Untouched;
    std::string fileFault_;
    std::optional<FileWatch> watch_; ///< Spares `checkFile` from reading the file. With none, it must read it.
    std::int64_t checkedDigest_;     ///< Of the version that `checkFile` saw last.
    mutable std::map<std::string, Path> files_;
};

template <class Data> class BasicDocument : public Document {
public:
    /// Until its first save, it goes by `unsavedName`. With none, it is the file at `path`.
    BasicDocument(const Data& data, const Path& path, std::string unsavedName = {})
        : Document{path, std::move(unsavedName)}, history_{data}, saved_{data} {}

    const Data& data() const { return history_.data(); }

    /// See `History::apply`. References into `data()` do not outlast it.
    Result<void> edit(const std::string& label, const typename History<Data>::Edit& change, Gesture gesture = 0) {
        return history_.apply(label, change, gesture);
    }

    std::uint64_t revision() const override { return history_.revision(); }
    bool undo() override { return history_.undo(); }
    bool redo() override { return history_.redo(); }
    std::string undoLabel() const override { return history_.undoLabel(); }
    std::string redoLabel() const override { return history_.redoLabel(); }
    void endGesture() override { history_.endGesture(); }

private:
    /// What the file holds, with references that are relative to `origin`.
    virtual Result<Data> read() const = 0;

    bool edited() const override { return !saved_ || data() != *saved_; }
    void markSaved(bool saved) override { saved_ = saved ? std::optional{data()} : std::nullopt; }

    Result<void> takeFile() override {
        const Result<Data> held = read();
        if (!held) return held.error();
        return edit("Load the file", [&](Data& current) -> Result<void> {
            current = *held;
            return {};
        });
    }

    Result<bool> recognizeFile() override {
        const Result<Data> held = read();
        if (!held) return held.error();
        if (*held == data()) markSaved(true);
        return saved_ && *held == *saved_;
    }

    History<Data> history_;
    std::optional<Data> saved_; ///< None if the file is not known to hold any version of the data.
};

/// What the clips of one imported sheet share.
struct SheetArt {
    /// Images that exist only in memory, as those of an .aseprite file do. Each has the name of a PNG file, which a
    /// save writes beside the clip.
    std::vector<TextureSource> packedSheets{};

    /// The pictures of a sheet with no grid, for the user to pick frames from.
    std::vector<AnimClipFrameData> palette{};
};

class ClipDocument final : public BasicDocument<AnimClipAssetData> {
public:
    using BasicDocument::BasicDocument;

    const char* extension() const override { return clipExtension; }
    Result<std::string> serialize() const override;

    std::shared_ptr<const SheetArt> art = std::make_shared<SheetArt>();

    /// The sheet that it was imported from, and its name there. Both are empty if it was not imported.
    Path sourceFile;
    std::string sourceClip;

private:
    Result<AnimClipAssetData> read() const override;
    Result<void> write(const Path& target) const override;
};

class ControllerDocument final : public BasicDocument<AnimatorControllerDef> {
public:
    using BasicDocument::BasicDocument;

    const char* extension() const override { return controllerExtension; }
    Result<std::string> serialize() const override;

private:
    Result<AnimatorControllerDef> read() const override;
    Result<void> write(const Path& target) const override;
};

class MachineDocument final : public BasicDocument<MachineDef> {
public:
    using BasicDocument::BasicDocument;

    const char* extension() const override { return machineExtension; }
    Result<std::string> serialize() const override;

private:
    Result<MachineDef> read() const override;
    Result<void> write(const Path& target) const override;
};

class TimelineDocument final : public BasicDocument<TimelineDef> {
public:
    using BasicDocument::BasicDocument;

    const char* extension() const override { return timelineExtension; }
    Result<std::string> serialize() const override;

private:
    Result<TimelineDef> read() const override;
    Result<void> write(const Path& target) const override;
};

/// A timeline at `from`, with its references as one at `to` must spell them.
TimelineDef rebasedTimeline(TimelineDef timeline, const Path& from, const Path& to);

/// Writes one of `SheetArt::packedSheets` into a folder, unless it is there already.
Result<void> writePackedSheet(const TextureSource& sheet, const Path& folder);

} // namespace kineo::editor
