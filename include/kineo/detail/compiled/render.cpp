#include <kineo/render/detail/draw_calls.hpp>
#include <kineo/render/detail/scene_calls.hpp>

template class kineo::BasicDrawList<kineo::detail::PortableFormat>;
