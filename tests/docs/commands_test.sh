#!/usr/bin/env bash
# commands_test.sh PEAKBENCH [PAGE...]: runs the commands of README.md and docs/*.md, with GPUs hidden
# and with stand-ins for the user's files. Measurements share a time budget, and get a Ctrl-C when
# their share is up. A command with a placeholder, such as FILE, is held against its --help.
set -uo pipefail
peakbench=$1
shift
here=$(dirname "$(readlink -f "$0")")
source=$here/../..
(($# > 0)) || set -- "$source/README.md" "$source"/docs/*.md
budget_seconds=45
export CUDA_VISIBLE_DEVICES=

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
machines=$source/results/machines
# A node of one CPU and two GPUs stands in for every saved run.
jq --slurp '.[1].devices as $cpu | .[0] |
  .devices |= $cpu + [.[] | select(.id == "gpu0") | ., .id = "gpu1"]' \
  "$machines/h100.json" "$machines/zen5.json" >"$work/run" || exit

# Makes in the current folder the files that `words` name.
provide_inputs() {
  local index word before=
  mkdir runs && cp ../run runs/a.json && cp ../run runs/b.json
  for index in "${!words[@]}"; do
    word=${words[index]}
    case $before:$word in
      --:*) words=("${words[@]:0:index}" true) && return ;;
      --blas:*) words[index]=libblas.so.3 ;;
      --sheet:*) echo 'FP64,34 teraFLOPS' >"$word" ;;
      --file:*) echo 'dgemm m=64 n=64 k=64' >"$word" ;;
      --json:* | *:-*) ;;
      *.json) [[ -e $word ]] || install -D ../run "$word" ;;
    esac
    before=$word
  done
}

check_usage() {
  local command=() help option
  [[ $1 != [a-z]* ]] || command=("${1%% *}")
  help=$("$peakbench" "${command[@]}" --help) || return
  while read -r option; do
    grep -qwe "$option" <<<"$help" || { echo "no option $option" && return 1; }
  done < <(grep -oE '(^|[ [])--[a-z-]+' <<<"${1%% -- *}" | tr -d ' [' | grep -vxe --benchmark)
}

# run SECONDS ARGUMENTS prints the outcome, and leaves the program's messages in $work/said.
run() (
  rm -rf "$work/here" && mkdir "$work/here" && cd "$work/here" || exit
  if [[ ${2%% -- *} =~ (^|\ )(\[|[A-Z]{3,}(\ |$))|\.\.\.|…|\$ ]]; then
    check_usage "$2" &>../said && echo usage || echo wrong
    return
  fi
  declare -a words
  eval "words=($2)" 2>../said || { echo wrong && return; }
  provide_inputs
  timeout --preserve-status --signal INT --kill-after 120 "$1" "$peakbench" "${words[@]}" \
    >/dev/null 2>../said </dev/null
  case $?:${words[0]:-} in
    0:* | 1:check | 1:flops) echo ran ;; # an example's claim or timing need not hold here
    3:report | 3:compare | 3:spec) echo wrong ;;
    3:*) echo hardware ;;
    130:*) echo stopped ;;
    *) echo wrong ;;
  esac
)

declare -A seen tally=([ran]=0 [stopped]=0 [hardware]=0 [usage]=0 [wrong]=0)
note() {
  ((++tally[$1]))
  printf '%-9s %s: peakbench %s\n' "$1" "${2##*/}" "$3"
  [[ $1 != wrong ]] || sed 's/^/          /' "$work/said"
}

places=()
long=()
while IFS=$'\t' read -r place arguments; do
  [[ -z ${seen[" $arguments"]:-} ]] || continue
  seen[" $arguments"]=1
  outcome=$(run 0.2 "$arguments")
  if [[ $outcome == stopped ]]; then
    places+=("$place")
    long+=("$arguments")
  else
    note "$outcome" "$place" "$arguments"
  fi
done < <(awk -f "$here/commands.awk" "$@")

for index in "${!long[@]}"; do
  share_ms=$(((budget_seconds - SECONDS) * 1000 / (${#long[@]} - index)))
  ((share_ms > 1000)) || share_ms=1000
  note "$(run "${share_ms}e-3" "${long[index]}")" "${places[index]}" "${long[index]}"
done

echo "${#seen[@]} commands: ${tally[ran]} ran, ${tally[stopped]} stopped early," \
  "${tally[hardware]} need hardware, ${tally[usage]} checked as usage, ${tally[wrong]} wrong"
((tally[wrong] == 0 && tally[ran] > 0))
