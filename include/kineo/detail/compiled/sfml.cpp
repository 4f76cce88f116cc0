#include <kineo/render/detail/draw_calls.hpp>
#include <kineo/sfml/detail/back_end.hpp>
#include <kineo/sfml/detail/texture_calls.hpp>

template class kineo::BasicDrawList<kineo::detail::SfmlFormat>;
