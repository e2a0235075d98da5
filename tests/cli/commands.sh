#!/usr/bin/env bash
# The command line itself: help, mistakes and completion.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

test_help_is_short_and_has_an_example() {
    local command
    for command in '' run watch status solve test explain list; do
        expect 0 puzzlebatch ${command:+"$command"} --help
        [[ $(wc -l <out) -le 35 && $(wc -L <out) -le 80 ]]
        has out "Example: puzzlebatch $command"
        [[ -f $(echo "$SOURCE/man/$(grep -o 'man puzzlebatch[a-z-]*' out | tail -1 | cut -c5-)".?) ]]
    done
    expect 0 puzzlebatch --version
    grep -E '^puzzlebatch [0-9.]+$' out
}

test_help_explains_the_common_flags_and_then_names_the_others() {
    expect 0 puzzlebatch solve --help
    sed '/^Other flags, which man puzzlebatch-job/,$d' out >common
    has common --answers
    lacks common --roster
    has out '--roster FILE'
}

test_list_shows_parameters_and_answers() {
    expect 0 puzzlebatch list
    has out 'answers: survivor removed removed_at'
    expect 0 puzzlebatch list josephus
    has out 'required for removed_at'
    has out '0 to 1; default 1'
}

test_a_slip_suggests_the_nearest_name() {
    refuses 'did you mean solve?' slove
    refuses 'did you mean --update?' run --udpate job.yaml
    refuses 'did you mean --threads?' run --thread=2 job.yaml
    refuses 'did you mean --max-steps?' solve --max_steps 5
    refuses 'did you mean benevolent-josephus?' list benevolent
    refuses 'did you mean finalists?' solve benevolent-josephus --answers finalist
}

test_a_name_that_is_near_to_none_gets_the_choices() {
    refuses 'the choices are new21, josephus, ' solve pig
    refuses 'the choices are run, watch, ' frobnicate
    refuses 'the choices are payment, rounds, finalists' solve benevolent-josephus --answers x
}

test_an_invalid_command_line_says_why() {
    refuses 'no command'
    refuses 'usage: puzzlebatch run' run
    refuses 'set it in the job file' run --digits 3 job.yaml
    refuses 'unknown flag -x' list -x
    refuses '--threads takes N' list -j
    refuses '--quiet takes no value' list --quiet=1
    refuses '1 to 1024' list -j0
    refuses 'not a size' list --memo-limit lots
    refuses 'I/N' run --shard 2/2 job.yaml
    refuses seconds run --settle -1 job.yaml
    refuses 'above 0' watch --poll 0 job.yaml
    refuses 'NAME=VALUE' solve new21 --columns n
    refuses 'name the puzzle, and then the file' solve in.csv
    refuses 'only run, watch and status take a job' test job.yaml -- true
}

test_flags_may_stand_anywhere() {
    query ./-in.csv 5
    expect 0 puzzlebatch -vj1 solve --no-memo benevolent-josephus -- -in.csv
    pays out 5 8
    has err '1 row'
}

# completes 'WORD...' 'COMPLETION...'
completes() {
    read -ra COMP_WORDS <<<"puzzlebatch $1"
    [[ $1 != *' ' ]] || COMP_WORDS+=('')
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _puzzlebatch || fail "completion failed"
    [[ ${COMPREPLY[*]} == "$2" ]] || fail "'$1' gave '${COMPREPLY[*]}'"
}

test_completion_knows_commands_flags_puzzles_and_answers() {
    # shellcheck source=config/puzzlebatch.bash
    source "$SOURCE/config/puzzlebatch.bash"
    completes s 'status solve'
    completes 'run --s' '--settle --shard'
    completes 'solve new21 --th' --threads
    completes 'solve ' 'new21 josephus benevolent-josephus dice cards mixed'
    completes 'solve josephus --answers rem' 'removed removed_at'
    completes 'solve new21 --answers = bust,f' bust,fraction
    completes 'explain new21 m' max_pts=
    completes 'solve new21 ' ''
    completes 'test josephus sp' spared=
    completes 'test josephus -- ./solution --th' ''
    completes 'solve new21 --questions m' ''
    completes 'solve new21 m' max_pts=
    touch mine.csv
    completes 'solve new21 m' ''
    completes 'solve new21 --no' '--no-memo --no-state'
    completes 'solve new21 --on-error ' 'keep stop'
    completes 'solve new21 --output-dialect ex' 'excel excel-semicolon'
}

# Writes the completion for another shell, which finds that for bash among the sources.
locate_completion() {
    sed "s|/usr/local/share/bash-completion/completions/puzzlebatch|$SOURCE/config/puzzlebatch.bash|" \
        "$SOURCE/config/puzzlebatch.$1" >"$2"
    touch mine.csv
}

test_fish_completes_as_bash_does() {
    locate_completion fish puzzlebatch.fish
    local typed
    for typed in st 'solve new21 --on-error=s' 'explain new21 m' 'run mi'; do
        HOME=$PWD fish -c "source puzzlebatch.fish; complete -C 'puzzlebatch $typed'"
    done >out
    is out status --on-error=stop max_pts= mine.csv
}

# Each line is typed at a shell on a terminal, with a tab, and then written to a file.
test_zsh_completes_as_bash_does() {
    locate_completion zsh _puzzlebatch
    cat >.zshrc <<'END'
fpath=($PWD $fpath)
autoload -U compinit && compinit -u -D
note() { print -r -- "$BUFFER|" >>out; BUFFER=''; }
zle -N note && bindkey '^N' note
touch ready
END
    cat >typist <<'END'
zmodload zsh/zpty
zpty shell zsh -d -i
await() { repeat 2000; do zpty -rt shell _; eval "$1" && return; sleep 0.01; done; exit 1; }
await '[[ -e ready ]]'
for typed; do zpty -wn shell "puzzlebatch $typed"$'\t\C-n'; done
await '[[ $(wc -l <out) == 4 ]]'
END
    touch out
    ZDOTDIR=$PWD TERM=vt100 zsh -f typist st 'solve new21 --on-error=s' 'explain new21 m' 'run mi'
    sed -i 's/^puzzlebatch //' out
    is out 'status |' 'solve new21 --on-error=stop |' 'explain new21 max_pts=|' 'run mine.csv |'
}

run_tests
