// A hash of what a game sees. It uses none of Kineo's own hashing, so it stays the same when Kineo's state is reshaped.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/components.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kineo::test {

/// 64-bit FNV-1a over whole words. A float counts by its bits.
struct Digest {
    std::uint64_t value = 0xcbf2'9ce4'8422'2325;

    void add(const auto&... items) { (mix(items), ...); }

private:
    void mix(std::integral auto word) {
        value = (value ^ static_cast<std::uint64_t>(word)) * 0x100'0000'01b3;
        value ^= value >> 29; // lets high bits reach the low ones
    }
    void mix(float number) { mix(number == number ? std::bit_cast<std::uint32_t>(number) : 1); } // CPUs differ in NaNs
    void mix(std::string_view text) {
        for (const char letter : text) mix(static_cast<unsigned char>(letter));
        mix(text.size());
    }
    void mix(Vec2 point) { add(point.x, point.y); }
    template <class T> void mix(const std::optional<T>& item) { item ? add(true, *item) : add(false); }
    void mix(const IntRect& rect) { add(rect.left, rect.top, rect.width, rect.height); }
    void mix(const FloatRect& rect) { add(rect.left, rect.top, rect.width, rect.height); }
    void mix(const Color& color) { add(color.r, color.g, color.b, color.a); }
    void mix(const Affine& map) { add(map.a, map.b, map.c, map.d, map.x, map.y); }
    void mix(const Transform& place) {
        add(place.position.x, place.position.y, place.position.z, place.scale, place.rotation);
    }
    void mix(const Sprite& sprite) {
        for (const char* texture : {"sheet.png", "a.png", "b.png"}) mix(sprite.texture == Name{texture});
        add(sprite.zIndex, sprite.rect, sprite.offset, sprite.sourceSize, sprite.pivot, sprite.rotated, sprite.flipX,
            sprite.flipY, sprite.visible, sprite.size, sprite.color);
    }
};

} // namespace kineo::test
