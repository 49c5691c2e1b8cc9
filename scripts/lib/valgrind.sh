# shellcheck shell=bash
# Provides the Valgrind with which `peakbench count` counts on a CPU that has no PMU.
# shellcheck source=scripts/lib/apt.sh
source "${BASH_SOURCE[0]%/*}/apt.sh"
# shellcheck source=scripts/lib/conda.sh
source "${BASH_SOURCE[0]%/*}/conda.sh"

# Earlier releases emulate an FMA in software.
oldest_valgrind=3.23

has_quick_valgrind() {
  local program answer
  for program in "$tools/valgrind/bin/valgrind" valgrind; do
    answer=$("$program" --command-line-only=yes --version 2>/dev/null) || continue
    if at_least "${answer#valgrind-}" "$oldest_valgrind"; then return 0; fi
  done
  return 1
}

# provide_valgrind [retry]. Measuring needs no Valgrind, so a failure stops nothing, and is not
# repeated without `retry`.
provide_valgrind() {
  local failed=$tools/valgrind-failed
  # A build without Zydis cannot decode what Valgrind counts.
  [[ ${PEAKBENCH_PACKAGES:-} != none && -z ${PEAKBENCH_VALGRIND:-} && -d $(cached zydis_DIR) ]] ||
    return 0
  [[ ! -e $failed || ${1:-} == retry ]] && ! has_quick_valgrind || return 0
  conda_install valgrind "valgrind>=$oldest_valgrind" && return
  touch "$failed"
  have valgrind || ! have apt-get || (apt_install valgrind) || true
  has_quick_valgrind || say "found no Valgrind $oldest_valgrind or later. Without hardware counters," \
    "'peakbench count' needs one to be quick; nothing else does."
}
