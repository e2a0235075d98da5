# shellcheck shell=bash
# Timing two commands in turn, as a line of a Markdown table.
# A script's argument keeps only the lines that match it, and RUNS is the number of timed rounds.
set -euo pipefail
shopt -s inherit_errexit

tools=$PWD
only=${1:-}
runs=${RUNS:-7}
PATH=$tools:$PATH
export LC_ALL=C

for needed in hyperfine /usr/bin/time; do
    command -v "$needed" >/dev/null || {
        echo "bench: $needed is missing (on Debian, the packages hyperfine and time)" >&2
        exit 1
    }
done
mkdir -p bench-data/used
cd bench-data
trap 'rm -rf ours.out theirs.out ours theirs used' EXIT

workload() {
    [[ $1.csv -nt $tools/bench/generate ]] || "$tools/bench/generate" "$1" "$2" >"$1.csv"
}

# A side, ours or theirs, prints to SIDE.out or writes into the folder SIDE.
# Its old files are kept to the end, since ext4 is slow to make files where many were just deleted.
clear_side() {
    rm -f "$1.out"
    rmdir "$1" 2>/dev/null || [[ ! -d $1 ]] || mv "$1" "$(mktemp -d used/XXXXXX)"
    mkdir "$1"
    sync -f .
}

# time_once SIDE COMMAND: prints its seconds.
time_once() {
    clear_side "$1"
    hyperfine --runs 1 --export-csv time.csv --command-name run "$2 >$1.out" >/dev/null 2>&1
    awk -F, 'NR == 2 { print $2 }' time.csv
}

peak_mib() {
    clear_side "$1"
    /usr/bin/time -f %M -o peak.txt sh -c "$2 >$1.out"
    awk '{ printf "%.0f", $1 / 1024 }' peak.txt
}

median() {
    sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

in_words() {
    awk '{ printf "%.2f× %s", ($1 < 1 ? 1 / $1 : $1), ($1 < 1 ? "slower" : "faster") }'
}

same_bytes() {
    [[ -s ours.out ]] && cmp -s ours.out theirs.out
}

is_wanted() {
    [[ $1 =~ $only ]]
}

# compare TITLE AGAINST CHECK OURS THEIRS
# The two take turns, so that a noisy minute slows both, and each round gives one ratio.
compare() {
    local title=$1 against=$2 check=$3 ours=$4 theirs=$5 our_peak their_peak round
    is_wanted "$title $against" || return 0
    our_peak=$(peak_mib ours "$ours")
    their_peak=$(peak_mib theirs "$theirs")
    "$check" || {
        echo "bench: the answers differ: $title, against $against" >&2
        exit 1
    }
    for ((round = 0; round < runs; round++)); do
        echo "$(time_once ours "$ours") $(time_once theirs "$theirs")"
    done >rounds.txt
    printf '| %s | %s | %.3f | %.3f | %s | %s | %s |\n' "$title" "$against" \
        "$(awk '{ print $1 }' rounds.txt | median)" "$(awk '{ print $2 }' rounds.txt | median)" \
        "$(awk '{ print $2 / $1 }' rounds.txt | median | in_words)" "$our_peak" "$their_peak"
}

echo '| Work | Against | Ours, s | Theirs, s | Ours is | Ours, MiB | Theirs, MiB |'
echo '| --- | --- | ---: | ---: | ---: | ---: | ---: |'
