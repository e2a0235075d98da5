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

install_here() {
    expect 0 make -C "$BUILD" install prefix="$PWD/opt"
}

test_the_installed_paths_and_links_are_true() {
    install_here
    expect 1 grep -rE '/usr/local/(share|lib|bin)|PREFIX' opt/share opt/lib
    local path
    grep -rohIE "$PWD/opt/[A-Za-z0-9_./-]*[a-z/]" opt/share opt/lib | sort -u >paths
    grep -ohP '\]\(\K[^)#]+' opt/share/doc/puzzlebatch/*.md >>paths
    (($(wc -l <paths) > 15))
    while read -r path; do
        (cd opt/share/doc/puzzlebatch && [[ -e $path ]]) || fail "no $path"
    done <paths
}

# Runs the lines of a crontab as cron does, on an input that has lain still for long enough.
run_as_cron() {
    local settings
    mapfile -t settings < <(grep '^[A-Z]*=' "$1")
    [[ ${settings[0]} == MAILTO=* ]]
    sed -n 's|^\*/5 \* \* \* \* ||p' "$1" | sed "s|/srv/puzzlebatch|$PWD/puzzles|; s|--settle 60|--settle 0|" >line
    expect 0 env -i HOME="$PWD" "${settings[@]}" /bin/sh line
    is err
}

test_the_crontab_and_the_manual_s_find_the_program() {
    install_here
    mkdir -p puzzles/inbox
    cp opt/share/puzzlebatch/config/job.yaml puzzles
    local crontab
    for crontab in puzzlebatch/config/crontab man/man1/puzzlebatch.1; do
        rm -rf puzzles/results
        printf '%s\n' n,k,max_pts 6,1,10 >puzzles/inbox/a.csv
        run_as_cron opt/share/$crontab
        is puzzles/results/a.csv n,k,max_pts,probability,error 6,1,10,0.6,
    done
}

test_the_package_has_the_program_s_version() {
    has "$SOURCE/debian/changelog" "puzzlebatch ($(puzzlebatch --version | cut -d' ' -f2))"
}

run_tests
