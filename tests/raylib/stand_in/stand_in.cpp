// Draws triangles in memory as raylib would: back faces are culled, and a new texture repeats.
#include "rlgl.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <map>
#include <string_view>
#include <vector>

namespace stand_in {

using Shade = std::array<double, 4>;

constexpr Matrix identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
constexpr std::array<int, 4> alphaBlend{RL_SRC_ALPHA, RL_ONE_MINUS_SRC_ALPHA, RL_SRC_ALPHA, RL_ONE_MINUS_SRC_ALPHA};

struct Sheet {
    int width = 0, height = 0;
    std::vector<Color> pixels;
    bool smooth = false, clamps = false;

    Color& at(int x, int y) { return pixels.at(static_cast<unsigned>(y * width + x)); }

    Shade texel(double x, double y) {
        const auto inside = [this](double place, int size) {
            return static_cast<int>(clamps ? std::clamp<double>(place, 0, size - 1)
                                           : place - std::floor(place / size) * size);
        };
        const Color color = at(inside(std::floor(x), width), inside(std::floor(y), height));
        return {color.r / 255., color.g / 255., color.b / 255., color.a / 255.};
    }

    Shade sample(double u, double v) {
        if (!smooth) return texel(u * width, v * height);
        const double x = u * width - 0.5, y = v * height - 0.5, right = x - std::floor(x), down = y - std::floor(y);
        Shade mixed{};
        for (std::size_t part = 0; part < 4; ++part) {
            mixed[part] = std::lerp(std::lerp(texel(x, y)[part], texel(x + 1, y)[part], right),
                                    std::lerp(texel(x, y + 1)[part], texel(x + 1, y + 1)[part], right), down);
        }
        return mixed;
    }
};

struct Corner {
    double x = 0, y = 0, u = 0, v = 0;
    Shade color{};
};

struct Window {
    bool open = false, shaded = false;
    std::map<unsigned, Sheet> sheets{{1, {1, 1, {{255, 255, 255, 255}}}}};
    unsigned texture = 1, target = 0;
    Matrix view = identity;
    std::vector<Matrix> transforms{identity};
    std::array<int, 4> blend = alphaBlend, custom{};
    Corner next;
    std::vector<Corner> corners;
};

Window& window() {
    static Window one;
    return one;
}

Sheet& target() {
    return window().sheets.at(window().target);
}

Corner placed(Corner corner) {
    for (const Matrix& matrix : {window().transforms.back(), window().view}) {
        const double x = corner.x, y = corner.y;
        corner.x = matrix.m0 * x + matrix.m4 * y + matrix.m12, corner.y = matrix.m1 * x + matrix.m5 * y + matrix.m13;
    }
    return corner;
}

/// A render texture is upside down.
void paint(int x, int y, Shade shade) {
    if (window().shaded) std::swap(shade[0], shade[2]);
    Color& pixel = target().at(x, target().height - 1 - y);
    const std::array parts{&pixel.r, &pixel.g, &pixel.b, &pixel.a};
    for (std::size_t part = 0; part < 4; ++part) {
        const double below = *parts[part] / 255.;
        const std::array factors{0., 1., shade[3], 1 - shade[3], below};
        const auto factor = [&](std::size_t side) {
            return factors.at(static_cast<std::size_t>(window().blend[part / 3 * 2 + side]));
        };
        *parts[part] =
            static_cast<unsigned char>(std::lround(255 * std::min(shade[part] * factor(0) + below * factor(1), 1.)));
    }
}

/// Each pixel is sampled a hair off its middle, so that it never lies on the edge between two triangles.
void fill(const Corner& a, const Corner& b, const Corner& c) {
    const auto area = [](const Corner& from, const Corner& to, double x, double y) {
        return (to.y - from.y) * (x - from.x) - (to.x - from.x) * (y - from.y);
    };
    const double whole = area(a, b, c.x, c.y);
    for (int pixel = 0; whole > 0 && pixel < target().width * target().height; ++pixel) {
        const int column = pixel % target().width, row = pixel / target().width;
        const double x = column + 0.500003, y = row + 0.500001;
        const double ofA = area(b, c, x, y) / whole, ofB = area(c, a, x, y) / whole, ofC = area(a, b, x, y) / whole;
        if (!(ofA >= 0 && ofB >= 0 && ofC >= 0)) continue;
        Shade shade = window()
                          .sheets.at(window().texture)
                          .sample(ofA * a.u + ofB * b.u + ofC * c.u, ofA * a.v + ofB * b.v + ofC * c.v);
        for (std::size_t part = 0; part < 4; ++part) shade[part] *= a.color[part];
        paint(column, row, shade);
    }
}

Image imageOf(const void* pixels, int width, int height) {
    const std::size_t count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    return {std::memcpy(new Color[count], pixels, 4 * count), width, height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
}

} // namespace stand_in

using stand_in::window;

void InitWindow(int, int, const char*) {
    window() = {.open = true, .next = {}, .corners = {}};
}
void CloseWindow() {
    window().open = false;
}
bool IsWindowReady() {
    return window().open;
}
void SetTraceLogLevel(int) {}
void ClearBackground(Color color) {
    std::ranges::fill(stand_in::target().pixels, color);
}

void BeginMode2D(Camera2D camera) {
    Matrix& view = window().view;
    view.m0 = view.m5 = camera.zoom;
    view.m12 = camera.offset.x - camera.target.x * camera.zoom,
    view.m13 = camera.offset.y - camera.target.y * camera.zoom;
}
void EndMode2D() {
    window().view = stand_in::identity;
}
void EndBlendMode() {
    window().blend = stand_in::alphaBlend;
}

void DrawLineV(Vector2 from, Vector2 to, Color color) {
    const double steps = std::max(std::fabs(to.x - from.x), std::fabs(to.y - from.y));
    for (int step = 0; step < steps; ++step) {
        const stand_in::Corner at =
            stand_in::placed({std::lerp(from.x, to.x, step / steps), std::lerp(from.y, to.y, step / steps)});
        stand_in::paint(static_cast<int>(at.x), static_cast<int>(at.y),
                        {color.r / 255., color.g / 255., color.b / 255., color.a / 255.});
    }
}

RenderTexture LoadRenderTexture(int width, int height) {
    std::vector<Color> pixels(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    return {1, LoadTextureFromImage({pixels.data(), width, height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8}), {}};
}
void BeginTextureMode(RenderTexture target) {
    window().target = target.texture.id;
}
void EndTextureMode() {
    window().target = 0;
}

Shader LoadShaderFromMemory(const char*, const char*) {
    return {1, nullptr};
}
void UnloadShader(Shader) {}
void BeginShaderMode(Shader) {
    window().shaded = true;
}
void EndShaderMode() {
    window().shaded = false;
}

Image LoadImageFromMemory(const char* type, const unsigned char* bytes, int size) {
    constexpr int header = 14;
    if (std::string_view{type} != ".qoi" || size < header || size < header + 5 * bytes[7] * bytes[11]) return {};
    std::vector<Color> pixels(std::size_t{bytes[7]} * bytes[11]);
    for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel)
        std::memcpy(&pixels[pixel], bytes + header + 5 * pixel + 1, 4);
    return stand_in::imageOf(pixels.data(), bytes[7], bytes[11]);
}
const char* GetFileExtension(const char* path) {
    return std::strrchr(path, '.');
}

Image LoadImageFromTexture(Texture texture) {
    return stand_in::imageOf(window().sheets.at(texture.id).pixels.data(), texture.width, texture.height);
}
Image ImageCopy(Image image) {
    return stand_in::imageOf(image.data, image.width, image.height);
}
void ImageFormat(Image*, int) {}

void ImageFlipVertical(Image* image) {
    const auto row = [&](std::ptrdiff_t y) { return static_cast<Color*>(image->data) + y * image->width; };
    for (int y = 0; y < image->height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(image->height - 1 - y));
}
void UnloadImage(Image image) {
    delete[] static_cast<Color*>(image.data);
}

Texture LoadTextureFromImage(Image image) {
    const auto* first = static_cast<const Color*>(image.data);
    const unsigned id = window().sheets.rbegin()->first + 1;
    window().sheets[id] = {image.width, image.height, {first, first + std::ptrdiff_t{image.width} * image.height}};
    return {id, image.width, image.height, 1, image.format};
}
void UnloadTexture(Texture texture) {
    window().sheets.erase(texture.id);
}
void SetTextureFilter(Texture texture, int filter) {
    window().sheets.at(texture.id).smooth = filter == TEXTURE_FILTER_BILINEAR;
}
void SetTextureWrap(Texture texture, int wrap) {
    window().sheets.at(texture.id).clamps = wrap == TEXTURE_WRAP_CLAMP;
}

void rlPushMatrix() {
    window().transforms.push_back(rlGetMatrixTransform());
}
void rlPopMatrix() {
    window().transforms.pop_back();
}
void rlLoadIdentity() {
    window().transforms.back() = stand_in::identity;
}
void rlTranslatef(float x, float y, float) {
    window().transforms.back().m12 += x, window().transforms.back().m13 += y;
}

Matrix rlGetMatrixProjection() {
    Matrix projection = stand_in::identity;
    projection.m0 = 2 / static_cast<float>(stand_in::target().width);
    projection.m5 = -2 / static_cast<float>(stand_in::target().height);
    return projection;
}
Matrix rlGetMatrixModelview() {
    return window().view;
}
Matrix rlGetMatrixTransform() {
    return window().transforms.back();
}
void rlSetMatrixModelview(Matrix view) {
    window().view = view;
}

void rlSetBlendFactorsSeparate(int source, int target, int sourceAlpha, int targetAlpha, int, int) {
    window().custom = {source, target, sourceAlpha, targetAlpha};
}
void rlSetBlendMode(int) {
    window().blend = window().custom;
}
unsigned rlGetTextureIdDefault() {
    return 1;
}
void rlSetTexture(unsigned id) {
    window().texture = std::max(id, 1U);
}

void rlBegin(int) {
    window().corners.clear();
}
void rlColor4ub(unsigned char r, unsigned char g, unsigned char b, unsigned char a) {
    window().next.color = {r / 255., g / 255., b / 255., a / 255.};
}
void rlTexCoord2f(float u, float v) {
    window().next.u = u, window().next.v = v;
}

void rlVertex2f(float x, float y) {
    window().next.x = x, window().next.y = y;
    window().corners.push_back(stand_in::placed(window().next));
}

void rlEnd() {
    const std::vector<stand_in::Corner>& corners = window().corners;
    for (std::size_t first = 0; first + 3 <= corners.size(); first += 3)
        stand_in::fill(corners[first], corners[first + 1], corners[first + 2]);
}
void rlDrawRenderBatchActive() {}
