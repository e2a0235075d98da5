# shellcheck shell=bash
# What .ci/run and .ci/slow share. It makes the repository the working folder.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
root=$PWD
jobs=$(nproc)
passed=0 failed=0
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT

# A sanitizer's report ends the program with a status that no test expects.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS='exitcode=99 halt_on_error=1'

# step TITLE COMMAND...: shows the output only of a step that fails.
step() {
    local start=$SECONDS
    if "${@:2}" >"$scratch/log" 2>&1; then
        echo "ok: $1 ($((SECONDS - start)) s)"
        passed=$((passed + 1))
    else
        cat "$scratch/log"
        echo "FAILED: $1"
        failed=$((failed + 1))
    fi
}

install_tools() {
    local missing=() tool as_root=()
    for tool in clang clang-format clang-tidy mandoc shellcheck; do
        command -v $tool || missing+=("$tool")
    done
    dpkg -s libclang-rt-dev || missing+=(libclang-rt-dev)
    command -v systemd-analyze || missing+=(systemd)
    /usr/bin/python3 -m flake8 --version || missing+=(python3-flake8)
    [[ ${#missing[@]} -gt 0 ]] || return 0
    [[ $EUID == 0 ]] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq \
            --no-install-recommends "${missing[@]}"
}

# build NAME TARGET CONFIGURE-ARGUMENT...
build() {
    mkdir "$scratch/$1" && (
        cd "$scratch/$1" && "$root/configure" --quiet --enable-werror "${@:3}" &&
            VERBOSE=1 make -s -j "$jobs" "$2"
    )
}

conclude() {
    echo "$passed passed, $failed failed"
    [[ $failed == 0 ]]
}
