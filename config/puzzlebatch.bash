# shellcheck shell=bash
# bash completion for puzzlebatch. It asks the program for its words, so it cannot fall behind.
# zsh and fish run it as a script, on the words up to the cursor, and it prints what it offers.

# Prints what `list` has after "LABEL:" for one puzzle.
_puzzlebatch_listed() {
    "$1" list 2>/dev/null | sed -n "/^$2:/,/^\$/s/^  $3: //p" | tr -d '[]'
}

# COMMAND PREVIOUS CURRENT: an operand of solve or test is taken for a file, while any could be meant.
_puzzlebatch_may_be_parameter() {
    [[ $1 != list && $2 != -* && $3 ]] && ! compgen -f -- "$3" >/dev/null
}

_puzzlebatch() {
    local program=${COMP_WORDS[0]} current=${COMP_WORDS[COMP_CWORD]}
    local previous=${COMP_WORDS[COMP_CWORD - 1]} prefix='' suffix='' words i
    COMPREPLY=()

    # bash splits --flag=value into three words.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
        [[ $previous == --* ]] || return 0
    fi

    local commands puzzles command='' puzzle=''
    commands=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
    puzzles=$("$program" list 2>/dev/null | sed -n 's/^\([a-z][^:]*\):.*/\1/p')
    for ((i = 1; i < COMP_CWORD; i++)); do
        # What follows is the solution's own command.
        [[ ${COMP_WORDS[i]} != -- ]] || return 0
        if [[ ! $command ]] && grep -qxF -- "${COMP_WORDS[i]}" <<<"$commands"; then
            command=${COMP_WORDS[i]}
        elif [[ ! $puzzle ]] && grep -qxF -- "${COMP_WORDS[i]}" <<<"$puzzles"; then
            puzzle=${COMP_WORDS[i]}
        fi
    done

    # Help shows a flag's choices after it, as in --on-error keep|stop.
    local help choices=''
    help=$("$program" --help 2>/dev/null && "$program" ${command:+"$command"} --help 2>/dev/null)
    [[ $previous != --* || ! $help =~ " $previous "([a-z.][a-z.,-]*(\|[a-z.,-]+)+) ]] || choices=${BASH_REMATCH[1]}

    case $previous,$current,$command in
    --answers,*)
        [[ $current != *,* ]] || prefix=${current%,*},
        words=$(_puzzlebatch_listed "$program" "${puzzle:-[a-z].*}" answers)
        ;;
    --columns,* | --defaults,* | --grid,*)
        words=$(_puzzlebatch_listed "$program" "${puzzle:-[a-z].*}" parameters) suffix='='
        ;;
    -o,* | --output,* | --report,* | --save,* | --scores,* | --failure-note,* | --questions,*) return 0 ;;
    --header,*) words='true false' ;;
    *,-*,*) words=$(grep '^  ' <<<"$help" | grep -o -- '--[a-z][a-z-]*' | sort -u) ;;
    *,) words=$commands ;;
    *,solve | *,test | *,explain | *,list)
        if [[ ! $puzzle ]]; then
            words=$puzzles
        elif [[ $command == explain ]] || _puzzlebatch_may_be_parameter "$command" "$previous" "$current"; then
            words=$(_puzzlebatch_listed "$program" "$puzzle" parameters) suffix='='
        fi
        ;;
    esac

    [[ ! $choices ]] || words=${choices//|/ } suffix=''

    mapfile -t COMPREPLY < <(compgen -P "$prefix" -S "$suffix" -W "${words:-}" -- "${current#"$prefix"}")
    [[ ! $suffix ]] || compopt -o nospace 2>/dev/null
    return 0
}

# WORD...: other shells keep --flag=value in one word.
_puzzlebatch_print() {
    local flag=''
    COMP_WORDS=("$@")
    if [[ ${COMP_WORDS[-1]} == --*=* ]]; then
        flag=${COMP_WORDS[-1]%%=*}=
        COMP_WORDS=("${@:1:$#-1}" "${flag%=}" "${COMP_WORDS[-1]#*=}")
    fi
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _puzzlebatch
    [[ ${#COMPREPLY[@]} == 0 ]] || printf '%s\n' "${COMPREPLY[@]/#/$flag}"
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
    _puzzlebatch_print "$@"
else
    # Where nothing is offered, bash completes file names.
    complete -o default -F _puzzlebatch puzzlebatch
fi
