# _hubsim_words holds the words that may follow a command and an option. Where it has none, bash offers files.
# shellcheck shell=bash disable=SC2154
_hubsim() {
    local command=${COMP_WORDS[1]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words

    # Bash makes each = a word of its own.
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if ((COMP_CWORD == 1)); then
        words=${_hubsim_words['commands']}
    elif [[ $word == -* ]]; then
        words=${_hubsim_words["$command -"]-}
    elif [[ $before == --hub || $before == --vs ]]; then
        words=${_hubsim_words['hub keys']}
        compopt -o nospace 2>/dev/null
    else
        words=${_hubsim_words["$command $before"]-${_hubsim_words["= $before"]-}}
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _hubsim hubsim
