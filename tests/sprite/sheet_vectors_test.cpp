#include "support/shared.hpp"

#include <kineo/sprite/sheet.hpp>

#include <nlohmann/json.hpp>

#include <fstream>

namespace kineo::test {
namespace {

TEST_CASE("cells match the reference vectors", "[sheet]") {
    const auto path = sharedPath("vectors/cells.jsonl");
    if (!path) return;
    std::ifstream lines{*path};
    int sheets = 0;
    for (std::string line; std::getline(lines, line); ++sheets) {
        const nlohmann::json vector = nlohmann::json::parse(line);
        const auto number = [&](const char* key) { return vector["sheet"][key].get<int>(); };
        const AnimClipSheetData sheet{"",
                                      number("cellWidth"),
                                      number("cellHeight"),
                                      number("margin"),
                                      number("spacing"),
                                      number("pageWidth"),
                                      number("pageHeight")};
        CAPTURE(sheets);
        CHECK(animClipSheetCols(sheet) == vector["cols"].get<int>());
        CHECK(animClipSheetRows(sheet) == vector["rows"].get<int>());
        for (const nlohmann::json& cell : vector["cells"]) {
            const auto [x, y, width, height] = animClipCellRect(sheet, cell["cell"].get<int>());
            CHECK(cell["rect"] == nlohmann::json{x, y, width, height});
            const UvWindow uv = animClipCellUv(sheet, cell["cell"].get<int>());
            for (const auto& [key, value] : {std::pair{"uvOffset", uv.offset}, {"uvScale", uv.scale}}) {
                CHECK(value.x == Approx(cell[key][0].get<double>()).epsilon(0).margin(1e-6));
                CHECK(value.y == Approx(cell[key][1].get<double>()).epsilon(0).margin(1e-6));
            }
        }
    }
    CHECK(sheets > 0);
}

} // namespace
} // namespace kineo::test
