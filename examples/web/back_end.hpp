// A back end of the draw list for WebGL. It is no part of the library: copy it, and change what you like.
#pragma once

#include <kineo/render.hpp>

#include <GLES2/gl2.h>
#include <emscripten/html5.h>

#include <array>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <unordered_map>
#include <vector>

namespace example {

/// Draws on the page's canvas, and is a `TextureStore`. There is one for the life of the page.
class WebGlBackEnd {
public:
    /// The canvas shows `size` units, however many pixels it has.
    kineo::Result<void> open(kineo::Vec2 size) {
        EmscriptenWebGLContextAttributes attributes;
        emscripten_webgl_init_context_attributes(&attributes);
        attributes.alpha = attributes.antialias = attributes.depth = false;
        const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#canvas", &attributes);
        if (context == 0) return kineo::Error{"This browser has no WebGL."};
        emscripten_webgl_make_context_current(context);
        int width = 0, height = 0;
        emscripten_get_canvas_element_size("#canvas", &width, &height);
        size_ = size;
        pixelsPerUnit_ = {static_cast<float>(width) / size.x, static_cast<float>(height) / size.y};

        useProgram();
        glEnable(GL_BLEND);
        white_ = upload(1, 1, {255, 255, 255, 255}, false);
        return {};
    }

    /// Image files must have been packed with --use-preload-plugins.
    kineo::Result<void> load(const std::vector<kineo::TextureSource>& sources) {
        for (kineo::TextureSource source : sources) {
            if (source.pixels.empty()) {
                const std::unique_ptr<char, decltype(&std::free)> decoded{
                    emscripten_get_preloaded_image_data(source.path.c_str(), &source.width, &source.height), std::free};
                if (!decoded) return kineo::Error{source.path + ": there is no such image"};
                source.pixels.assign(decoded.get(), decoded.get() + 4 * source.width * source.height);
            }
            kineo::preparePixels(source.pixels, static_cast<std::size_t>(source.width), source);
            Texture& texture = textures_[source.name];
            glDeleteTextures(kineo::textureFormCount, texture.forms.data());
            texture.info = {{static_cast<float>(source.width), static_cast<float>(source.height)},
                            source.smooth.value_or(false)};
            for (std::size_t form = 0; form < kineo::textureFormCount; ++form) {
                std::vector<std::uint8_t> pixels = source.pixels;
                kineo::convertPixels(pixels, static_cast<kineo::TextureForm>(form));
                texture.forms[form] = upload(source.width, source.height, pixels, texture.info.smooth);
            }
        }
        return {};
    }

    /// Returns the number of draw calls.
    std::size_t draw(kineo::Registry& registry, float alpha) {
        kineo::DrawView view = viewOf(registry, size_, alpha);
        view.pixelsPerUnit = pixelsPerUnit_;
        list_.build(registry, view, [this](kineo::Name name) {
            const auto found = textures_.find(name);
            return found == textures_.end() ? std::nullopt : std::optional{found->second.info};
        });
        for (const kineo::DrawBatch& batch : list_.batches()) draw(batch);
        return list_.batches().size();
    }

    void draw(const kineo::DrawBatch& batch) const {
        using kineo::BlendMode;
        const auto form = static_cast<std::size_t>(batch.form);
        glBindTexture(GL_TEXTURE_2D, batch.texture.empty() ? white_ : textures_.at(batch.texture).forms[form]);
        glBlendFunc(batch.blend == BlendMode::Multiply ? GL_DST_COLOR : GL_SRC_ALPHA,
                    batch.blend == BlendMode::Add ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
        glBufferData(GL_ARRAY_BUFFER, std::ssize(as_bytes(batch.vertices)), batch.vertices.data(), GL_STREAM_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(as_bytes(batch.indices)), batch.indices.data(),
                     GL_STREAM_DRAW);
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.indices.size()), GL_UNSIGNED_INT, nullptr);
    }

private:
    struct Texture {
        kineo::TextureInfo info;
        std::array<GLuint, kineo::textureFormCount> forms{};
    };

    static constexpr const char* vertexShader = R"(
        uniform vec2 size;
        attribute vec2 position, uv;
        attribute vec4 color;
        varying vec2 place;
        varying vec4 tint;
        void main() {
            gl_Position = vec4(position / size * vec2(2, -2) + vec2(-1, 1), 0, 1);
            place = uv;
            tint = color;
        })";
    static constexpr const char* fragmentShader = R"(
        precision highp float;
        uniform sampler2D art;
        varying vec2 place;
        varying vec4 tint;
        void main() { gl_FragColor = texture2D(art, place) * tint; })";

    /// One program and one pair of buffers serve every batch.
    void useProgram() const {
        const GLuint program = glCreateProgram();
        const auto attach = [&](GLenum kind, const char* source) {
            const GLuint shader = glCreateShader(kind);
            glShaderSource(shader, 1, &source, nullptr);
            glCompileShader(shader);
            glAttachShader(program, shader);
        };
        attach(GL_VERTEX_SHADER, vertexShader);
        attach(GL_FRAGMENT_SHADER, fragmentShader);
        glLinkProgram(program);
        glUseProgram(program);
        glUniform2f(glGetUniformLocation(program, "size"), size_.x, size_.y);

        std::array<GLuint, 2> buffers{};
        glGenBuffers(2, buffers.data());
        glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
        const auto describe = [&](const char* name, GLint count, GLenum type, std::size_t offset) {
            const auto attribute = static_cast<GLuint>(glGetAttribLocation(program, name));
            glEnableVertexAttribArray(attribute);
            glVertexAttribPointer(attribute, count, type, type == GL_UNSIGNED_BYTE, sizeof(kineo::DrawVertex),
                                  reinterpret_cast<const void*>(offset));
        };
        describe("position", 2, GL_FLOAT, offsetof(kineo::DrawVertex, position));
        describe("color", 4, GL_UNSIGNED_BYTE, offsetof(kineo::DrawVertex, color));
        describe("uv", 2, GL_FLOAT, offsetof(kineo::DrawVertex, uv));
    }

    static GLuint upload(int width, int height, const std::vector<std::uint8_t>& rgba, bool smooth) {
        GLuint texture = 0;
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        return texture;
    }

    kineo::Vec2 size_, pixelsPerUnit_;
    std::unordered_map<kineo::Name, Texture> textures_;
    GLuint white_ = 0;
    kineo::DrawList list_;
};

} // namespace example
