#!/usr/bin/env bash
# Makes each change of breaks.txt in a scratch copy of the project, and says which tests then fail.
# It fails if a break goes unnoticed, or no longer fits the code.
set -euo pipefail

SCENARIOS=1500 # as many as `make test` generates
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R Makefile sim tests plots docs scenarios "$scratch"
cd "$scratch"
mkdir expectations
cp scenarios/rules/*.scn expectations

build() {
    make -s BUILD=out CFLAGS=-O0 out/hubsim out/soak >build.log 2>&1
}

# A break may crash the program or make it loop, and that is noticed too.
fails() {
    ! (ulimit -t 30 && "$@" || exit 1) >/dev/null 2>&1
}

who_notices() {
    if fails out/hubsim test expectations; then
        printf 'expectation '
    elif fails out/hubsim test scenarios/rules; then
        printf 'timeline '
    fi
    if fails out/soak --count "$SCENARIOS"; then printf 'model'; fi
}

try_break() {
    local file=$1 old=$2 new=$3 text
    text=$(<"$file")
    if [[ $text != *"$old"* ]]; then
        echo STALE
        return
    fi
    printf '%s\n' "${text/"$old"/"$new"}" >"$file"
    if build; then who_notices; else echo STALE; fi
    printf '%s\n' "$text" >"$file"
}

is_chosen() {
    local rule=$1 prefix
    shift
    for prefix; do [[ $rule == "$prefix"* ]] && return 0; done
    (($# == 0))
}

build || { cat build.log; exit 2; }
if [[ -n $(who_notices) ]]; then
    echo "the tests fail before anything is broken" >&2
    exit 2
fi

status=0
while read -r rule file what; do
    [[ -z $rule || $rule == '#'* ]] && continue
    IFS= read -r old
    IFS= read -r new
    is_chosen "$rule" "$@" || continue
    verdict=$(try_break "sim/$file" "${old:2}" "${new:2}" </dev/null)
    [[ -z $verdict || $verdict == STALE ]] && status=1
    printf '%-4s %-18s %s\n' "$rule" "${verdict:-UNNOTICED}" "$what"
done <"$root/tests/bite/breaks.txt"
exit "$status"
