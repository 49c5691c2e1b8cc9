# shellcheck shell=bash
# Takes a fresh checkout to a finished build: packages, CMake, CUDA, Valgrind.
# shellcheck source=scripts/lib/cuda.sh
source "${BASH_SOURCE[0]%/*}/cuda.sh"
# shellcheck source=scripts/lib/valgrind.sh
source "${BASH_SOURCE[0]%/*}/valgrind.sh"

# Provides the apt packages named, or else environment.yml.
provide_packages() {
  case ${PEAKBENCH_PACKAGES:-auto} in
    auto)
      # A checkout that has turned to conda-forge stays with it, so that nothing is built twice.
      if [[ -f $tools/conda/peakbench-packages ]] || ! apt_can_serve || ! apt_install "$@"; then
        use_conda_toolchain
      fi
      ;;
    apt) apt_install "$@" || die "installing them needs root or sudo." ;;
    conda) use_conda_toolchain ;;
    none) ;;
    *) die "PEAKBENCH_PACKAGES is '$PEAKBENCH_PACKAGES'. Choose auto, apt, conda or none." ;;
  esac
}

# build_project program|tests [COMMAND], where COMMAND is the one of peakbench that is about to run.
# Standard input and output are left for what runs afterwards.
build_project() {
  mkdir -p "$tools"
  {
    # Ranks of one job may all start here at once. Some cluster file systems have no locks.
    flock 9 || true
    if [[ $1 == tests ]]; then
      provide_packages "${build_packages[@]}" "${test_packages[@]}"
    else
      provide_packages "${build_packages[@]}"
    fi
    configure
    [[ $preset != default ]] || provide_cuda
    if [[ $1 == tests || ${2:-} == count ]]; then provide_valgrind retry; else provide_valgrind; fi
    if [[ $1 == tests ]]; then
      configure -DBUILD_TESTING=ON
      provide_cuda_test_tools
      cmake --build "$build"
    else
      cmake --build "$build" --target peakbench
    fi
  } </dev/null >&2 9>"$tools/lock"
}
