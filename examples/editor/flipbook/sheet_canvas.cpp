#include "editor/flipbook/sheet_canvas.hpp"

#include "editor/documents/files.hpp"
#include "editor/ui/file_picker.hpp"
#include "editor/ui/window.hpp"

namespace kineo::editor {
namespace {

/// The part of its image that a frame shows.
Area areaOf(const Clip& clip, const Frame& frame, const Area& image) {
    if (frame.cell && clip.sheet) return Area::of(animClipCellRect(*clip.sheet, *frame.cell));
    if (!frame.atlasFrame) return image;
    IntRect rect = frame.atlasFrame->rect;
    if (frame.rotated) std::swap(rect.width, rect.height);
    return Area::of(rect);
}

/// The image on show: the selected frame's, or else the one that frames can be picked from.
std::string shownTexture(const Flipbook& book) {
    if (book.clip().sheet) return book.clip().sheet->texture;
    if (book.hasSelection()) return at(book.clip().frames, book.selected()).texture;
    return book.document.art->palette.empty() ? "" : book.document.art->palette.front().texture;
}

/// Puts a guessed grid on an image. One that replaces a missing image keeps the grid that there was.
void slice(Flipbook& book, const Path& image, bool keepGrid) {
    const Result<AnimClipSheetData> guess = sliceImage(image);
    if (!guess) return book.desk.dialogs.tell("Can't slice the image", guess.error().message);
    AnimClipSheetData sheet = keepGrid ? book.clip().sheet.value_or(*guess) : *guess;
    sheet.texture = book.document.refTo(image);
    sheet.pageWidth = guess->pageWidth;
    sheet.pageHeight = guess->pageHeight;
    book.edit("Slice", setSheet, sheet);
}

void drawImageButton(Flipbook& book, const Path& image) {
    if (ImGui::Button("Image...")) {
        pickFile(book.desk.dialogs, {.title = "Choose the sheet's image",
                                     .folder = isFile(image) ? image.parent_path() : book.document.path().parent_path(),
                                     .extensions = imageExtensions(),
                                     .done = [&book](const Path& chosen) { slice(book, chosen, true); }});
    }
    tooltip("Take cells from another image");
}

void drawCountButton(Flipbook& book, const AnimClipSheetData& sheet) {
    if (ImGui::Button("Count...")) ImGui::OpenPopup("count");
    tooltip("Give the number of columns and rows, and not the size of a cell");
    ImGui::SameLine();
    if (!ImGui::BeginPopup("count")) return;
    int columns = animClipSheetCols(sheet), rows = animClipSheetRows(sheet);
    inlineLabel("Columns", px(46));
    if (integerField("##columns", columns, 1, longestSide, false)) book.edit("Slice", setColumns, columns);
    ImGui::SameLine(0, px(12));
    inlineLabel("Rows", px(46));
    if (integerField("##rows", rows, 1, longestSide, false)) book.edit("Slice", setRows, rows);
    ImGui::EndPopup();
}

void drawGridFields(Flipbook& book, const sf::Texture* texture) {
    AnimClipSheetData sheet = *book.clip().sheet;
    const auto field = [](const char* name, int& value, int least) {
        const IdScope scope{name};
        inlineLabel(name, px(46));
        const bool changed = integerField("##value", value, least, longestSide, false);
        ImGui::SameLine(0, px(12));
        return changed;
    };
    bool changed = field("Width", sheet.cellWidth, 1);
    changed |= field("Height", sheet.cellHeight, 1);
    changed |= field("Margin", sheet.margin, 0);
    changed |= field("Spacing", sheet.spacing, 0);
    if (texture) {
        sheet.pageWidth = static_cast<int>(texture->getSize().x);
        sheet.pageHeight = static_cast<int>(texture->getSize().y);
    }
    if (changed) book.edit("Slice", setSheet, sheet);
    drawCountButton(book, *book.clip().sheet);
}

/// The grid is counted from the size that the file records, which an artist's new row or column puts out of date.
void offerNewSize(Flipbook& book, ImVec2 size) {
    AnimClipSheetData sheet = *book.clip().sheet;
    const ImVec2 recorded = point(sheet.pageWidth, sheet.pageHeight);
    if (length(recorded - size) == 0) return;
    sheet.pageWidth = static_cast<int>(size.x);
    sheet.pageHeight = static_cast<int>(size.y);
    if (ImGui::Button("Use the new size")) book.edit("Slice", setSheet, sheet);
    ImGui::SameLine();
    note("The image is now " + numberText(size.x) + " x " + numberText(size.y) + ", but the grid was made for " +
             numberText(recorded.x) + " x " + numberText(recorded.y) + '.',
         colors::warning);
}

} // namespace

void SheetCanvas::draw(Flipbook& book) {
    const std::optional<AnimClipSheetData>& sheet = book.clip().sheet;
    const std::string ref = shownTexture(book);
    const Path file = book.document.fileOf(ref);
    const sf::Texture* texture = book.desk.pictures.find(textOf(file));
    Area image{{}, sheet ? point(sheet->pageWidth, sheet->pageHeight) : ImVec2{1, 1}};
    for (const Frame& picture : book.document.art->palette) {
        if (!sheet && picture.texture == ref) image = image.joined(areaOf(book.clip(), picture, {}));
    }
    if (texture) image.max = {static_cast<float>(texture->getSize().x), static_cast<float>(texture->getSize().y)};

    if (sheet) {
        drawGridFields(book, texture);
    } else if (isFile(file)) {
        if (ImGui::Button("Slice on a grid")) slice(book, file, false);
        ImGui::SameLine();
    }
    drawImageButton(book, file);
    canvas_.drawZoomControls();
    if (book.desk.pressed({Key::F})) canvas_.fit();
    if (sheet) offerNewSize(book, image.size());

    canvas_.begin(ImGui::GetContentRegionAvail(), image);
    const Area onScreen = canvas_.toScreen(image);
    if (texture) {
        drawCheckers(onScreen);
        ImGui::GetWindowDrawList()->AddImage(textureId(*texture), onScreen.min, onScreen.max);
    }
    if (canvas_.pressed()) framesBeforeDrag_ = count(book.clip().frames);
    if (sheet) {
        drawGrid(*sheet);
        pickCells(book, *sheet);
    } else if (texture) {
        pickPictures(book, ref);
    }
    markFrames(book, ref, image);
    if (!texture) {
        drawCentred(ref.empty() ? "Choose an image to take frames from." : "Can't load " + ref,
                    canvas_.screen().centre(), ref.empty() ? colors::faint : colors::error, canvas_.screen().size().x);
    }
    canvas_.end();
}

void SheetCanvas::drawGrid(const AnimClipSheetData& sheet) const {
    const ImVec2 cell = point(sheet.cellWidth, sheet.cellHeight), pitch = cell + point(sheet.spacing, sheet.spacing);
    if (std::min<float>(pitch.x, pitch.y) * canvas_.zoom() < 3) return;
    const Area first = canvas_.toScreen(Area::of(animClipCellRect(sheet, 0)));
    const Area grid = first.joined(canvas_.toScreen(Area::of(animClipCellRect(sheet, cellCount(sheet) - 1))));
    const auto rule = [](ImVec2 from, ImVec2 to) {
        ImGui::GetWindowDrawList()->AddRectFilled(rounded(from), rounded(to) + ImVec2{1, 1},
                                                  IM_COL32(150, 160, 180, 150));
    };
    for (int column = 0; column < std::min<int>(animClipSheetCols(sheet), longestSide); ++column) {
        const float shift = static_cast<float>(column) * pitch.x * canvas_.zoom();
        for (const float x : {first.min.x + shift, first.max.x + shift}) rule({x, grid.min.y}, {x, grid.max.y});
    }
    for (int line = 0; line < std::min<int>(animClipSheetRows(sheet), longestSide); ++line) {
        const float shift = static_cast<float>(line) * pitch.y * canvas_.zoom();
        for (const float y : {first.min.y + shift, first.max.y + shift}) rule({grid.min.x, y}, {grid.max.x, y});
    }
}

void SheetCanvas::pickCells(Flipbook& book, const AnimClipSheetData& sheet) {
    const std::optional<int> cell = cellAt(sheet, {canvas_.pointer().x, canvas_.pointer().y});
    if (!canvas_.held()) firstCell_ = lastCell_ = std::nullopt;
    if (!cell || !canvas_.hovered()) return;
    const Area area = canvas_.toScreen(Area::of(animClipCellRect(sheet, *cell)));
    ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, IM_COL32(255, 255, 255, 28));
    if (!canvas_.held() || std::exchange(lastCell_, cell) == cell) return;
    firstCell_ = firstCell_.value_or(*cell);
    append(book, cellRun(*firstCell_, *cell));
}

