#include <kineo/tween/detail/path_calls.hpp>
#include <kineo/tween/detail/tween_calls.hpp>

template class kineo::detail::tweening::Engine<>;
template class kineo::TweenCalls<kineo::detail::TweenEngine>;
