#!/usr/bin/env bash
# page_test.sh PEAKBENCH: lays out the HTML and SVG of the real saved runs in a browser, in light and
# dark, and has inspect.js look for what a reader would trip over.
# shellcheck source=tests/setup/harness.sh
source "${BASH_SOURCE[0]%/*}/../setup/harness.sh"
peakbench=$1

if ! command -v chromium >/dev/null; then
  echo "skipped: chromium is not installed"
  exit 77
fi

# frame FILE WIDTH: a headless window cannot be as narrow as a phone, but a frame can.
frame() { echo "<iframe src='$1' width='$2' height='800'></iframe>"; }

markup='<img src=x id=injected> & "co"'
shopt -s nullglob
for run in "$source_dir"/results/machines/*.json; do
  page=$(basename "$run" .json)
  device=$(jq -r 'def measured(id): any(.rows[]; .rate and (.id | startswith(id)));
    [.devices[] | select(measured("read.dram") and measured("fma.fp64"))][0].id // ""' "$run")
  [[ $device ]] || continue
  jq --arg name "$markup" '.host.name = $name' "$run" >run.json
  # The exit code repeats the run's verdict, which may be against the machine.
  "$peakbench" report run.json --html "$page.html" --svg "$page.svg" \
    --point "$markup,flops=8e9,bytes=16e9,seconds=0.5,type=fp64,device=$device" \
    --point "its neighbour,flops=9e9,bytes=16e9,seconds=0.5,type=fp64,device=$device" >out ||
    (($? != 2)) || fail "report refused $run"
  {
    frame "$page.html" 1100
    frame "$page.html" 360
    frame "$page.svg" 900
  } >>frames
done
if [[ ! -s frames ]]; then
  echo "skipped: results/machines has no run with a roofline"
  exit 77
fi
cp "$source_dir/tests/browser/inspect.js" .
{ echo '<!DOCTYPE html><script src="inspect.js"></script>' && cat frames; } >index.html

# Blink numbers its colour schemes. No host name resolves, so the browser itself stays offline.
schemes=(dark light)
for index in 0 1; do
  HOME=$scratch exits 0 timeout 300 chromium --headless --no-sandbox --disable-gpu \
    --disable-dev-shm-usage --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' \
    --user-data-dir="$scratch/profile" --allow-file-access-from-files \
    --blink-settings="preferredColorScheme=$index" --dump-dom "file://$scratch/index.html"
  has out "${schemes[index]}: no problems in [1-9]"
done
