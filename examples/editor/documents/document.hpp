// A clip or a controller that is open: its data, its history and its file.
#pragma once

#include "editor/documents/history.hpp"
#include "editor/documents/paths.hpp"

#include <kineo/animator/controller.hpp>
#include <kineo/scene/texture_source.hpp>
#include <kineo/sprite/sheet.hpp>

#include <map>
#include <memory>

namespace kineo::editor {

class Document {
public:
    /// `path` is where the document is, or else where its first save should be offered. Until that save, it goes by
    /// `unsavedName`; with none, it is the file at `path`.
    Document(const Path& path, std::string unsavedName);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    virtual ~Document() = default;

    const Path& path() const { return path_; }
    bool onDisk() const { return unsavedName_.empty(); }
    std::string name() const { return onDisk() ? textOf(path_.filename()) : unsavedName_; }

    /// The first `path`. References in the data stay relative to it, so that old undo steps stay right.
    const Path& origin() const { return origin_; }

    /// Changes where the first save is offered.
    void suggest(const Path& path) { path_ = path; }

    /// Atomic. The file's references are written to suit its folder. A failure changes nothing.
    Result<void> saveAs(const Path& target);

    /// Whether another program has written the file since it was opened or saved here.
    bool changedOnDisk() const;

    /// The file that a reference in the data stands for, which may be missing. Empty if it is no kind of path.
    Path fileOf(const std::string& ref) const;

    /// What to put in the data to refer to a file.
    std::string refTo(const Path& file) const { return refFrom(origin_, file); }

    virtual const char* extension() const = 0;
    virtual bool modified() const = 0;
    virtual bool undo() = 0;
    virtual bool redo() = 0;
    virtual std::string undoLabel() const = 0;
    virtual std::string redoLabel() const = 0;
    virtual void endGesture() = 0;

protected:
    /// A reference as a copy of the document at `target` must spell it: the same, if it leads to the same file.
    std::string rebased(const std::string& ref, const Path& target) const;

private:
    virtual Result<void> write(const Path& target) const = 0;
    virtual void markSaved() = 0;

    Path path_;
    Path origin_;
    std::string unsavedName_;
    std::int64_t stamp_;
    mutable std::map<std::string, Path> files_;
};

template <class Data> class BasicDocument : public Document {
public:
    BasicDocument(const Data& data, const Path& path, std::string unsavedName = {})
        : Document{path, std::move(unsavedName)}, history_{data}, saved_{data} {}

    const Data& data() const { return history_.data(); }
    std::uint64_t revision() const { return history_.revision(); }

    /// See `History::apply`. References into `data()` do not outlast it.
    Result<void> edit(const std::string& label, const typename History<Data>::Edit& change, Gesture gesture = 0) {
        return history_.apply(label, change, gesture);
    }

    bool modified() const override { return data() != saved_; }
    bool undo() override { return history_.undo(); }
    bool redo() override { return history_.redo(); }
    std::string undoLabel() const override { return history_.undoLabel(); }
    std::string redoLabel() const override { return history_.redoLabel(); }
    void endGesture() override { history_.endGesture(); }

private:
    void markSaved() override { saved_ = data(); }

    History<Data> history_;
    Data saved_;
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

    std::shared_ptr<const SheetArt> art = std::make_shared<SheetArt>();

private:
    Result<void> write(const Path& target) const override;
};

class ControllerDocument final : public BasicDocument<AnimatorControllerDef> {
public:
    using BasicDocument::BasicDocument;

    const char* extension() const override { return controllerExtension; }

private:
    Result<void> write(const Path& target) const override;
};

} // namespace kineo::editor
