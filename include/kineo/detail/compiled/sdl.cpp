#include <kineo/render/detail/draw_calls.hpp>
#include <kineo/sdl/detail/back_end.hpp>

template class kineo::BasicDrawList<kineo::sdl::detail::SdlFormat>;
