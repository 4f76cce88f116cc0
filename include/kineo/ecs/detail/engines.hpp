// The engines behind the public systems, by name only. Each is a template so that a compiler leaves it alone until a
// game uses it.
#pragma once

namespace kineo::detail {

template <class = void> class Animators;
template <class = void> class BasicPropertyList;
template <class = void> class Conductor;
template <class = void> class Flipbooks;
template <class = void> class Machines;
template <class = void> class Rigs;
template <class = void> class SceneKeeper;
template <class = void> class Strips;
template <class = void> class TimeKeeper;
template <class = void> class Timelines;

namespace tweening {
template <class = void> class Engine;
}

using PropertyList = BasicPropertyList<>;
using TweenEngine = tweening::Engine<>;

} // namespace kineo::detail
