#include <kineo/core/time.hpp>

int standInGraphics();

int main() {
    return standInGraphics();
}
