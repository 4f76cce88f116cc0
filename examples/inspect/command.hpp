// The command line.
#pragma once

#include "inspect/print.hpp"
#include "inspect/survey.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <ostream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace inspect {

inline constexpr const char* usage = R"(usage: kineo-inspect [OPTION]... PATH...
Lists and checks sheets, atlases, tilesets, rigs, PNGs, folders, and .aseprite, .esanim, .esanimator, .estimeline and
.esfsm files.

  --json           print the report as JSON, with every frame
  --mermaid        print each controller and state machine as a Mermaid graph
  --strict         fail on warnings too
  --clip NAME      a clip that the game's code registers; may be repeated
  --code NAME      the same for an action, a condition or a property
  --root DIR       the project's folder, where refs start
  --fps N          the rate of frames that have no duration (12)
  --ticks N        round durations to whole ticks of this rate
  --group-by-name  make clips from the names of frames in a sheet with no tags
  --columns N, --rows N, --cell-width N, --cell-height N, --margin N, --spacing N
                   cut PNGs into a grid

Exits with 0 if all is well, 1 if a file has errors, and 2 if the command is wrong.
)";

struct Command {
    Settings settings{};
    std::vector<std::string> paths{};
    bool json = false, mermaid = false, strict = false, help = false;
};

template <class Number> bool readNumber(const std::string& word, Number& number) {
    std::istringstream in{word};
    in.imbue(std::locale::classic());
    return in >> number && in.eof();
}

inline kineo::Result<Command> parseCommand(const std::vector<std::string>& words) {
    Command command;
    kineo::io::LoadOptions& load = command.settings.load;
    const std::map<std::string, bool*> flags{{"--json", &command.json},     {"--mermaid", &command.mermaid},
                                             {"--strict", &command.strict}, {"--group-by-name", &load.groupByName},
                                             {"--help", &command.help},     {"-h", &command.help}};
    const std::map<std::string, int*> gridNumbers{
        {"--columns", &load.grid.columns},      {"--rows", &load.grid.rows},
        {"--cell-width", &load.grid.cellWidth}, {"--cell-height", &load.grid.cellHeight},
        {"--margin", &load.grid.margin},        {"--spacing", &load.grid.spacing}};
    const std::set<std::string> otherValues{"--clip", "--code", "--root", "--fps", "--ticks"};
    for (auto word = words.begin(); word != words.end(); ++word) {
        const std::string& option = *word;
        if (option == "--") {
            command.paths.insert(command.paths.end(), word + 1, words.end());
            break;
        }
        if (!option.starts_with('-')) {
            command.paths.push_back(option);
        } else if (const auto flag = flags.find(option); flag != flags.end()) {
            *flag->second = true;
        } else if (!gridNumbers.contains(option) && !otherValues.contains(option)) {
            return kineo::Error{"unknown option " + option};
        } else if (++word == words.end()) {
            return kineo::Error{option + " needs a value"};
        } else if (option == "--clip" || option == "--code") {
            command.settings.codeNames.insert(*word);
        } else if (option == "--root") {
            load.root = *word;
        } else if (const auto number = gridNumbers.find(option); number != gridNumbers.end()) {
            if (!readNumber(*word, *number->second) || *number->second < 0)
                return kineo::Error{option + " needs a whole number, not '" + *word + "'"};
        } else if (option == "--fps" ? !readNumber(*word, load.fps) || load.fps <= 0
                                     : !readNumber(*word, load.tickRate) || load.tickRate <= 0) {
            return kineo::Error{option + " needs a number above 0, not '" + *word + "'"};
        }
    }
    if (command.json && command.mermaid) return kineo::Error{"--json and --mermaid do not go together"};
    if (command.paths.empty() && !command.help) return kineo::Error{"it needs a file or a folder"};
    return command;
}

/// Gives the exit code. Warnings and errors go to `err`, so that `out` holds only what was asked for.
inline int run(const std::vector<std::string>& words, std::ostream& out, std::ostream& err) {
    const kineo::Result<Command> command = parseCommand(words);
    if (!command) {
        err << "kineo-inspect: " << command.error().message << "\n\n" << usage;
        return 2;
    }
    if (command->help) {
        out << usage;
        return 0;
    }

    std::vector<Report> reports;
    for (const std::string& path : command->paths) {
        std::vector<Report> found = Survey{command->settings}.of(path);
        std::move(found.begin(), found.end(), std::back_inserter(reports));
    }
    bool failed = false, drawn = false;
    for (const Report& report : reports) {
        if (command->mermaid && !report.graph.empty()) out << (std::exchange(drawn, true) ? "\n" : "") << report.graph;
        if (!command->mermaid && !command->json) printText(out, report);
        printProblems(err, report);
        failed = failed || !report.errors.empty() || (command->strict && !report.warnings.empty());
    }
    if (command->json) printJson(out, reports);
    if (command->mermaid && !drawn && !failed) {
        err << "error: there is no controller or state machine to draw\n";
        failed = true;
    }
    return failed ? 1 : 0;
}

} // namespace inspect
