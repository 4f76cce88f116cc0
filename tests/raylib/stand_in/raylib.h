// A stand-in for the few calls of raylib that Kineo, its example and its tests make. `stand_in.cpp` draws them in
// memory.
#pragma once

struct Vector2 {
    float x, y;
};

struct Vector4 {
    float x, y, z, w;
};

struct Matrix {
    float m0, m4, m8, m12, m1, m5, m9, m13, m2, m6, m10, m14, m3, m7, m11, m15;
};

struct Color {
    unsigned char r, g, b, a;
};

struct Image {
    void* data;
    int width, height, mipmaps, format;
};

struct Texture {
    unsigned id;
    int width, height, mipmaps, format;
};

struct RenderTexture {
    unsigned id;
    Texture texture, depth;
};

struct Shader {
    unsigned id;
    int* locs;
};

struct Camera2D {
    Vector2 offset, target;
    float rotation, zoom;
};

// raylib has these names too, so code that means Kineo's must say so.
struct Transform {};
struct Camera {};
struct Material {};
struct Mesh {};
enum BlendMode { BLEND_ALPHA };

enum { PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 = 7, LOG_ERROR = 5, FLAG_WINDOW_RESIZABLE = 4, KEY_B = 66 };
enum { TEXTURE_FILTER_POINT = 0, TEXTURE_FILTER_BILINEAR = 1, TEXTURE_WRAP_CLAMP = 1 };

void InitWindow(int width, int height, const char* title);
void CloseWindow();
bool IsWindowReady();
void SetTraceLogLevel(int level);
void ClearBackground(Color color);
void BeginMode2D(Camera2D camera);
void EndMode2D();
void EndBlendMode();
void DrawLineV(Vector2 from, Vector2 to, Color color);

RenderTexture LoadRenderTexture(int width, int height);
void BeginTextureMode(RenderTexture target);
void EndTextureMode();

/// Every shader of the stand-in swaps red and blue.
Shader LoadShaderFromMemory(const char* vertex, const char* fragment);
void UnloadShader(Shader shader);
void BeginShaderMode(Shader shader);
void EndShaderMode();

/// The stand-in reads only QOI files in which each pixel is written out in full.
Image LoadImageFromMemory(const char* type, const unsigned char* bytes, int size);
const char* GetFileExtension(const char* path);
Image LoadImageFromTexture(Texture texture);
Image ImageCopy(Image image);
void ImageFormat(Image* image, int format);
void ImageFlipVertical(Image* image);
void UnloadImage(Image image);

Texture LoadTextureFromImage(Image image);
void UnloadTexture(Texture texture);
void SetTextureFilter(Texture texture, int filter);
void SetTextureWrap(Texture texture, int wrap);

// Only the example makes these calls, and it is only compiled.
void SetConfigFlags(unsigned flags);
void SetTargetFPS(int rate);
bool WindowShouldClose();
float GetFrameTime();
bool IsKeyDown(int key);
void BeginDrawing();
void EndDrawing();
void DrawText(const char* text, int x, int y, int size, Color color);
Color ColorFromNormalized(Vector4 parts);
Image LoadImageFromScreen();
bool ExportImage(Image image, const char* path);
