#!/usr/bin/env bash
# Installing and uninstalling, below a folder of the test's own.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

test_uninstall_removes_only_what_was_installed() {
    local samples=usr/share/puzzlebatch/samples
    expect 0 make -C "$BUILD" install DESTDIR="$PWD/root" prefix=/usr
    mkdir root/$samples/{results,inbox}
    echo mine >root/$samples/results/josephus.csv
    expect 0 make -C "$BUILD" uninstall DESTDIR="$PWD/root" prefix=/usr
    find root -type f -printf '%P\n' >left
    is left $samples/results/josephus.csv
    [[ $(echo root/$samples/*) == "root/$samples/inbox root/$samples/results" ]]
}

run_tests
