#!/bin/sh
# The policy that docs/policies.md walks through still compiles against sim/policy/policy.h.
set -eu

# shellcheck disable=SC2016 # the backticks are Markdown's
source=$(sed -n '/^```c$/,/^```$/{/^```/!p;}' docs/policies.md)
echo "$source" | grep -q 'const Policy'
echo "$source" | ${CC:-cc} -std=c17 -Wall -Wextra -Wconversion -Werror -Isim -fsyntax-only -x c -
