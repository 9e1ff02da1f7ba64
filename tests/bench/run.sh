#!/usr/bin/env bash
# usage: run.sh BUILD [PART...]   times BUILD/hubsim on generated inputs; see docs/performance.md
set -euo pipefail
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
hubsim=$build/hubsim
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The median of three runs. Status 1 is an answer (a difference, a job at risk), not a failure.
median_time() {
    local TIMEFORMAT=$1 _
    shift
    for _ in 1 2 3; do
        { time { "$@" >/dev/null 2>errors || [ $? = 1 ]; }; } 2>&1 || { cat errors >&2 && exit 1; }
    done | awk '{ print $1 + $2 }' | sort -g | sed -n 2p
}

cpu() { median_time '%3U %3S' "$@"; }
wall() { median_time '%3R' "$@"; }
summary() { cpu "$hubsim" run "$1" --summary; }
calc() { awk "BEGIN { printf \"%.${2:-2}f\", $1 }"; }
row() { printf '%-52s %12s %12s %10s\n' "$@"; }
heading() { echo && row "$@"; }

# workload SHAPE ENGINES GROUP_SIZE DAYS: makes the file, and prints its name.
workload() {
    "$here/workloads.sh" "$@" >"$1-$2-$3-$4.scn"
    echo "$1-$2-$3-$4.scn"
}

race() {
    heading 'Simulated days a CPU second' hubsim baseline ratio
    local shape engines size days baseline_days ours theirs
    for shape in '20 20 20000 20000' '1000 50 150 150' '1000 1000 150 30' '20000 50 10 10' '20000 20000 10 0.2'; do
        read -r engines size days baseline_days <<<"$shape"
        ours=$(summary "$(workload plain "$engines" "$size" "$days")")
        theirs=$(cpu "$build/baseline" "$engines" "$size" "$baseline_days")
        row "$engines engines in groups of $size" "$(calc "$days / $ours")" "$(calc "$baseline_days / $theirs")" \
            "$(calc "$days / $ours * $theirs / $baseline_days")"
    done
}

SHAPES='random-ties least-cpu pack labels saturated auto-scale sources always zones wide-jobs no-backup breaches skewed batch'

cliffs() {
    heading 'Against plain churn, 2,000 engines (aim: 4)' 'groups of 50' 'one group' ''
    local shape grouped pooled
    grouped=$(summary "$(workload plain 2000 50 60)")
    pooled=$(summary "$(workload plain 2000 2000 60)")
    row 'plain, CPU seconds' "$grouped" "$pooled" ''
    for shape in $SHAPES; do
        row "$shape" "$(calc "$(summary "$(workload "$shape" 2000 50 60)") / $grouped")" \
            "$(calc "$(summary "$(workload "$shape" 2000 2000 60)") / $pooled")" ''
    done
}

growth() {
    heading 'An event at 20,000 engines against 2,000 (aim: 4)' 'groups of 50' 'one group' ''
    local shape
    for shape in plain $SHAPES; do
        row "$shape" \
            "$(calc "$(summary "$(workload "$shape" 20000 50 6)") / $(summary "$(workload "$shape" 2000 50 60)")")" \
            "$(calc "$(summary "$(workload "$shape" 20000 20000 6)") / $(summary "$(workload "$shape" 2000 2000 60)")")" ''
    done
}

million_lines() {
    awk 'BEGIN {
        print "engine e{0..999}\njob j{0..4999} instances=2 failover=on\nat 0 start *"
        for (i = 0; i < 1000000; i += 8) {
            engine = "e" i / 8 * 37 % 1000
            job = "j" i / 8 * 101 % 5000
            print "at " i "s crash " engine "\nat " i + 1 "s recover " engine
            print "at " i + 2 "s set " engine " cpu=95%\nat " i + 3 "s set " engine " cpu=20%"
            print "at " i + 4 "s stop " job "\nat " i + 5 "s start " job
            print "at " i + 6 "s sync " job "\nat " i + 7 "s expect " job " instances=2"
        }
    }'
}

