#include "editor/ui/window.hpp"

#include "editor/documents/image.hpp"
#include "editor/ui/geometry.hpp"
#include "editor/ui/theme.hpp"

#include <SFML/Window/Clipboard.hpp>

#include <cstdint>
#include <cstdio>
#include <cstring>

namespace kineo::editor {
namespace {

sf::String fromUtf8(std::string_view text) {
    return sf::String::fromUtf8(text.begin(), text.end());
}

sf::Color sfmlColor(ImU32 packed) {
    const auto part = [&](int shift) { return static_cast<std::uint8_t>(packed >> shift); };
    return {part(IM_COL32_R_SHIFT), part(IM_COL32_G_SHIFT), part(IM_COL32_B_SHIFT), part(IM_COL32_A_SHIFT)};
}

const sf::Texture* textureOf(ImTextureID id) {
    const sf::Texture* texture = nullptr;
    std::memcpy(static_cast<void*>(&texture), &id, sizeof(void*));
    return texture;
}

/// It is never called. A command that names it says by its data, null or not, whether blending is now additive.
void blendingMark(const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {}

bool savePicture(const sf::RenderWindow& window, const char* file) {
    sf::Texture picture;
#if SFML_VERSION_MAJOR >= 3
    if (!picture.resize(window.getSize())) return false;
#else
    if (!picture.create(window.getSize().x, window.getSize().y)) return false;
#endif
    picture.update(window);
    return picture.copyToImage().saveToFile(file);
}

void shareClipboard(std::string& store) {
    ImGuiIO& io = ImGui::GetIO();
    io.ClipboardUserData = &store;
    io.SetClipboardTextFn = [](void*, const char* text) { sf::Clipboard::setString(fromUtf8(text)); };
    io.GetClipboardTextFn = [](void* text) {
        const auto bytes = sf::Clipboard::getString().toUtf8();
        return static_cast<std::string*>(text)->assign(bytes.begin(), bytes.end()).c_str();
    };
}

} // namespace

// An id is a pointer in some versions of Dear ImGui, and an integer in others.
ImTextureID textureId(const sf::Texture& texture) {
    const sf::Texture* address = &texture;
    ImTextureID id{};
    std::memcpy(&id, static_cast<const void*>(&address), sizeof(void*));
    return id;
}

void setAdditive(ImDrawList& list, bool additive) {
    list.AddCallback(blendingMark, additive ? &list : nullptr);
}

Window::Window() {
    sf::VideoMode mode = sf::VideoMode::getDesktopMode();
#if SFML_VERSION_MAJOR >= 3
    unsigned &across = mode.size.x, &down = mode.size.y;
#else
    unsigned &across = mode.width, &down = mode.height;
#endif
    const unsigned scale = down >= 1800 ? 2 : 1;
    across = std::min<unsigned>(1280 * scale, across);
    down = std::min<unsigned>(800 * scale, down);
    window_.create(mode, "Kineo editor");
    window_.setFramerateLimit(60);

    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    shareClipboard(clipboard_);
    applyTheme(static_cast<float>(scale));

    unsigned char* pixels = nullptr;
    int width = 0, height = 0;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    if (!fontTexture_.loadFromImage(imageOf(width, height, pixels)))
        std::fputs("kineo-editor: can't load the font\n", stderr);
    fontTexture_.setSmooth(true);
    io.Fonts->SetTexID(textureId(fontTexture_));
}

float Window::beginFrame() {
    input_.feed(window_);
    const float seconds = clock_.restart().asSeconds();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(window_.getSize().x), static_cast<float>(window_.getSize().y)};
    // Capped, so that a slow frame neither splits a double click nor repeats a key.
    io.DeltaTime = std::clamp(seconds, 0.001f, 1.f / 30);
    ImGui::NewFrame();
    return seconds;
}

bool Window::endFrame(const char* screenshot) {
    ImGui::Render();
    // Input that is waiting comes before drawing, though not for so long that the window seems stuck.
    if (input_.behind() && screenshot == nullptr && sinceDrawn_.getElapsedTime() < sf::milliseconds(100)) return true;
    window_.clear(sfmlColor(colors::backdrop));
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int index = 0; index < data.CmdListsCount; ++index) draw(*data.CmdLists[index]);
    const bool saved = screenshot == nullptr || savePicture(window_, screenshot);
    window_.display();
    sinceDrawn_.restart();
    return saved;
}

void Window::setTitle(const std::string& title) {
    if (title != title_) window_.setTitle(fromUtf8(title_ = title));
}

void Window::draw(const ImDrawList& list) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    sf::RenderStates states;
    for (const ImDrawCmd& command : list.CmdBuffer) {
        if (command.UserCallback == blendingMark) {
            states.blendMode = command.UserCallbackData ? sf::BlendAdd : sf::BlendAlpha;
            continue;
        }
        const Area clip{rounded({command.ClipRect.x, command.ClipRect.y}),
                        rounded({command.ClipRect.z, command.ClipRect.w})};
        const ImVec2 size = clip.size();
        const sf::Texture* texture = textureOf(command.GetTexID());
        if (size.x <= 0 || size.y <= 0 || !texture) continue;

        // A view that maps an area onto itself clips to it, with no call to OpenGL.
        sf::View view{{clip.centre().x, clip.centre().y}, {size.x, size.y}};
        view.setViewport({{clip.min.x / screen.x, clip.min.y / screen.y}, {size.x / screen.x, size.y / screen.y}});
        window_.setView(view);

        const sf::Vector2f texels{texture->getSize()};
        const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
        const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
        triangles_.resize(command.ElemCount);
        for (sf::Vertex& corner : triangles_) {
            const ImDrawVert& vertex = vertices[*indices++];
            corner = {
                {vertex.pos.x, vertex.pos.y}, sfmlColor(vertex.col), {vertex.uv.x * texels.x, vertex.uv.y * texels.y}};
        }
        states.texture = texture;
        window_.draw(triangles_.data(), triangles_.size(), sf::PrimitiveType::Triangles, states);
    }
}

} // namespace kineo::editor
