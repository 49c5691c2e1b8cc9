#!/usr/bin/env bash
# Each folder includes only those that its line in the table of docs/architecture.md allows.
# shellcheck source=tests/setup/harness.sh
source "${BASH_SOURCE[0]%/*}/../setup/harness.sh"

# forbidden_includes ROOT prints those of ROOT's sources.
forbidden_includes() (
  cd "$1"
  local folder allowed
  while IFS='|' read -r _ folder _ allowed _; do
    folder=${folder//[^a-z]/}
    allowed=${allowed//[^a-z,]/}
    grep -rP "^#include \"(?!($folder|${allowed//,/|})/).*/" "$folder" || (($? == 1))
  done < <(grep -E '^\| .[a-z]+/. \|.*\|.*\|$' "$source_dir/docs/architecture.md")
)

test_includes_run_one_way() {
  forbidden_includes "$source_dir" >out
  lacks out .
}

test_a_forbidden_include_is_found() {
  local folder
  for folder in core specs cpu gpu counters suites results cli; do
    mkdir "$folder"
    printf '#include "%s/a.h"\n' core "$folder" tests >"$folder/a.cpp"
  done
  echo '#include "cpu/a.h"' | tee results/b.cpp >suites/b.cpp
  forbidden_includes . >out
  [[ $(grep -c tests/a.h out) == 8 && $(grep -v tests/a.h out) == results/b.cpp:* ]] ||
    fail "the wrong includes were found"
}

"$1"
