# shellcheck shell=bash
# conda-forge environments under .tools/, which need no root.
# shellcheck source=scripts/lib/cmake.sh
source "${BASH_SOURCE[0]%/*}/cmake.sh"

fetch_micromamba() {
  local platform=linux-${HOSTTYPE/x86_64/64}
  local url=https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform
  say "fetching $url"
  if have curl; then
    curl --fail --silent --show-error --location --output "$1.part" "$url"
  else
    wget --quiet --output-document "$1.part" "$url"
  fi && chmod +x "$1.part" && mv "$1.part" "$1"
}

# conda_install NAME SPEC... makes .tools/NAME hold the packages. Returns 1 if it cannot.
conda_install() {
  local prefix=$tools/$1 micromamba
  shift
  # An environment holds its own path, so one that has moved is made again.
  local wanted="$prefix $*" stamp=$prefix/peakbench-packages
  [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return

  say "installing from conda-forge into $prefix: $*"
  micromamba=$(command -v micromamba) || micromamba=$tools/micromamba
  if [[ ! -x $micromamba ]] && ! fetch_micromamba "$micromamba"; then
    say "cannot fetch micromamba with curl or wget. Put one on PATH, or at $micromamba."
    return 1
  fi
  rm -rf "$prefix"
  XDG_CACHE_HOME=$tools/mamba "$micromamba" create --yes --root-prefix "$tools/mamba" \
    --prefix "$prefix" --override-channels --channel conda-forge "$@" && echo "$wanted" >"$stamp"
}

# Installs environment.yml, and builds with it from here on.
use_conda_toolchain() {
  local specs prefix=$tools/conda
  mapfile -t specs < <(sed -n '/^dependencies:/,$ s/^  - \([^ ]*\).*/\1/p' "$root/environment.yml")
  if [[ $HOSTTYPE != x86_64 ]]; then
    mapfile -t specs < <(printf '%s\n' "${specs[@]/linux-64/linux-$HOSTTYPE}" | grep -v xbyak)
  fi
  conda_install conda "${specs[@]}" ||
    die "conda-forge could not supply the packages. docs/install.md lists the other ways to build."
  export PATH=$prefix/bin:$PATH CXX=$prefix/bin/g++ CMAKE_PREFIX_PATH=$prefix
  # The system's libraries are built for another glibc than the one this compiler links with.
  export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
  toolchain_options+=("-DCMAKE_IGNORE_PREFIX_PATH=/;/usr;/usr/local")
}
