# shellcheck shell=bash disable=SC2016 # the fakes' bodies are expanded when they run
# A copy of the scripts on a machine whose package managers, driver and CMake are fakes. Each fake
# logs to the file calls. The machine starts as a Debian 12 with GCC 16, CMake 4.4 and every
# package, no GPU and no root.
# shellcheck source=tests/setup/harness.sh
source "${BASH_SOURCE[0]%/*}/harness.sh"

checkout="$scratch/a checkout"
mkdir "$checkout" bin
cp -r "$source_dir"/{scripts,environment.yml} "$checkout"
touch calls

# Nothing else is on the path, so no test can reach a real package manager or the network.
for tool in bash cat chmod cp dirname env flock grep mkdir mv readlink rm sed sort touch xargs; do
  ln -s "$(command -v $tool)" bin
done

# fake NAME [BODY]
fake() { script "$scratch/bin/$1" "echo \"$1 \$*\" >>'$scratch/calls'; ${2:-}"; }

# on_machine [VARIABLE=VALUE...] COMMAND...
on_machine() { env -i PATH="$scratch/bin" checkout="$checkout" "$@"; }

fake getconf 'echo "glibc ${glibc:-2.36}"'
fake c++ 'echo "${gcc:-16}"'
fake id 'if [[ $1 == -u ]]; then echo "${uid:-1000}"; else echo users; fi'
fake dpkg-query 'for name in "${@:3}"; do
  [[ " ${absent:-} " == *" $name "* ]] || printf " %s=installed " "$name"
done'
fake apt-get 'echo apt chatter'
fake nvidia-smi '[[ -n ${driver:-} ]] && echo "| Driver Version: 1.2   CUDA Version: $driver |"'
fake micromamba 'echo conda chatter
[[ -z ${offline:-} ]] || exit 1
while [[ $1 != --prefix ]]; do shift; done
mkdir -p "$2"'
fake ctest 'exit "${ctest_status:-0}"'

# It finds the toolkit whose version is $toolkit, or the one that the scripts installed.
fake cmake '[[ $1 != --version ]] || { echo "cmake version ${cmake:-4.4.0}"; exit; }
echo cmake chatter; cat >/dev/null
build=$checkout/build
[[ " $* " != *" sanitize "* ]] || build=$checkout/build-sanitize
case $1 in
  --build) exit "${build_status:-0}" ;;
  *) [[ $* != *--fresh* ]] || rm -rf "$build/CMakeFiles" ;;
esac
mkdir -p "$build/CMakeFiles"
[[ -z ${CUDACXX:-} ]] || toolkit=12.8
echo "PEAKBENCH_CUDA_VERSION:INTERNAL=${toolkit:-}" >"$build/CMakeCache.txt"
echo "zydis_DIR:PATH=${zydis:-zydis_DIR-NOTFOUND}" >>"$build/CMakeCache.txt"'

script "$checkout/build/peakbench" 'printf "[%s]" "$PWD" "$@" "$(cat)"; exit "${status:-0}"'
exec </dev/null
