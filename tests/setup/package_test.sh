#!/usr/bin/env bash
# The installed program needs nothing of the build: not its folder, and none of its packages.
# shellcheck source=tests/setup/harness.sh
source "${BASH_SOURCE[0]%/*}/harness.sh"

# What every host has, or has with its driver.
host_libraries='/(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|util|stdc\+\+|gcc_s|cuda|nv.*|dxcore))\.so[.0-9]*$'

# Moves the prefix, measures with it from another folder, and audits every library that was loaded.
expect_relocatable() {
  local prefix="$scratch/moved here"
  mv "$1" "$prefix"
  mkdir elsewhere
  ln -s "$prefix/bin/peakbench" elsewhere/peakbench

  exits 0 env -i -C elsewhere LD_DEBUG=files LD_DEBUG_OUTPUT="$scratch/loader" \
    ./peakbench --device cpu --filter 'add.fp64.*' --json -
  jq -e '[.devices[0].rows[] | select(.rate > 0)] != []' out >/dev/null || fail "nothing was measured"

  sed -n 's/.*calling init: //p' loader.* >loaded
  has loaded "^$prefix/.*libhwloc"
  if grep -vF "$prefix/" loaded | grep -vE "$host_libraries"; then
    fail "the libraries above came from outside the package"
  fi

  objdump -p "$prefix/bin/peakbench" >headers
  has headers 'RPATH +[$]ORIGIN/../lib/peakbench$'
  find "$prefix" -type f >files
  lacks files '/(ld-linux.*|libc|libm|libcuda|libnvidia.*)\.so|_tests$'
  has files /lib/peakbench/libpapi
  has files /share/doc/peakbench/LICENSE
  has files /share/doc/peakbench/docs/install.md
}

test_tarball_runs_elsewhere() {
  exits 0 "$CPACK" --config "$BUILD/CPackConfig.cmake" -B "$scratch"
  mkdir unpacked
  tar -xf peakbench-*.tar.gz -C unpacked
  expect_relocatable unpacked/*
}

test_staged_install_runs_elsewhere() {
  exits 0 env DESTDIR="$scratch/stage" "$CMAKE" --install "$BUILD" --prefix /opt/peakbench
  expect_relocatable stage/opt/peakbench
}

test_a_program_that_needs_a_newer_glibc_is_refused() {
  local check=$source_dir/scripts/check-glibc
  mkdir package
  echo GLIBC_2.99 >package/notes.txt
  exits 2 "$check" 2.28 package
  has err 'holds no program'
  cp "$BUILD/peakbench" package
  exits 2 "$check" 2.9 package
  has err 'which is newer than 2\.9'
  exits 0 "$check" 2.100 package
}

"$1"
