// An SFML window that shows Dear ImGui.
#pragma once

#include "editor/ui/input.hpp"

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Graphics/Vertex.hpp>
#include <imgui.h>

#include <memory>
#include <string>
#include <vector>

namespace kineo::editor {

/// How a draw list names a texture, which must live until the frame ends.
ImTextureID textureId(const sf::Texture& texture);

/// Makes what is added to a draw list from now on brighten the picture under it, or cover it as usual.
void setAdditive(ImDrawList& list, bool additive);

class Window {
public:
    Window();

    /// Takes input and starts a frame. Returns the seconds since the last one.
    float beginFrame();

    /// Draws the frame, and saves a picture of it if `screenshot` names a file. False if that failed.
    bool endFrame(const char* screenshot = nullptr);

    const Input& input() const { return input_; }

    /// In UTF-8.
    void setTitle(const std::string& title);

private:
    void draw(const ImDrawList& list);

    sf::RenderWindow window_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_{ImGui::CreateContext(), ImGui::DestroyContext};
    Input input_;
    sf::Texture fontTexture_;
    sf::Clock clock_, sinceDrawn_;
    std::vector<sf::Vertex> triangles_;
    std::string title_, clipboard_;
};

} // namespace kineo::editor
