# fish completion for puzzlebatch. The words come from its completion for bash.
function __puzzlebatch_offer
    set -l current (commandline -ct)
    bash /usr/local/share/bash-completion/completions/puzzlebatch (commandline -opc) "$current"
end

# Where nothing is offered, fish completes file names.
complete -c puzzlebatch -f -n '__puzzlebatch_offer | string length -q' -a '(__puzzlebatch_offer)'
