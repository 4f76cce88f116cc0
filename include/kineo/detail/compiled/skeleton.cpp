#include <kineo/skeleton.hpp>

namespace kineo {
template class BasicSkeletonSystem<Registry>;
template SkeletonSystem& addSkeletons(Systems&);
} // namespace kineo
