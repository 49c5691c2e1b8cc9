#!/usr/bin/env bash
# What scripts/run and scripts/test decide on machines that we do not own.
# shellcheck disable=SC2016 # the fakes' bodies are expanded when they run
# shellcheck source=tests/setup/fake_machine.sh
source "${BASH_SOURCE[0]%/*}/fake_machine.sh"

# run STATUS [VARIABLE=VALUE...]
run() { exits "$1" on_machine "${@:2}" "$checkout/scripts/run"; }

test_program_keeps_folder_arguments_streams_and_status() {
  exits 3 on_machine status=3 uid=0 absent=pkgconf "$checkout/scripts/run" --json - 'a b' <<<input
  [[ $(<out) == "[$scratch][--json][-][a b][input]" ]] || fail "standard output differs"
}

test_run_builds_the_program_alone() {
  run 0 absent=libgtest-dev
  has calls '--target peakbench$'
  lacks calls 'apt-get|micromamba|BUILD_TESTING=ON'
}

test_second_run_only_asks_the_build_tool() {
  run 0 driver=13.0 toolkit=13.0
  : >calls
  run 0 driver=13.0 toolkit=13.0
  lacks calls '--preset|nvidia-smi|apt-get|micromamba'
}

test_failed_build_does_not_run_an_old_program() {
  run 1 build_status=1
  lacks out .
}

test_root_installs_only_what_is_missing_and_names_it() {
  run 0 uid=0 absent='libfmt-dev pkgconf'
  has err 'missing packages: pkgconf libfmt-dev$'
  has calls '^apt-get install .*=[0-9]+ pkgconf libfmt-dev$'
}

test_sudo_is_used_where_it_works() {
  fake sudo '[[ $1 == -n ]] || "$@"'
  run 0 absent=pkgconf
  has calls '^sudo .*apt-get install .* pkgconf$'
  lacks calls micromamba
}

test_no_root_turns_to_conda_forge_once() {
  fake sudo 'exit 1'
  run 0 absent=pkgconf
  has err 'from conda-forge .* cmake>=4.4 .*libhwloc'
  lacks calls 'apt-get|sudo -v'
  : >calls
  run 0 absent=pkgconf
  lacks calls 'micromamba|sudo|--fresh'
}

test_old_distribution_uses_conda_forge_even_as_root() {
  run 0 uid=0 glibc=2.35
  has calls '^micromamba create'
  lacks calls apt-get
}

test_old_compiler_or_cmake_turns_to_conda_forge_and_says_why() {
  for old in gcc=15.2.0 cmake=4.3.9; do
    rm -rf "$checkout/.tools"
    run 0 uid=0 "$old"
    has err 'no GCC 16 with CMake 4.4'
    has err 'from conda-forge .*gxx>=16'
  done
}

test_missing_micromamba_is_fetched_from_its_makers() {
  mv bin/micromamba download
  fake curl "cp '$scratch/download' \"\${@: -2:1}\""
  run 0 absent=pkgconf
  has calls '^curl .* https://github.com/mamba-org/micromamba-releases/'
  has calls '^micromamba create'
}

test_failed_download_says_what_to_do() {
  rm bin/micromamba
  fake curl 'exit 6'
  run 2 absent=pkgconf
  has err 'Put one on PATH'
}

test_change_of_toolchain_configures_afresh() {
  run 0
  : >calls
  run 0 PEAKBENCH_PACKAGES=conda
  has calls '--fresh'
}

test_cuda_is_not_installed_without_a_gpu() {
  run 0
  lacks calls micromamba
}

test_toolkit_that_suits_the_driver_is_kept() {
  run 0 driver=12.2 toolkit=12.9
  lacks calls micromamba
  lacks err WARNING
}

test_gpu_without_a_toolkit_gets_one_no_newer_than_the_driver() {
  run 0 driver=13.1
  has calls '^micromamba create .*cuda-nvcc .*cuda-version>=12.8,<=13.1$'
  lacks err WARNING
}

test_toolkit_too_new_for_the_driver_is_replaced() {
  run 0 driver=12.4 toolkit=13.0
  has calls 'cuda-version>=12.8,<=12.8$'
  lacks err WARNING
}

test_driver_too_old_for_any_toolkit_is_a_warning() {
  run 0 driver=11.4
  has err 'WARNING.*CUDA 11.4 only'
  lacks calls micromamba
}

test_gpu_left_without_a_toolkit_is_a_warning_on_every_run() {
  for _ in first second; do
    run 0 driver=13.0 offline=1
    has err 'WARNING.*cannot measure the NVIDIA GPU'
  done
}

test_tests_get_their_packages_tools_arguments_and_status() {
  exits 8 on_machine uid=0 absent=jq toolkit=13.0 ctest_status=8 "$checkout/scripts/test" -R Units
  has calls '^apt-get install .* jq$'
  has calls '^micromamba create .*cuda-cuobjdump .*cuda-version>=13.0,<14$'
  has calls '^ctest --preset default -R Units$'
}

test_valgrind_is_installed_once_in_place_of_a_slow_one() {
  fake valgrind 'echo valgrind-3.19.0'
  run 0 zydis=/
  has calls '^micromamba create .*/.tools/valgrind .*valgrind>=3.23$'
  : >calls
  run 0 zydis=/
  lacks calls micromamba
}

test_valgrind_is_not_installed_where_it_would_add_nothing() {
  run 0 zydis=/ PEAKBENCH_PACKAGES=none
  run 0 zydis=/ PEAKBENCH_VALGRIND=/opt/valgrind
  fake valgrind 'echo valgrind-3.24.0'
  run 0 zydis=/
  lacks calls micromamba
}

test_valgrind_out_of_reach_stops_nothing_and_is_tried_again_for_count() {
  run 0 zydis=/ offline=1 uid=0 absent=valgrind
  has calls '^apt-get install .* valgrind$'
  has err 'found no Valgrind 3.23'
  : >calls
  run 0 zydis=/
  lacks calls micromamba
  exits 0 on_machine zydis=/ "$checkout/scripts/run" count -- true
  has calls '^micromamba create .*valgrind'
}

test_cpu_only_preset_leaves_the_gpu_alone() {
  exits 0 on_machine driver=13.0 "$checkout/scripts/test" --preset sanitize
  has calls '^ctest --preset sanitize$'
  lacks calls micromamba
}

test_bad_settings_are_named() {
  exits 2 on_machine "$checkout/scripts/test" --preset debug
  has err "no preset 'debug'"
  run 2 PEAKBENCH_PACKAGES=pip
  has err "PEAKBENCH_PACKAGES is 'pip'"
  run 2 PEAKBENCH_DRIVER_CUDA=new
  has err "PEAKBENCH_DRIVER_CUDA is 'new'"
}

"$1"
