# shellcheck shell=bash
# Makes sure that the build can measure this machine's NVIDIA GPU, and says so if it cannot.
# shellcheck source=scripts/lib/conda.sh
source "${BASH_SOURCE[0]%/*}/conda.sh"

oldest_cuda=12.8
# GCC 14 is the newest that every toolkit from 12.8 on accepts. The oldest glibc gives objects that
# link on every system we build on.
cuda_packages=(cuda-nvcc cuda-cupti-dev "gxx_linux-${HOSTTYPE/x86_64/64}=14"
  "sysroot_linux-${HOSTTYPE/x86_64/64}=2.28")
cuda_test_packages=(cuda-cuobjdump cuda-nvdisasm cuda-nvml-dev)

# Prints the newest CUDA that the driver supports, or nothing if no driver sees a GPU.
driver_cuda_version() {
  local report
  if [[ -n ${PEAKBENCH_DRIVER_CUDA:-} ]]; then
    [[ $PEAKBENCH_DRIVER_CUDA =~ ^[0-9]+\.[0-9]+$ ]] ||
      die "PEAKBENCH_DRIVER_CUDA is '$PEAKBENCH_DRIVER_CUDA'. Give a CUDA version, such as 12.4."
    echo "$PEAKBENCH_DRIVER_CUDA"
  elif report=$(nvidia-smi 2>/dev/null) && [[ $report =~ CUDA[A-Z\ ]*Version:\ *([0-9.]+) ]]; then
    echo "${BASH_REMATCH[1]}"
  fi
}

# A driver runs code from any toolkit of its own major version, or of an older one.
build_suits_driver() {
  local built
  built=$(cached PEAKBENCH_CUDA_VERSION)
  [[ -n $built ]] && at_least "${1%%.*}" "${built%%.*}"
}

provide_cuda() {
  local driver newest=$oldest_cuda
  # nvidia-smi takes seconds on an idle GPU, so a build that has passed is not checked again.
  local passed=$build/CMakeFiles/suits-driver${PEAKBENCH_DRIVER_CUDA:-}
  [[ ! -e $passed ]] || return 0
  driver=$(driver_cuda_version)
  # The program itself warns of a GPU that has no driver.
  [[ -n $driver ]] || return 0
  if ! at_least "$driver" "${oldest_cuda%%.*}"; then
    warn "the NVIDIA driver supports CUDA $driver only, so the GPU cannot be measured." \
      "Install driver 525 or later and run this again."
    return
  fi

  if ! build_suits_driver "$driver"; then
    say "found no CUDA toolkit that suits this compiler and a driver for CUDA $driver"
    if at_least "$driver" "$oldest_cuda"; then newest=$driver; fi
    if conda_install cuda "${cuda_packages[@]}" "cuda-version>=$oldest_cuda,<=$newest"; then
      configure
    fi
  fi
  if build_suits_driver "$driver"; then
    touch "$passed"
  else
    warn "this build cannot measure the NVIDIA GPU, for want of a CUDA toolkit. Install one from" \
      "$oldest_cuda to $newest and run this again."
  fi
}

# Fetches the disassembler and the header that the GPU tests read, if the toolkit lacks them.
provide_cuda_test_tools() {
  local version
  version=$(cached PEAKBENCH_CUDA_VERSION)
  [[ -z $version || (-x $(cached CUOBJDUMP) && -d $(cached NVML_INCLUDE_DIR)) ]] && return
  if conda_install cuda-tools "${cuda_test_packages[@]}" \
    "cuda-version>=$version,<$((${version%%.*} + 1))"; then
    configure -DBUILD_TESTING=ON
  else
    warn "the tests that read the GPU kernels' machine code will skip, for want of cuobjdump."
  fi
}
