#include <kineo/skeleton/detail/rig_check.hpp>
#include <kineo/skeleton/detail/skeleton_calls.hpp>

template class kineo::SkeletonCalls<kineo::detail::Rigs<>>;
