#include <kineo/kineo.hpp>
#include <kineo/sdl.hpp>

template void kineo::sdl::Renderer::drawLayers<kineo::Registry>(Registry&, SDL_Renderer*);
