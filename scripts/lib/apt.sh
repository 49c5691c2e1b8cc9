# shellcheck shell=bash
# The Debian and Ubuntu packages, and their installation.
# shellcheck source=scripts/lib/common.sh
source "${BASH_SOURCE[0]%/*}/common.sh"

# shellcheck disable=SC2034 # each script picks its lists
{
  build_packages=(g++ cmake ninja-build pkgconf libhwloc-dev libcli11-dev nlohmann-json3-dev
    libsimdjson-dev libfmt-dev libpapi-dev libbenchmark-dev)
  [[ $HOSTTYPE != x86_64 ]] || build_packages+=(libxbyak-dev libzydis-dev)
  test_packages=(libgtest-dev libgmock-dev qemu-user python3-jsonschema jq locales
    libopenblas0-pthread libblas3 liblapack3)
  cross_packages=(cmake ninja-build pkgconf g++-aarch64-linux-gnu qemu-user)
  lint_packages=(git clang-format-19 clang-tidy-19 shellcheck)
  ci_packages=(openmpi-bin ca-certificates curl)
  # Ubuntu has Chromium only as a snap. The browser test skips without it.
  if grep -qsx ID=debian /etc/os-release; then ci_packages+=(chromium); fi
}

# Debian 12 and Ubuntu 24.04 are the first with GCC 12 and CMake 3.25. The version of glibc dates
# their derivatives too.
apt_is_recent() {
  local glibc
  have apt-get && glibc=$(getconf GNU_LIBC_VERSION) && at_least "${glibc#glibc }" 2.36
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
