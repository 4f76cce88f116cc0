// kineo-inspect: lists and checks animation files, for asset pipelines.
#include "inspect/command.hpp"

#include <iostream>

int main(int argc, char** argv) {
    return inspect::run({argv + 1, argv + argc}, std::cout, std::cerr);
}
