# Sourced by the scripts that build something.

# need_packages PACKAGE...: installs those that are missing on Debian or Ubuntu. Elsewhere it only names them.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return 0
    fi
    local package missing=() elevate=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || elevate=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${elevate[@]}" apt-get update -qq >&2 || true
    if ! "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        "${missing[@]}" >/dev/null; then
        echo "Could not install them. Install these packages and try again: ${missing[*]}" >&2
        return 1
    fi
}

# The number of compilers to run at once.
job_count() {
    getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2
}