tenfold() {
    local name=$1 small large
    shift
    small=$(cpu "$hubsim" "${@/FILE/$small_input}")
    large=$(cpu "$hubsim" "${@/FILE/$large_input}")
    row "$name" "$small" "$large" "$(calc "$large / $small" 1)"
}

commands() {
    heading 'Commands' measured aim ''
    local file format lines i
    million_lines >million.scn
    row 'a million lines, against mawk splitting them' "$(calc "$(summary million.scn) / $(cpu mawk '{n += NF}' million.scn)")" '4 or less' ''
    file=$(workload plain 1000 50 20)
    for format in text jsonl csv; do
        lines=$("$hubsim" run "$file" --format $format | wc -l)
        row "$format timeline, million lines a second" "$(calc "$lines / 1e6 / $(cpu "$hubsim" run "$file" --format $format)")" '2 or more' ''
    done
    row 'lesson 1, ms' "$(calc "1000 * $(wall "$hubsim" lesson 1)" 0)" '10 or less' ''
    mkdir small
    for i in $(seq 2000); do
        printf 'engine e{1..3}\njob j instances=2\nat 0 start j\nat %ds crash e1\nat 1h expect j instances=1\n' "$i" >"small/$i.scn"
    done
    row 'test, small files a second' "$(calc "2000 / $(wall "$hubsim" test small)" 0)" '2000 or more' ''
    row 'outages --lose 1 on 1,000 engines, seconds' "$(wall "$hubsim" outages "$file" --lose 1)" 'under 1' ''
    command time -f %M -o memory "$hubsim" run "$(workload plain 20000 50 10)" --summary >/dev/null
    row '20,000 engines and 200,000 jobs, MB' "$(calc "$(cat memory) / 1024" 0)" '150 or less' ''

    heading 'CPU seconds at 1,000 and 10,000 engines' small large ratio
    small_input=$(workload plain 1000 50 2) large_input=$(workload plain 10000 50 2)
    tenfold explain explain FILE g0-j3
    tenfold check check FILE
    tenfold diff diff FILE --vs ties=last
    tenfold plot plot FILE -o plot.svg
    tenfold report report FILE -o report.html
    small_input=small.csv large_input=large.csv
    "$here/import_inputs.sh" csv 100000 >$small_input
    "$here/import_inputs.sh" csv 1000000 >$large_input
    tenfold 'import trace, 100,000 and a million rows' import trace FILE --as cpu
    small_input=small.json large_input=large.json
    "$here/import_inputs.sh" jobs 1000 >$small_input
    "$here/import_inputs.sh" jobs 10000 >$large_input
    tenfold 'import hub, 1,000 and 10,000 jobs' import hub FILE
}

plan() {
    heading 'Planning, on scenarios/capacity/fleet.scn' measured aim ''
    local fleet=$here/../../scenarios/capacity/fleet.scn one two
    one=$(wall "$hubsim" plan "$fleet" --runs 512 --threads 1)
    two=$(wall "$hubsim" plan "$fleet" --runs 512 --threads 2)
    row 'years a second, on one thread' "$(calc "512 / $one" 0)" '' ''
    row 'two threads against one' "$(calc "$one / $two")" '1.8 or more' ''
    row '--smallest fleet=1..200, seconds' \
        "$(wall "$hubsim" plan "$fleet" --smallest fleet=1..200 --require 'availability>=99.99%')" 'under 10' ''
}

[ $# -gt 0 ] || set -- race cliffs growth commands plan
for part; do
    case $part in
    race) race ;;
    cliffs) cliffs ;;
    growth) growth ;;
    commands) commands ;;
    plan) plan ;;
    *) echo "bench: no part is called '$part'" >&2 && exit 2 ;;
    esac
done