void SheetCanvas::pickPictures(Flipbook& book, const std::string& texture) {
    if (!canvas_.held()) picked_.clear();
    const Frame* pointedAt = nullptr;
    for (const Frame& picture : book.document.art->palette) {
        if (picture.texture != texture || !picture.atlasFrame) continue;
        const Area area = canvas_.toScreen(areaOf(book.clip(), picture, {}));
        ImGui::GetWindowDrawList()->AddRect(area.min, area.max, colors::line);
        if (!canvas_.hovered() || pointedAt || !area.contains(ImGui::GetMousePos())) continue;
        ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, IM_COL32(255, 255, 255, 28));
        pointedAt = &picture;
    }
    if (!pointedAt || !canvas_.held() || (!picked_.empty() && picked_.back() == *pointedAt)) return;
    picked_.push_back(*pointedAt);
    append(book, picked_);
}

void SheetCanvas::append(Flipbook& book, const std::vector<Frame>& frames) const {
    book.edit("Add frames", appendFrames, frames);
    book.select(framesBeforeDrag_ + count(frames) - 1);
}

void SheetCanvas::markFrames(const Flipbook& book, const std::string& texture, const Area& image) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::map<std::pair<float, float>, ImVec2> badgeCorners; // A picture may be used by several frames.
    for (int index = 0; index < count(book.clip().frames); ++index) {
        const Frame& frame = at(book.clip().frames, index);
        if (frame.blank || outsideGrid(book.clip(), frame) || textureOf(book.clip(), frame) != texture) continue;
        const Area area = canvas_.toScreen(areaOf(book.clip(), frame, image));
        if (!ImGui::IsRectVisible(area.min, area.max)) continue;
        const bool selected = book.selection.contains(index);
        list.AddRect(area.min, area.max + ImVec2{1, 1}, selected ? colors::text : colors::accent, 0, 0,
                     px(selected ? 3 : 1));
        const std::string number = std::to_string(index);
        ImVec2& corner = badgeCorners.try_emplace({area.min.x, area.min.y}, area.grown(px(-3)).min).first->second;
        const Area badge = Area::at(corner, ImGui::CalcTextSize(number.c_str()) + ImVec2{px(10), px(2)});
        if (!area.contains(badge.max)) continue;
        list.AddRectFilled(badge.min, badge.max, colors::accentFill, px(3));
        drawCentred(number, badge.centre(), colors::text);
        corner.x = badge.max.x + px(2);
    }
}

} // namespace kineo::editor
