#include "editor/documents/file_lock.hpp"

#ifdef _WIN32
#include <share.h>
#else
#include <sys/file.h>
#endif

namespace kineo::editor {

FileLock lockFile(const Path& path) {
    const auto closeFile = [](std::FILE* file) { std::fclose(file); };
#ifdef _WIN32
    return {_wfsopen(path.c_str(), L"a", _SH_DENYRW), closeFile};
#else
    FileLock lock{std::fopen(path.c_str(), "a"), closeFile};
    if (lock && flock(fileno(lock.get()), LOCK_EX | LOCK_NB) != 0) lock.reset();
    return lock;
#endif
}

} // namespace kineo::editor
