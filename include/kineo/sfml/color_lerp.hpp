#pragma once

#include <kineo/tween/lerp.hpp>

#include <SFML/Graphics/Color.hpp>

/// Lets a tween drive an `sf::Color`, with each part rounded and clamped. SFML's float vectors need no such help.
template <> struct kineo::Lerp<sf::Color> {
    sf::Color operator()(sf::Color from, sf::Color to, float t) const {
        return {kineo::lerp(from.r, to.r, t), kineo::lerp(from.g, to.g, t), kineo::lerp(from.b, to.b, t),
                kineo::lerp(from.a, to.a, t)};
    }
};
