#include <kineo/io/detail/files.hpp>
#include <kineo/kineo.hpp>
#include <kineo/render.hpp>

#include <kineo/detail/compiled/begin_definitions.hpp>

#include <kineo/sfml.hpp>

template void kineo::sfml::Renderer::drawLayers<kineo::Registry>(Registry&, sf::RenderTarget&, const sf::RenderStates&);
