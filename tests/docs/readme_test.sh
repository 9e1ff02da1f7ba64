#!/bin/sh
# Runs each command of the README's table on the scenario above it.
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin"
ln -s "$(realpath "${HUBSIM:?must name the program}")" "$scratch/bin/hubsim"
PATH=$scratch/bin:$PATH
cd "$scratch"

awk '/^```$/ { inside = 0 } inside; /^```scn orders.scn$/ { inside = 1 }' "$root/README.md" >orders.scn
cp "$root/tests/import/fixtures/jobs.json" "$root/tests/import/fixtures/engines.json" .
awk -F '`' '/^\| .*`hubsim / { for (i = 2; i <= NF; i += 2) print $i }' "$root/README.md" >commands

passed=0 failed=0
while read -r command; do
    expected=0 status=0
    case $command in "hubsim diff "*) expected=1 ;; esac
    sh -c "$command" </dev/null >printed 2>&1 || status=$?
    if [ $status = $expected ]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "README.md: \`$command\` exited $status:" && cat printed
    fi
done <commands

echo "$passed passed, $failed failed"
[ $failed = 0 ] && [ $passed -ge 10 ]
