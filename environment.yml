# The conda-forge packages that build and test peakbench where apt cannot supply them.
name: peakbench
channels:
  - conda-forge
dependencies:
  - gxx>=16
  - sysroot_linux-64=2.28 # so the program starts on RHEL 8 and on anything newer
  - cmake>=4.4
  - ninja
  - pkg-config
  - libhwloc
  - libxml2-devel # with zlib, what pkg-config needs to find hwloc
  - zlib
  - xbyak
  - cli11
  - nlohmann_json
  - simdjson
  - fmt
  - papi
  - benchmark
  - gtest
  - gmock
  - jsonschema
  - jq
  - libblas # with liblapack, for the tests of the blas suite
  - liblapack
