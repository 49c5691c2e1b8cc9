# shellcheck shell=bash
# The build folder, and when CMake has to configure it again.
# shellcheck source=scripts/lib/common.sh
source "${BASH_SOURCE[0]%/*}/common.sh"

preset=default
build=$root/build
toolchain_options=()

choose_preset() {
  preset=$1
  case $preset in
    default) build=$root/build ;;
    no-cuda | sanitize) build=$root/build-$preset ;;
    *) die "there is no preset '$preset'. Choose default, no-cuda or sanitize." ;;
  esac
}

# Prints a variable of the build's CMake cache.
cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

# Builds with the toolkit under .tools/, if one has been installed.
use_installed_cuda() {
  local stamp=$tools/cuda/peakbench-packages
  [[ -f $stamp && $(<"$stamp") == "$tools/cuda "* ]] || return 0
  export CUDACXX=$tools/cuda/bin/nvcc CUDAHOSTCXX=$tools/cuda/bin/$HOSTTYPE-conda-linux-gnu-g++
}

# Runs CMake if there are options to set, and from scratch if the compilers or packages changed.
configure() {
  local stamp=$build/CMakeFiles/toolchain toolchain options=("$@")
  use_installed_cuda
  toolchain=$(
    echo "$root ${CXX:-} ${CUDACXX:-} ${CUDAHOSTCXX:-} ${CUDA_HOME:-}"
    command -v cmake nvcc /usr/local/cuda/bin/nvcc | xargs -rd '\n' readlink -f || true
    cat "$tools"/{conda,cuda}/peakbench-packages 2>/dev/null || true
  )
  if [[ ! -f $stamp || $(<"$stamp") != "$toolchain" ]]; then
    options=(--fresh -DBUILD_TESTING=OFF "${toolchain_options[@]}" "$@")
  fi
  ((${#options[@]} > 0)) || return 0
  cmake -S "$root" --preset "$preset" --log-level=WARNING "${options[@]}"
  echo "$toolchain" >"$stamp"
}
