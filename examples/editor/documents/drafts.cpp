// A draft's folder holds its lock, the images that exist only in memory, and one text file. That file starts with a
// line that says whose draft it is, and goes on with the document in its own format.
#include "editor/documents/drafts.hpp"

#include "editor/documents/importing.hpp"

#include <kineo/io/clip_file.hpp>
#include <kineo/io/controller_file.hpp>
#include <kineo/io/machine_file.hpp>
#include <kineo/io/timeline_file.hpp>

#include <SFML/Graphics/Image.hpp>

#include <chrono>
#include <fstream>
#include <iomanip>
#include <random>
#include <set>
#include <sstream>

namespace kineo::editor {
namespace {

constexpr const char* draftFile = "draft.txt";
constexpr const char* draftLock = "lock";
constexpr const char* draftFormat = "kineo-draft-1";
constexpr const char* setAside = ".unreadable";

std::string headerOf(const Document& document) {
    const DocumentHome& home = document.home();
    std::ostringstream out;
    out << draftFormat << ' ' << document.extension() << ' ' << std::quoted(textOf(home.path)) << ' '
        << std::quoted(textOf(home.origin)) << ' ' << std::quoted(home.unsavedName) << ' ' << home.digest << '\n';
    return out.str();
}

/// Sorts by age, and differs from that of any other editor.
std::string newDraftName() {
    return std::to_string(std::chrono::system_clock::now().time_since_epoch().count()) + '-' +
           std::to_string(std::random_device{}());
}

Result<std::unique_ptr<Document>> readClipDraft(const std::string& text, const Path& folder) {
    const Result<Clip> clip = io::parseAnimClipAsset(text, folder / draftFile);
    if (!clip) return clip.error();
    const Result<std::vector<FolderEntry>> images = listFolder(folder, {".png"});
    if (!images) return images.error();
    SheetArt art{{}, paletteOf({*clip})};
    for (const FolderEntry& entry : *images) {
        sf::Image image;
        if (!image.loadFromFile((folder / pathOf(entry.name)).string())) return Error{entry.name + " can't be read"};
        const sf::Vector2i size{image.getSize()};
        const std::uint8_t* pixels = image.getPixelsPtr();
        art.packedSheets.push_back({entry.name, "", size.x, size.y, {pixels, pixels + 4 * size.x * size.y}});
    }
    auto document = std::make_unique<ClipDocument>(*clip, folder);
    document->art = std::make_shared<SheetArt>(std::move(art));
    return std::unique_ptr<Document>{std::move(document)};
}

template <class AnyDocument, class Data>
Result<std::unique_ptr<Document>> documentOf(const Result<Data>& data, const Path& folder) {
    if (!data) return data.error();
    return std::unique_ptr<Document>{std::make_unique<AnyDocument>(*data, folder)};
}

Result<std::unique_ptr<Document>> readDraft(const Path& folder) {
    const Path file = folder / draftFile;
    std::ifstream in{file, std::ios::binary};
    std::string format, extension, path, origin;
    DocumentHome home;
    in >> format >> extension >> std::quoted(path) >> std::quoted(origin) >> std::quoted(home.unsavedName) >>
        home.digest;
    if (!in || format != draftFormat) return Error{"its first line is damaged"};
    home.path = pathOf(path);
    home.origin = pathOf(origin);
    const std::string text{std::istreambuf_iterator<char>{in}, {}};
    Result<std::unique_ptr<Document>> document =
        extension == controllerExtension
            ? documentOf<ControllerDocument>(io::parseAnimatorController(text, file), folder)
        : extension == machineExtension  ? documentOf<MachineDocument>(io::parseMachine(text, file), folder)
        : extension == timelineExtension ? documentOf<TimelineDocument>(io::parseTimeline(text, file), folder)
                                         : readClipDraft(text, folder);
    if (document) (*document)->resume(home);
    return document;
}

} // namespace

Result<void> Draft::keep(const Document& document) {
    if (root_.empty()) return {};
    if (!document.modified()) {
        discard();
        return {};
    }
    const std::string header = headerOf(document), version = header + std::to_string(document.revision());
    if (std::exchange(keptVersion_, version) == version) return {};
    const Result<std::string> text = document.serialize();
    if (!text) return text.error();
    if (!lock_) {
        folder_ = root_ / newDraftName();
        std::error_code ignored;
        std::filesystem::create_directories(folder_, ignored);
        lock_ = lockFile(folder_ / draftLock);
        if (!lock_) return Error{textOf(root_) + ": can't be written"};
    }
    if (const auto* clip = dynamic_cast<const ClipDocument*>(&document)) {
        for (const TextureSource& sheet : clip->art->packedSheets) {
            if (Result<void> written = writePackedSheet(sheet, folder_); !written) return written;
        }
    }
    return writeText(folder_ / draftFile, header + *text);
}

void Draft::discard() {
    keptVersion_.clear();
    if (!lock_) return;
    std::error_code ignored;
    std::filesystem::remove(folder_ / draftFile, ignored); // While it is locked, so that nobody recovers it.
    lock_.reset();
    std::filesystem::remove_all(folder_, ignored);
}

Recovery recoverDrafts(const Path& root) {
    Recovery recovery;
    const Result<std::vector<FolderEntry>> entries = listFolder(root, {});
    if (!entries) return recovery;
    std::set<Path> files;
    for (const FolderEntry& entry : *entries) {
        const Path folder = root / pathOf(entry.name);
        if (extensionOf(folder) == setAside) continue;
        FileLock lock = lockFile(folder / draftLock);
        if (!lock) continue;
        if (!isFile(folder / draftFile)) {
            Draft{folder, std::move(lock)}.discard();
            continue;
        }
        Result<std::unique_ptr<Document>> read = readDraft(folder);
        if (!read) {
            const Path aside = Path{folder} += setAside;
            std::error_code ignored;
            lock.reset();
            std::filesystem::rename(folder, aside, ignored);
            recovery.warnings.push_back("It is kept in " + textOf(aside) + ". The fault: " + read.error().message);
            continue;
        }
        Document& document = **read;
        if (document.onDisk() && !files.insert(document.path()).second)
            document.resume({document.path(), document.origin(), document.name() + " (another version)"});
        document.checkFile();
        recovery.documents.push_back({std::move(*read), Draft{folder, std::move(lock)}});
    }
    return recovery;
}

} // namespace kineo::editor
