#!/bin/sh
# Nothing is lost: output files are whole or absent, and a failed write is noticed.
set -eu

HUBSIM=$(realpath "${HUBSIM:?must name the program}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "writing_test: $*" >&2
    exit 1
}

# usage: expect STATUS COMMAND...
expect() {
    expected=$1 status=0
    shift
    "$@" 2>errors || status=$?
    [ "$status" = "$expected" ] || fail "$* exited $status, not $expected: $(cat errors)"
}

write_to() { "$HUBSIM" test a.scn --junit "$1" >/dev/null; }
holds_report() { grep -q '</testsuite' "$1" || fail "$1 holds no whole report"; }

echo 'engine e' >part.scn
printf 'include "part.scn"\njob j\nat 0 start j\nat 1m expect j instances=1\n' >a.scn
printf 'engine e{1..9}\njob j{1..90}\nat 0 start *\nevery 1m restart *\nend 1d\n' >long.scn

echo old >private.xml && chmod 600 private.xml
expect 0 write_to private.xml
holds_report private.xml
[ "$(stat -c %a private.xml)" = 600 ] || fail "a file lost its permissions"

mkdir folder && ln -s ../made.xml folder/link.xml
expect 0 write_to folder/link.xml
[ -L folder/link.xml ] || fail "a link was replaced"
holds_report made.xml

mkfifo pipe && { cat pipe >piped.xml & }
expect 0 write_to pipe
wait
[ -p pipe ] || fail "a pipe was replaced"
holds_report piped.xml

expect 2 write_to folder
expect 2 write_to absent/report.xml

cat a.scn part.scn >before
ln -s a.scn soft && ln a.scn hard
for path in a.scn folder/../a.scn soft hard part.scn; do expect 2 write_to $path; done
cat a.scn part.scn | cmp -s - before || fail "an input was overwritten"

# A limit on the size of files stands in for a full disk.
echo old >folder/kept.xml
(ulimit -f 0 && status=0 && { write_to folder/kept.xml 2>/dev/null || status=$?; } && [ $status = 3 ]) ||
    fail "a failed write did not exit 3"
[ "$(cat folder/kept.xml)" = old ] || fail "a failed write harmed the earlier file"
[ "$(find folder -mindepth 1 | wc -l)" = 2 ] || fail "a failed write left a file behind"

for words in 'run long.scn' 'run a.scn --summary' --version help; do
    # shellcheck disable=SC2086
    expect 3 "$HUBSIM" $words >/dev/full
    grep -q 'No space left' errors || fail "a full disk was not named"
done

for disposition in - ''; do
    # shellcheck disable=SC2064
    (trap "$disposition" PIPE && "$HUBSIM" run long.scn 2>errors | head -n 1 >/dev/null)
    [ ! -s errors ] || fail "a closed pipe was not quiet: $(cat errors)"
done
