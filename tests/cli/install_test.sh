#!/bin/sh
# Installs hubsim as users would: with gcc from the source package, and with clang from a git clone. Each must build
# with no warning, work from any folder once its source is gone, and give the same bytes as $HUBSIM.
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
HUBSIM=$(realpath "${HUBSIM:?must name the program}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset MAKEFLAGS MAKELEVEL BUILD PREFIX DESTDIR

fail() {
    echo "install_test: $*" >&2
    exit 1
}

# usage: build_and_install FOLDER SETTING...
build_and_install() {
    folder=$1
    shift
    make -s -C "$folder" -j"$(getconf _NPROCESSORS_ONLN)" install CFLAGS='-O0 -Werror' "$@"
}

# usage: use_everything PROGRAM FOLDER
use_everything() (
    mkdir "$2"
    cd "$2"
    cat >fleet.scn <<'SCENARIO'
hub ties=random
engine e{1..6} cost=0.4/h
source db kind=jdbc rate=33.3/s
job j{1..8} failover=on instances=2 source=db throughput=70/s
at 0 start *
random crash * after=weibull(1d,0.7) for=lognormal(1h,2h)
random set e* after=gamma(12h,2) for=exp(20m) cpu=95%
end 3d
SCENARIO
    "$1" --version >version.txt
    for format in text jsonl csv; do "$1" run fleet.scn --format $format >run.$format; done
    "$1" explain fleet.scn j1 --at 2d >explain.txt
    "$1" plan fleet.scn --runs 20 --format json >plan.json
    "$1" plot fleet.scn -o plot.svg 2>/dev/null
    "$1" report fleet.scn -o report.html 2>/dev/null
    "$1" lesson 1 </dev/null >lesson.txt
    "$1" help P4 >rule.txt
    for file in *; do [ -s "$file" ] || fail "$1 left $file empty"; done
)

# usage: check_installed PREFIX NAME
check_installed() {
    for file in man/man1/hubsim.1 man/man5/hubsim-scenario.5 bash-completion/completions/hubsim \
        doc/hubsim/docs/rules.md; do
        [ -s "$1/share/$file" ] || fail "$file was not installed"
    done
    use_everything "$1/bin/hubsim" "$scratch/$2.out"
    diff -rq "$scratch/expected" "$scratch/$2.out" >&2 || fail "the $2 build gives other output"
}

unpack() {
    mkdir "$1"
    tar -xzf "$scratch"/dist/hubsim-*.tar.gz --strip-components=1 -C "$1"
}

use_everything "$HUBSIM" "$scratch/expected"
make -s -C "$root" dist BUILD="$scratch/dist"

unpack "$scratch/package"
build_and_install "$scratch/package" CC=gcc DESTDIR="$scratch/staging area" PREFIX=/opt/hubsim \
    LDFLAGS=-Wl,-Map="$scratch/link.map"
[ -s "$scratch/link.map" ] || fail "LDFLAGS was ignored"
rm -rf "$scratch/package"
check_installed "$scratch/staging area/opt/hubsim" gcc

# The repository is made here, since the tree under test may not be a checkout.
unpack "$scratch/origin"
git -C "$scratch/origin" -c init.defaultBranch=main init -q
git -C "$scratch/origin" add -A
git -C "$scratch/origin" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm test
git clone -q "file://$scratch/origin" "$scratch/clone"
build_and_install "$scratch/clone" CC=clang PREFIX="$scratch/prefix"
grep -q 'clang version' "$scratch/prefix/bin/hubsim" || fail "CC was ignored"
rm -rf "$scratch/origin" "$scratch/clone"
check_installed "$scratch/prefix" clang

echo mine >"$scratch/prefix/share/doc/hubsim/notes"
make -s -C "$root" uninstall PREFIX="$scratch/prefix"
make -s -C "$root" uninstall DESTDIR="$scratch/staging area" PREFIX=/opt/hubsim
left=$(find "$scratch/prefix" "$scratch/staging area" -type f)
[ "$left" = "$scratch/prefix/share/doc/hubsim/notes" ] || fail "uninstall left these files: $left"
