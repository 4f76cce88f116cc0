// Prints every easing curve as one SVG picture. The curves need no registry and no window.
//
//     kineo-easing-plot > docs/images/easing.svg
#include <kineo/tween/easing.hpp>

#include <array>
#include <cstdio>
#include <functional>
#include <initializer_list>

using kineo::EasingType;

namespace {

constexpr int columns = 6, cellWidth = 140, cellHeight = 164, side = 96, samples = 120;
constexpr std::array colours{"#ff8a65", "#4dd0e1", "#ffd54f"};

using Curve = std::function<float(float)>;

Curve named(EasingType type) {
    return [type](float t) { return kineo::ease(type, t); };
}

/// Time runs to the right, and the value up.
void plot(int cell, const char* title, std::initializer_list<Curve> curves) {
    std::printf("<g transform='translate(%d %d)'>\n", 26 + cell % columns * cellWidth,
                64 + cell / columns * cellHeight);
    std::printf("<rect width='%d' height='%d' fill='#262b3a'/>\n", side, side);
    std::printf("<text y='%d'>%s</text>\n", side + 26, title);
    const auto* colour = colours.data();
    for (const Curve& curve : curves) {
        std::printf("<polyline fill='none' stroke-width='1.6' stroke-linejoin='round' stroke='%s' points='", *colour++);
        for (int sample = 0; sample <= samples; ++sample) {
            const float t = static_cast<float>(sample) / samples;
            std::printf("%.1f,%.1f ", t * side, (1 - curve(t)) * side);
        }
        std::printf("'/>\n");
    }
    std::printf("</g>\n");
}

} // namespace

int main() {
    struct Family {
        const char* name;
        EasingType in, out, inOut;
    };
    constexpr std::array<Family, 10> families{{
        {"Sine", EasingType::EaseInSine, EasingType::EaseOutSine, EasingType::EaseInOutSine},
        {"Quad", EasingType::EaseInQuad, EasingType::EaseOutQuad, EasingType::EaseInOutQuad},
        {"Cubic", EasingType::EaseInCubic, EasingType::EaseOutCubic, EasingType::EaseInOutCubic},
        {"Quart", EasingType::EaseInQuart, EasingType::EaseOutQuart, EasingType::EaseInOutQuart},
        {"Quint", EasingType::EaseInQuint, EasingType::EaseOutQuint, EasingType::EaseInOutQuint},
        {"Expo", EasingType::EaseInExpo, EasingType::EaseOutExpo, EasingType::EaseInOutExpo},
        {"Circ", EasingType::EaseInCirc, EasingType::EaseOutCirc, EasingType::EaseInOutCirc},
        {"Back", EasingType::EaseInBack, EasingType::EaseOutBack, EasingType::EaseInOutBack},
        {"Elastic", EasingType::EaseInElastic, EasingType::EaseOutElastic, EasingType::EaseInOutElastic},
        {"Bounce", EasingType::EaseInBounce, EasingType::EaseOutBounce, EasingType::EaseInOutBounce},
    }};

    constexpr int width = columns * cellWidth + 8, height = 2 * cellHeight + 48;
    std::printf(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13' "
        "fill='#e6e9f2'>\n<rect width='%d' height='%d' rx='8' fill='#181b26'/>\n",
        width, height, width, height);
    int key = 0;
    for (const char* way : {"EaseIn", "EaseOut", "EaseInOut"}) {
        std::printf("<text x='%d' y='34' fill='%s'>%s</text>\n", 26 + 76 * key,
                    colours.at(static_cast<std::size_t>(key)), way);
        ++key;
    }
    int cell = 0;
    for (const Family& family : families)
        plot(cell++, family.name, {named(family.in), named(family.out), named(family.inOut)});
    plot(cell++, "Linear, Step", {named(EasingType::Linear), named(EasingType::Step)});
    plot(cell, "CubicBezier", {kineo::CubicBezier{0.7f, -0.5f, 0.3f, 1.5f}});
    std::printf("</svg>\n");
}
