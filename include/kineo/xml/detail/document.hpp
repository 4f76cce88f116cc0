// Reads the values of XML. A fault has its place, as in
// "hero.xml: line 4, column 5: SubTexture.x: expected a number, found 'a'".
#pragma once

#include <kineo/core/detail/decimal.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/io/detail/sheets/load.hpp>

#include <pugixml.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::xml::detail {

using namespace io::detail;
namespace limits = io::limits;

/// An element of a document. An attribute that is not there is empty, 0 or false.
struct Element {
    Load& load;
    std::string_view source; ///< The text of the document.
    pugi::xml_node node;

    bool has(const char* attribute) const { return !node.attribute(attribute).empty(); }
    Element child(const char* name) const { return {load, source, node.child(name)}; }

    /// It refuses more than `most`.
    std::vector<Element> children(const char* name, std::size_t most) const {
        std::vector<Element> all;
        for (const pugi::xml_node each : node.children(name)) {
            if (all.size() == most) Element{load, source, each}.fail("", "there are " + moreThan(most, "of them"));
            if (load.error) return {};
            all.push_back({load, source, each});
        }
        return all;
    }

    /// That of the element itself, if `attribute` is empty.
    Message place(std::string_view attribute) const {
        const auto start = static_cast<std::size_t>(larger(node.offset_debug(), 1));
        return {lineAndColumn(source, start - 1), node.name(), attribute.empty() ? "" : ".", attribute, ": "};
    }

    void fail(std::string_view attribute, const Message& cause) const {
        if (!load.error) load.fail(place(attribute) + cause);
    }

    std::string text(const char* attribute) const {
        std::string value = node.attribute(attribute).value();
        if (!isUtf8(value)) fail(attribute, "it is not UTF-8; save the file as UTF-8");
        return value;
    }

    double number(const char* attribute, int least = 0, int most = limits::imageSide) const {
        const std::string written = node.attribute(attribute).value();
        const std::optional<double> value = written.empty() ? 0 : parseDecimal(written);
        if (value >= least && value <= most) return *value;
        fail(attribute, {"expected a number from ", least, " to ", most, ", found ", shown(written)});
        return 0;
    }

    /// A whole number from 0.
    int count(const char* attribute, int most = limits::imageSide) const {
        const double value = number(attribute, 0, most);
        if (value != std::floor(value)) fail(attribute, "expected a whole number, found " + shown(text(attribute)));
        return static_cast<int>(value);
    }

    bool flag(const char* attribute) const {
        const std::string value = lowerCase(text(attribute));
        const auto place = placeOfWord("false 0 true 1", value);
        if (!place && !value.empty()) fail(attribute, "expected true or false, found " + shown(value));
        return place >= 2U;
    }
};

/// A parsed file. pugixml expands no entity that a file declares, and opens no other file.
class Document {
public:
    /// `bytes` must outlive the document. pugixml could decode them too, but places are counted in the decoded text.
    Element parse(Load& load, std::string_view bytes) {
        const std::string_view text = load.textOf(bytes, storage_, "XML");
        if (std::cmp_greater(std::ranges::count(text, '<') + std::ranges::count(text, '='), limits::jsonValues)) {
            load.fail("it holds " + moreThan(limits::jsonValues, "tags and attributes"));
        } else if (const pugi::xml_parse_result parsed = tree_.load_buffer(text.data(), text.size()); !parsed) {
            const auto at = static_cast<std::size_t>(parsed.offset);
            load.fail({lineAndColumn(text, at),
                       at + 1 >= text.size() ? "it ends too soon, as if cut short (" : "it is not valid XML (",
                       lowerCase(parsed.description()), ')'});
        }
        return {load, text, tree_.document_element()};
    }

private:
    std::string storage_;
    pugi::xml_document tree_;
};

} // namespace kineo::xml::detail
