#!/bin/sh
# examples_test.sh must fail on a page that is wrong, or the docs would be tested in name only.
# shellcheck disable=SC2016
set -eu

page=$(mktemp)
trap 'rm -f "$page"' EXIT

# usage: expect passes|fails FENCE LINE...
expect() {
    expected=$1 fence=$2
    shift 2
    printf '%s\n' "\`\`\`$fence" "$@" '```' >"$page"
    found=passes
    "$(dirname "$0")/examples_test.sh" "$page" >/dev/null 2>&1 || found=fails
    [ "$found" = "$expected" ] || { echo "this page $found:" && cat "$page" && exit 1; }
}

expect passes console '$ seq 3' 1 2 3
expect fails console '$ seq 3' 1 2
expect fails console '$ seq 3' 1 2 3 4
expect fails console '$ seq 3' 1 2.0 3
expect fails console '$ seq 3'
expect passes console '$ seq 9' ... 4 5 ... 9
expect fails console '$ seq 9' ... 5 4 ...
expect fails console '$ false'
expect fails console '$ false' '$ true'
expect passes console '$ false' '$ echo $?' 1
expect fails console '$ true' '$ echo $?' 1
expect passes 'scn a.scn' 'engine a' 'job j'
expect fails 'scn a.scn' 'enjine a'
expect passes sh '$ false'
