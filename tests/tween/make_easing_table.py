#!/usr/bin/env python3
"""Prints include/kineo/tween/easing_table.hpp: each named curve as the fewest equal cubic pieces that fit it."""

from math import cos, pi, sin

TOLERANCE = 1.5e-6
SAMPLES = [i / 64 for i in range(65)]


def bounce_out(t):
    for end, centre, floor in ((4, 0, 0), (8, 6, 3 / 4), (10, 9, 15 / 16)):
        if t < end / 11:
            return 7.5625 * (t - centre / 11) ** 2 + floor
    return 7.5625 * (t - 10.5 / 11) ** 2 + 63 / 64


def back(overshoot):
    return lambda t: (overshoot + 1) * t**3 - overshoot * t**2


def elastic(period):
    return lambda t: 2 ** (10 * t - 10) * cos((t - 1) * 2 * pi / period)


def family(name, ease_in, half=None):
    half = half or ease_in
    return [
        ("EaseIn" + name, ease_in),
        ("EaseOut" + name, lambda t: 1 - ease_in(1 - t)),
        ("EaseInOut" + name, lambda t: half(2 * t) / 2 if t < 0.5 else 1 - half(2 - 2 * t) / 2),
    ]


# In the order of EasingType. The exact values at t = 0 and t = 1 are not the table's business.
CURVES = [
    ("Linear", lambda t: t),
    *family("Quad", lambda t: t**2),
    *family("Cubic", lambda t: t**3),
    *family("Quart", lambda t: t**4),
    *family("Quint", lambda t: t**5),
    *family("Sine", lambda t: 1 - sin((1 - t) * pi / 2)),
    *family("Expo", lambda t: 2 ** (10 * t - 10)),
    *family("Back", back(1.70158), back(1.70158 * 1.525)),
    *family("Elastic", elastic(0.3), elastic(0.45)),
    *family("Bounce", lambda t: 1 - bounce_out(1 - t)),
    ("Step", lambda t: 0),
]


def evaluate(row, u):
    return row[0] + u * (row[1] + u * (row[2] + u * row[3]))


def fit(piece):
    """The cubic through the Chebyshev-Lobatto points, unless that would leave [0, 1] where the curve does not."""
    a, b, c, d = (piece(u) for u in (0, 0.25, 0.75, 1))
    row = [a, (-19 * a + 24 * b - 8 * c + 3 * d) / 3, (32 * a - 56 * b + 40 * c - 16 * d) / 3,
           (-16 * a + 32 * b - 32 * c + 16 * d) / 3]
    fitted, true = [evaluate(row, u) for u in SAMPLES], [piece(u) for u in SAMPLES]
    if min(fitted) < -1e-9 < min(true):
        return [a, 0, 0, d - a]
    if max(fitted) > 1 + 1e-9 > max(true):
        return [a, 3 * (d - a), -3 * (d - a), d - a]
    return row


def literal(number):
    digits = f"{number:.8f}".rstrip("0")
    return "0" if float(digits) == 0 else digits + "f"


def rows_of(curve):
    for count in range(1, 256):
        pieces = [lambda u, i=i: curve((i + u) / count) for i in range(count)]
        rows = [fit(piece) for piece in pieces]
        if all(abs(evaluate(row, u) - piece(u)) <= TOLERANCE for row, piece in zip(rows, pieces) for u in SAMPLES):
            return [[literal(term) for term in row] for row in rows]
    raise SystemExit("a curve needs more than 255 pieces")


def wrap(items):
    lines = ["   "]
    for item in items:
        text = " {" + ", ".join(map(str, item)) + "},"
        if len(lines[-1]) + len(text) > 120:
            lines.append("   ")
        lines[-1] += text
    return "\n".join(lines)


spans, blocks, total = [], [], 0
for curve_name, function in CURVES:
    curve_rows = rows_of(function)
    spans.append((total, len(curve_rows)))
    blocks.append(f"    // {curve_name}\n{wrap(curve_rows)}")
    total += len(curve_rows)

NEWLINE = "\n"
print(f"""// Made by tests/tween/make_easing_table.py. Change that, not this.
#pragma once

#include <cstdint>

namespace kineo::detail {{

/// c0 + c1 u + c2 u^2 + c3 u^3 for u from 0 to 1.
struct alignas(16) CubicPiece {{
    float c0, c1, c2, c3;
}};

/// The pieces of one curve, each covering an equal share of the time.
struct PieceSpan {{
    std::uint16_t first;
    std::uint8_t count;
}};

// clang-format off
inline constexpr PieceSpan curveSpans[] = {{
{wrap(spans)}
}};

inline constexpr CubicPiece curvePieces[] = {{
{NEWLINE.join(blocks)}
}};
// clang-format on

}} // namespace kineo::detail""")
