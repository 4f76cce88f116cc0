// Reads and writes whole documents, of any format that has a `describe`.
#pragma once

#include <kineo/io/detail/documents/members.hpp>
#include <kineo/io/detail/files/files.hpp>

#include <string>
#include <string_view>

namespace kineo::io::detail {

/// They hold for sheets too, since the format of a file of clips is not known until it is parsed.
inline constexpr CountLimit documentLimits[] = {
    {"states parameters tracks channels labels frameTags slices layers animations", limits::parts},
    {"transitions anyStateTransitions conditions thresholds directions params tiles", limits::links},
    {"keyframes animFrames ranges clips markers events guard boxes points keys cels animation", limits::items}};

/// It refuses a major version above 1.
template <class Document> Document readDocument(Json root) {
    const Json version = root["version"];
    version.keep();
    std::string_view major = !version ? "1" : version.isNumber() ? version.spelling() : version.textView();
    major.remove_prefix(major.starts_with('v'));
    major = major.substr(0, major.find_first_not_of("0123456789"));
    if (parseDecimal(major) > 1)
        version.fail({"version ", shortened(version.spelling()), " is newer than this Kineo, which reads up to 1.x"});
    Document document;
    carry({root, nullptr, version ? version.spelling() : "1.0"}, document);
    return document;
}

template <class Document> Result<Document> parseDocument(std::string_view bytes, const fs::path& path) {
    Faults faults{pathText(path)};
    JsonDocument json{bytes, faults, documentLimits};
    return faults.outcome(readDocument<Document>(Json{json}));
}

template <class Document> Result<Document> loadDocument(const fs::path& path) {
    const Result<std::string> bytes = readFile(path);
    return bytes ? parseDocument<Document>(*bytes, path) : bytes.error();
}

/// The text, laid out for people to read. It fails if the reader would refuse that text.
template <class Document> Result<std::string> serializeDocument(Document document, const char* kind) {
    Faults faults{kind};
    JsonDocument nothing{"null", faults};
    JsonTree tree;
    carry({Json{nothing}, &tree}, document);
    if (faults.error) return *faults.error;
    const std::string text = tree.dump(2) + '\n';
    faults.take(parseDocument<Document>(text, kind));
    return faults.outcome(text);
}

inline Result<void> saveDocument(const fs::path& path, const Result<std::string>& text) {
    return text ? saveFile(path, *text) : fault(pathText(path), "not saved: " + text.error().message);
}

} // namespace kineo::io::detail
