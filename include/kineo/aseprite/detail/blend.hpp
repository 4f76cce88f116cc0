// The blend modes of W3C Compositing and Blending, and Aseprite's three more, rounded as Aseprite rounds them.
#pragma once

#include <kineo/aseprite/detail/image.hpp>
#include <kineo/core/detail/exact.hpp>
#include <kineo/core/detail/extremes.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace kineo::aseprite::detail {

/// In the order of their numbers in a file.
enum class BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
};

/// Whether a mode works on whole colours, and not channel by channel.
constexpr bool mixesChannels(BlendMode mode) {
    return mode >= BlendMode::Hue && mode <= BlendMode::Luminosity;
}

/// a * b / 255, rounded. `a` may be negative.
constexpr int times(int a, int b) {
    const int raised = a * b + 128;
    return (raised + (raised >> 8)) >> 8;
}

/// a * 255 / b, rounded, and at most 255. 0 / 0 is 0.
constexpr int over(int a, int b) {
    if (a == 0) return 0;
    return a >= b ? 255 : (a * 255 + b / 2) / b;
}

constexpr Rgba rgba(int r, int g, int b, int a) {
    return {static_cast<std::uint8_t>(r), static_cast<std::uint8_t>(g), static_cast<std::uint8_t>(b),
            static_cast<std::uint8_t>(a)};
}

inline int softLight(int below, int above) {
    const double b = below / 255.0, s = above / 255.0;
    const double lifted = b <= 0.25 ? product(product(16 * b - 12, b) + 4, b) : std::sqrt(b);
    const double result = s <= 0.5 ? b - product((1 - 2 * s) * b, 1 - b) : b + product(2 * s - 1, lifted - b);
    return static_cast<int>(std::lround(result * 255));
}

inline int blendChannel(BlendMode mode, int below, int above) {
    const auto screen = [](int a, int b) { return a + b - times(a, b); };
    const auto hardLight = [&](int lit, int light) {
        return light < 128 ? times(lit, 2 * light) : screen(lit, 2 * light - 255);
    };
    switch (mode) {
    case BlendMode::Multiply: return times(below, above);
    case BlendMode::Screen: return screen(below, above);
    case BlendMode::Overlay: return hardLight(above, below);
    case BlendMode::Darken: return smaller(below, above);
    case BlendMode::Lighten: return larger(below, above);
    case BlendMode::ColorDodge: return over(below, 255 - above);
    case BlendMode::ColorBurn: return 255 - over(255 - below, above);
    case BlendMode::HardLight: return hardLight(below, above);
    case BlendMode::SoftLight: return softLight(below, above);
    case BlendMode::Difference: return std::abs(below - above);
    case BlendMode::Exclusion: return below + above - 2 * times(below, above);
    case BlendMode::Addition: return smaller(below + above, 255);
    case BlendMode::Subtract: return larger(below - above, 0);
    case BlendMode::Divide: return over(below, above);
    default: return above;
    }
}

/// A colour with parts from 0 to 1, for the modes that mix channels.
struct Tone {
    std::array<double, 3> parts;

    explicit Tone(Rgba color) : parts{color.r / 255.0, color.g / 255.0, color.b / 255.0} {}

    double least() const { return *std::ranges::min_element(parts); }
    double most() const { return *std::ranges::max_element(parts); }
    double saturation() const { return most() - least(); }
    double luminosity() const { return product(0.3, parts[0]) + product(0.59, parts[1]) + product(0.11, parts[2]); }

    Tone withSaturationOf(const Tone& other) const {
        const double floor = least(), range = saturation(), wanted = other.saturation();
        return mapped([&](double part) { return range > 0 ? (part - floor) * wanted / range : 0; });
    }

    /// Parts that leave the range are drawn back towards the grey of that luminosity.
    Tone withLuminosityOf(const Tone& other) const {
        const double lift = other.luminosity() - luminosity();
        const Tone lifted = mapped([&](double part) { return part + lift; });
        const double grey = lifted.luminosity(), low = lifted.least(), high = lifted.most();
        return lifted.mapped([&](double part) {
            if (low < 0) part = grey + (part - grey) * grey / (grey - low);
            return high > 1 ? grey + (part - grey) * (1 - grey) / (high - grey) : part;
        });
    }

    Rgba withAlpha(int alpha) const {
        const auto byte = [](double part) { return static_cast<int>(255 * part); };
        return rgba(byte(parts[0]), byte(parts[1]), byte(parts[2]), alpha);
    }

    Tone mapped(auto change) const {
        Tone changed = *this;
        for (double& part : changed.parts) part = change(part);
        return changed;
    }
};

/// The colour that a mode makes of two opaque ones, with the alpha of `above`.
inline Rgba blendColor(BlendMode mode, Rgba below, Rgba above) {
    if (!mixesChannels(mode)) {
        return rgba(blendChannel(mode, below.r, above.r), blendChannel(mode, below.g, above.g),
                    blendChannel(mode, below.b, above.b), above.a);
    }
    const Tone base{below}, paint{above};
    switch (mode) {
    case BlendMode::Hue: return paint.withSaturationOf(base).withLuminosityOf(base).withAlpha(above.a);
    case BlendMode::Saturation: return base.withSaturationOf(paint).withLuminosityOf(base).withAlpha(above.a);
    case BlendMode::Color: return paint.withLuminosityOf(base).withAlpha(above.a);
    default: return base.withLuminosityOf(paint).withAlpha(above.a);
    }
}

/// `above` on top of `below`, which is not clear.
constexpr Rgba cover(Rgba below, Rgba above) {
    const int alpha = above.a + below.a - times(below.a, above.a);
    const auto part = [&](int from, int to) { return from + (to - from) * above.a / alpha; };
    return rgba(part(below.r, above.r), part(below.g, above.g), part(below.b, above.b), alpha);
}

/// `share` 255ths of the way between two colours of the same alpha.
constexpr Rgba mix(Rgba from, Rgba to, int share) {
    const auto part = [&](int start, int end) { return start + times(end - start, share); };
    return rgba(part(from.r, to.r), part(from.g, to.g), part(from.b, to.b), to.a);
}

/// Paints one pixel. A mode acts only as far as there is something beneath: over a clear pixel, all are Normal.
inline void paint(Rgba& below, Rgba above, BlendMode mode, int opacity) {
    above.a = static_cast<std::uint8_t>(times(above.a, opacity));
    if (above.a == 0) return;
    if (below.a == 0 || (above.a == 255 && mode == BlendMode::Normal)) {
        below = above;
    } else if (mode == BlendMode::Normal) {
        below = cover(below, above);
    } else {
        const Rgba blended = cover(below, blendColor(mode, below, above));
        below = mix(mix(cover(below, above), blended, below.a), blended, times(below.a, above.a));
    }
}

} // namespace kineo::aseprite::detail
