#!/bin/sh
# usage: HUBSIM=build/hubsim tests/docs/examples_test.sh [PAGE...]
#
# Runs the examples of the README and docs/*.md, or of the pages named, each page in a folder of its own.
#   ```scn NAME.scn   is saved under that name, and must be valid.
#   ```console        holds `$ command` lines, each followed by what it prints on both streams. A line of `...`
#                     stands for any lines. A command that fails is followed by `$ echo $?` and the status.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin"
ln -s "$(realpath "${HUBSIM:?must name the program}")" "$scratch/bin/hubsim"
PATH=$scratch/bin:$PATH
steps=$scratch/steps work=$scratch/work printed=$scratch/printed
examples=0 failures=0

fail() {
    echo "$page:$1" >&2
    failures=$((failures + 1))
}

prepare() {
    rm -rf "$steps" "$work"
    mkdir -p "$steps" "$work/tests/import"
    for folder in scenarios tests/import/fixtures; do
        [ ! -d "$root/$folder" ] || cp -R "$root/$folder" "$work/$folder"
    done
    awk -v into="$steps" -f "$here/split.awk" "$page" >"$steps/list"
}

save() {
    mkdir -p "$(dirname "$work/$name")"
    cp "$steps/$line.text" "$work/$name"
    (cd "$work" && hubsim check "$name") >"$printed" 2>&1 || fail "$line: $name is not valid:
$(cat "$printed")"
}

check_status_was_shown() {
    [ "$status" = 0 ] || fail "$status_line: exited $status, but \`\$ echo \$?\` does not follow"
    status=0
}

run() {
    if [ "$(cat "$steps/$line.command")" = 'echo $?' ]; then
        echo "$status" >"$printed"
        status=0
    else
        check_status_was_shown
        status_line=$line
        (cd "$work" && sh "$steps/$line.command") </dev/null >"$printed" 2>&1 || status=$?
    fi
    awk -f "$here/match.awk" "$steps/$line.text" "$printed" || fail "$line: the page (-) differs from the output (+):
$(diff -u "$steps/$line.text" "$printed" | sed -n 3,80p)"
}

if [ $# = 0 ]; then
    cd "$root"
    set -- README.md docs/*.md
fi

for page; do
    prepare
    status=0
    while read -r line action name; do
        if [ "$action" = save ]; then save; else run; fi
        examples=$((examples + 1))
    done <"$steps/list"
    check_status_was_shown
done

echo "$examples examples, $failures failed"
[ "$failures" = 0 ]
