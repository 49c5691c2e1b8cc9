# shellcheck shell=bash
# The Debian and Ubuntu packages, and their installation.
# shellcheck source=scripts/lib/common.sh
source "${BASH_SOURCE[0]%/*}/common.sh"

# shellcheck disable=SC2034 # each script picks its lists
{
  build_packages=(ninja-build pkgconf libhwloc-dev libcli11-dev nlohmann-json3-dev
    libsimdjson-dev libfmt-dev libpapi-dev libbenchmark-dev)
  [[ $HOSTTYPE != x86_64 ]] || build_packages+=(libxbyak-dev libzydis-dev)
  test_packages=(libgtest-dev libgmock-dev qemu-user python3-jsonschema jq locales
    libopenblas0-pthread libblas3 liblapack3)
  cross_packages=(ninja-build pkgconf binutils-aarch64-linux-gnu qemu-user)
  lint_packages=(git clang-format-22 clang-tidy-22 shellcheck)
  ci_packages=(openmpi-bin ca-certificates curl)
  # Ubuntu has Chromium only as a snap. The browser test skips without it.
  if grep -qsx ID=debian /etc/os-release; then ci_packages+=(chromium); fi
}

# apt supplies the libraries, from Debian 12 and Ubuntu 24.04 on; the version of glibc dates their
# derivatives too. The compiler and CMake must be there already.
apt_can_serve() {
  local glibc gcc cmake
  have apt-get && glibc=$(getconf GNU_LIBC_VERSION) && at_least "${glibc#glibc }" 2.36 || return 1
  # shellcheck disable=SC2086 # CXX may hold flags
  gcc=$(${CXX:-c++} -dumpversion 2>/dev/null) && at_least "$gcc" 16 &&
    read -r _ _ cmake < <(cmake --version 2>/dev/null) && at_least "$cmake" 4.4 && return
  say "found no GCC 16 with CMake 4.4, which a build on the distribution's libraries needs"
  return 1
}

# Prints those of the packages that are not installed.
apt_missing() {
  local installed package
  installed=$(dpkg-query --show --showformat=' ${Package}=${db:Status-Status} ' "$@" 2>/dev/null) ||
    true
  for package; do
    [[ $installed == *" $package=installed "* ]] || echo "$package"
  done
}

# Only an administrator at a terminal is asked for a password: sudo reports other users who try.
become_root() {
  if [[ $(id -u) == 0 ]]; then
    as_root=()
  else
    as_root=(sudo)
    sudo -n true 2>/dev/null ||
      { [[ -t 2 && " $(id -Gn) " =~ \ (sudo|admin|wheel)\  ]] && have sudo && sudo -v; }
  fi
}

# Installs those of the packages that are missing. Returns 1 if that needs a root we cannot become.
apt_install() {
  local missing as_root
  mapfile -t missing < <(apt_missing "$@")
  ((${#missing[@]} > 0)) || return 0
  say "missing packages: ${missing[*]}"
  become_root || return 1
  say "installing them with apt"
  # One unreachable third-party source fails the update, and need not stop the installation.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=120 "${missing[@]}" ||
    die "apt could not install ${missing[*]}. Set PEAKBENCH_PACKAGES=conda to use conda-forge."
}
