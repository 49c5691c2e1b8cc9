# shellcheck shell=bash
# What every set-up script shares: the checkout's folders and the way to speak to the user.
set -euo pipefail
shopt -s inherit_errexit

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=${root%/scripts/lib}
# shellcheck disable=SC2034 # read by the files that source this one
tools=$root/.tools

say() { printf 'peakbench: %s\n' "$*" >&2; }

warn() { printf '\n*** peakbench: WARNING: %s\n\n' "$*" >&2; }

die() {
  say "$@"
  exit 2
}

have() { command -v "$1" >/dev/null; }

# at_least VERSION FLOOR
at_least() { printf '%s\n' "$2" "$1" | sort --check=quiet --version-sort; }
