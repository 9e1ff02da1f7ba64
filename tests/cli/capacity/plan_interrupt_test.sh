#!/bin/sh
# Ctrl-C reports the runs that are finished, and they are the runs that --runs would have made.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
scenario=scenarios/capacity/spares.scn

status=0
timeout --preserve-status --signal INT 1 "$HUBSIM" plan $scenario --runs 1000000000 --format csv \
    >"$scratch/cut.csv" 2>"$scratch/errors" || status=$?
[ $status -eq 130 ]

runs=$(awk -F, 'NR == 2 { print $2 }' "$scratch/cut.csv")
grep -q "interrupted after $runs runs" "$scratch/errors"
"$HUBSIM" plan $scenario --runs "$runs" --format csv | cmp - "$scratch/cut.csv"
