# shellcheck shell=bash
# A scratch folder and the assertions that the shell tests share.
set -euo pipefail
# shellcheck disable=SC2034 # read by the tests
source_dir=$(readlink -f "${BASH_SOURCE[0]%/*}/../..")
scratch=$(readlink -f "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

fail() {
  echo "FAILED: $*" >&2
  tail -n 50 "$scratch"/{out,err,calls} >&2 2>/dev/null || true
  exit 1
}

# exits STATUS COMMAND...: runs the command into the files out and err.
exits() {
  local expected=$1 status=0
  shift
  "$@" >"$scratch/out" 2>"$scratch/err" || status=$?
  ((status == expected)) || fail "$* exited $status, not $expected"
}

# has FILE REGEX, lacks FILE REGEX
has() { grep -qE -- "$2" "$scratch/$1" || fail "$1 lacks '$2'"; }
lacks() { [[ $(grep -cE -- "$2" "$scratch/$1") == 0 ]] || fail "$1 has '$2'"; }

# script PATH BODY
script() {
  mkdir -p "${1%/*}"
  printf '#!/usr/bin/env bash\n%s\n' "$2" >"$1"
  chmod +x "$1"
}
