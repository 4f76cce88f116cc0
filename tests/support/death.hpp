#pragma once

#include <string>

#ifndef _WIN32
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace kineo::test {

/// Whether `run`, in a process of its own, aborts after printing `message`. On Windows it is not run, and passes.
inline bool stopsWith([[maybe_unused]] const std::string& message, [[maybe_unused]] void (*run)()) {
#ifdef _WIN32
    return true;
#else
    int ends[2] = {};
    if (pipe(ends) != 0) return false;
    const pid_t child = fork();
    if (child == 0) {
        std::signal(SIGABRT, [](int) { _exit(3); });
        dup2(ends[1], STDERR_FILENO);
        run();
        _exit(0);
    }
    close(ends[1]);
    std::string printed;
    for (char letter = 0; read(ends[0], &letter, 1) == 1;) printed += letter;
    close(ends[0]);
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) && WEXITSTATUS(status) == 3 && printed.find(message) != std::string::npos;
#endif
}

} // namespace kineo::test
