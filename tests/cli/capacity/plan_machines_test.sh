#!/bin/sh
# A sweep spread over processes by GNU parallel joins into the table that one process gives.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PARALLEL_HOME="$scratch"
scenario=scenarios/capacity/growth.scn

"$HUBSIM" plan $scenario --sweep fleet=6..8 --sweep growth=100%,130% --seed 3 --format csv >"$scratch/one.csv"

parallel --keep-order -q "$HUBSIM" plan $scenario --hub 'growth={2}' --set 'fleet={1}' --seed 3 --format csv --threads 1 \
    ::: 6 7 8 ::: 100% 130% >"$scratch/parts.csv"
awk 'NR == 1 { heading = $0 } NR == 1 || $0 != heading' "$scratch/parts.csv" >"$scratch/joined.csv"

[ "$(wc -l <"$scratch/one.csv")" -eq 7 ]
cmp "$scratch/one.csv" "$scratch/joined.csv"
