#compdef puzzlebatch
# zsh completion for puzzlebatch. The words come from its completion for bash.
local -a offers
offers=(${(f)"$(bash /usr/local/share/bash-completion/completions/puzzlebatch "${(@Q)words[1,CURRENT]}")"})
if (( $#offers == 0 )); then
    compset -P '--*='
    _files
    return
fi
compadd -S '' -- ${(M)offers:#*=}
compadd -- ${offers:#*=}
return 0
