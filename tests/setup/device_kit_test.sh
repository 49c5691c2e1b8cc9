#!/usr/bin/env bash
# The verdict of the kit's runner, on stand-ins for the program and the tests.
# shellcheck source=tests/setup/harness.sh
source "${BASH_SOURCE[0]%/*}/harness.sh"
cp "$source_dir/scripts/lib/run-device-tests" .

# kit PROGRAM_STATUS TESTS_STATUS LINE...
kit() {
  script bin/peakbench "exit $1"
  script tests/gpu_tests "printf '%s\n' $(printf '%q ' "${@:3}"); exit $2"
}

test_passes_when_tests_ran_on_a_gpu() {
  kit 0 0 '[       OK ] OnGpu.A (3 ms)' '[  SKIPPED ] OnPmu.B (0 ms)' '[  SKIPPED ] OnPmu.B'
  exits 0 ./run-device-tests
  has out '^1 passed, 0 failed, 1 skipped$'
}

test_fails_with_a_failed_test() {
  kit 0 1 '[       OK ] OnGpu.A (3 ms)' '[  FAILED  ] OnGpu.B (1 ms)'
  exits 1 ./run-device-tests
  has out '^1 passed, 1 failed, 0 skipped$'
}

test_fails_when_every_gpu_test_skips() {
  kit 0 0 '[  SKIPPED ] OnGpu.A (0 ms)' '[       OK ] OnPmu.B (2 ms)'
  exits 1 ./run-device-tests
  has err 'no test passed on a GPU'
  exits 0 ./run-device-tests --no-gpu
}

test_fails_when_the_program_finds_no_gpu() {
  kit 3 0 '[       OK ] OnGpu.A (3 ms)'
  exits 1 ./run-device-tests
}

"$1"
