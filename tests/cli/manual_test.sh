#!/usr/bin/env bash
# The help, the man pages and the completion must each have every command and option that the program has.
set -euo pipefail

hubsim() { "${HUBSIM:?must name the program}" "$@"; }

fail() {
    echo "manual_test: $*" >&2
    exit 1
}

# usage: completions WORD...   what bash would offer for the last word
completions() {
    COMP_WORDS=(hubsim "$@") COMP_CWORD=$# COMPREPLY=()
    _hubsim || true
    echo "${COMPREPLY[*]}"
}

expect_completions() {
    local expected=$1
    shift
    [[ $(completions "$@") == "$expected" ]] || fail "'$*' completes to '$(completions "$@")', not '$expected'"
}

# usage: render [TOPIC]   the man page as it reads, after any complaints about it
render() {
    hubsim help "$@" --format man | LC_ALL=C MANWIDTH=1000 man --warnings --local-file - 2>&1
}

eval "$(hubsim help --format bash)"
program_page=$(render)
language_page=$(render scenario)
[[ $program_page == 'HUBSIM(1)'* && $program_page != *warning:\ * ]] || fail "hubsim(1) is not clean: $program_page"
[[ $language_page == 'HUBSIM-SCENARIO(5)'* && $language_page != *warning:\ * ]] || fail "hubsim-scenario(5) is not clean"

for command in run explain check test diff plan outages plot report lesson import help; do
    help=$(hubsim "$command" --help)
    [[ $help == Examples:* && $help == *"  hubsim $command"* ]] || fail "$command --help does not open with examples"
    [[ $(hubsim help) == *"  $command "* ]] || fail "the overview lacks $command"
    [[ " $(completions '') " == *" $command "* ]] || fail "completion lacks $command"
    offered=" $(completions "$command" --) "

    for option in $offered; do
        [[ $help == *" $option"* ]] || fail "$command --help lacks $option"
        [[ $program_page == *" $option"* ]] || fail "hubsim(1) lacks $command's $option"
        hubsim "$command" "$option" 1 --help >/dev/null || fail "$command does not take $option"
    done
    while read -r option; do
        [[ $offered == *" $option "* ]] || fail "an example of $command has $option, which it does not take"
    done < <(sed -n "/^Usage:/q; s/  #.*//; s/^  hubsim $command //p" <<<"$help" | grep -oE -- '--[a-z-]+')
done

expect_completions 'explain' ex
expect_completions '--format --from' run a.scn --f
expect_completions 'jsonl' run a.scn --format j
expect_completions 'text jsonl csv' run a.scn --format =
expect_completions 'ties=' plan a.scn --hub ti
expect_completions 'last' plan a.scn --hub ties = l
expect_completions '' run ''

sed -n '/^Example:/,/^$/s/^  //p' < <(hubsim help scenario) | hubsim run - >/dev/null
