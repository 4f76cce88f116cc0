// Reading XML without a check after every step: a step that fails gives a harmless value, and the document keeps the
// first fault with its place, as in "hero.xml: line 4, column 5: SubTexture.x: expected a number, found 'a'".
#pragma once

#include <kineo/io/detail/files/encoding.hpp>
#include <kineo/io/detail/files/files.hpp>
#include <kineo/io/detail/files/text.hpp>

#include <pugixml.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::xml::detail {

using io::detail::fault;
using io::detail::remark;
using io::detail::shown;

/// A parsed file and the first fault that its reader met.
class Document {
public:
    explicit Document(std::string file) : file_{std::move(file)} { digits_.imbue(std::locale::classic()); }

    /// `bytes` must outlive the document. pugixml expands no entity that a file declares, and opens no other file.
    Result<void> parse(std::string_view bytes) {
        if (bytes.size() > io::limits::fileBytes) return fault(file_, io::detail::tooManyBytes);
        // pugixml could decode it too, but places are counted in the decoded text.
        const std::optional<std::string_view> text = io::detail::toUtf8(bytes, storage_);
        if (!text) return fault(file_, "it is not XML, or its UTF-16 is broken or cut short");
        text_ = *text;
        if (text_.find_first_not_of(" \t\r\n") == std::string_view::npos) return fault(file_, "it is empty");
        std::size_t values = 0;
        for (const char letter : text_) {
            if ((letter == '<' || letter == '=') && ++values > io::limits::jsonValues)
                return fault(file_, "it holds " + io::detail::moreThan(io::limits::jsonValues, "tags and attributes"));
        }
        const pugi::xml_parse_result parsed = tree_.load_buffer(text_.data(), text_.size());
        if (parsed) return {};
        const bool atEnd = static_cast<std::size_t>(parsed.offset) + 1 >= text_.size();
        return faultAt(parsed.offset, (atEnd ? "it ends too soon, as if cut short (" : "it is not valid XML (") +
                                          io::detail::lowerCase(parsed.description()) + ')');
    }

    pugi::xml_node root() const { return tree_.document_element(); }
    const std::string& file() const { return file_; }
    const std::optional<Error>& error() const { return error_; }

    /// Records a fault at an element, or at one of its attributes, unless there is one already.
    void fail(pugi::xml_node element, std::string_view attribute, const std::string& cause) {
        if (error_) return;
        const std::string place = (element.name() + std::string{attribute.empty() ? "" : "."}).append(attribute);
        error_ = faultAt(element.offset_debug() - 1, place + ": " + cause);
    }

    /// Refuses more than `most` children of that name.
    void limitChildren(pugi::xml_node element, const char* name, std::size_t most) {
        std::size_t count = 0;
        for (const pugi::xml_node child : element.children(name)) {
            if (++count > most) return fail(child, "", "there are " + io::detail::moreThan(most, "of them"));
        }
    }

    /// An attribute that is not there is empty.
    std::string text(pugi::xml_node element, const char* attribute) {
        std::string value = element.attribute(attribute).value();
        if (!io::detail::isUtf8(value)) fail(element, attribute, "it is not UTF-8; save the file as UTF-8");
        return value;
    }

    /// A number in that range, whatever the locale. An attribute that is not there, or is empty, is 0.
    double number(pugi::xml_node element, const char* attribute, int least, int most) {
        const char* const written = element.attribute(attribute).value();
        if (*written == '\0') return 0;
        double value = 0;
        char more = 0;
        digits_.clear();
        digits_.str(written);
        if (digits_ >> value && !(digits_ >> more) && value >= least && value <= most) return value;
        fail(element, attribute,
             "expected a number from " + std::to_string(least) + " to " + std::to_string(most) + ", found " +
                 shown(written));
        return 0;
    }

    /// The same, for a whole number from 0.
    int count(pugi::xml_node element, const char* attribute, int most) {
        const double value = number(element, attribute, 0, most);
        if (value != std::floor(value))
            fail(element, attribute, "expected a whole number, found " + shown(element.attribute(attribute).value()));
        return static_cast<int>(value);
    }

    /// An attribute that is not there is false.
    bool flag(pugi::xml_node element, const char* attribute) {
        const std::string value = io::detail::lowerCase(element.attribute(attribute).value());
        if (value == "true" || value == "1") return true;
        if (!value.empty() && value != "false" && value != "0")
            fail(element, attribute, "expected true or false, found " + shown(value));
        return false;
    }

private:
    Error faultAt(std::ptrdiff_t offset, const std::string& cause) const {
        return fault(file_,
                     io::detail::lineAndColumn(text_, static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0))) +
                         cause);
    }

    std::string file_, storage_;
    std::string_view text_;
    pugi::xml_document tree_;
    std::istringstream digits_;
    std::optional<Error> error_;
};

} // namespace kineo::xml::detail
