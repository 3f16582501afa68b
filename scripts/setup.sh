# shellcheck shell=bash
# Installs what is missing, and builds. Sourced by ./run and .ci/run, which set $root.

: "${root:?}"
# shellcheck source=scripts/packages.sh
. "$root/scripts/packages.sh"
build=$root/build
wheels=$root/.toolkit
# shellcheck source=scripts/toolchain.sh
. "$root/scripts/toolchain.sh"

say() { printf 'run: %s\n' "$*" >&2; }
die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# Root is asked for here and nowhere else.
need_packages() {
  command -v dpkg-query >/dev/null || return 0 # Elsewhere, CMake names what is missing.
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "installing ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2 || say "apt-get update failed; going on with the lists that are there"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
    die "apt-get could not install them; texeltap needs Debian 12, Ubuntu 24.04 or later"
}

# Wheels are unpacked aside and then merged, as pip will not add to a folder that is already there.
fetch_wheels() {
  need_packages python3-pip
  say "fetching $* into $wheels"
  rm -rf "$wheels/new"
  /usr/bin/python3 -m pip install --quiet --root-user-action ignore --no-deps --only-binary :all: --target "$wheels/new" "$@" >&2 ||
    die "pip could not fetch them"
  cp -alf "$wheels/new/." "$wheels"
  rm -rf "$wheels/new"
}

# For the test of a notebook. It sees Debian's NumPy.
fetch_jupyter() {
  say "fetching ${jupyter_wheels[*]} into $wheels/jupyter"
  /usr/bin/python3 -m venv --system-site-packages "$wheels/jupyter"
  "$wheels/jupyter/bin/pip" install --quiet --no-warn-conflicts "${jupyter_wheels[@]}" >&2 || die "pip could not fetch them"
}

cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt" 2>/dev/null || true; }

wants_cuda() {
  local cuda=${TEXELTAP_CUDA:-$(cached TEXELTAP_CUDA)}
  echo "${cuda:-ON}"
}

# It first refuses a system on which the build cannot work, unless there is such a build already.
need_build_packages() {
  [[ -f $build/build.ninja && $(cached TEXELTAP_CUDA) == "$(wants_cuda)" ]] || check_system "$(wants_cuda)"
  need_packages "${build_packages[@]}" "$@"
}

# configure [NAME=VALUE...] runs CMake unless the build already has these values.
configure() {
  local setting toolchain options=()
  for setting in "TEXELTAP_CUDA=$(wants_cuda)" "$@"; do
    [[ -f $build/build.ninja && $(cached "${setting%%=*}") == "${setting#*=}" ]] || options+=("-D$setting")
  done
  ((${#options[@]})) || return 0
  [[ -f $build/build.ninja ]] || options=(-DTEXELTAP_TESTS=OFF "${options[@]}")
  if [[ $(wants_cuda) == ON && (! -f $build/build.ninja || -z $(cached CMAKE_CUDA_COMPILER)) ]]; then
    toolchain=$(choose_toolchain)
    mapfile -t -O "${#options[@]}" options <<<"$toolchain"
  fi
  cmake -S "$root" --preset default --log-level=WARNING "${options[@]}" >&2 && return
  # CMake would keep the compilers that it failed with.
  rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles" "$build/build.ninja"
  die "CMake could not configure the build; the next ./run starts afresh"
}

# The same, with all that the tests need.
configure_tests() {
  need_build_packages "${test_packages[@]}"
  [[ -d $wheels/nanobind ]] || fetch_wheels "$nanobind_wheel"
  [[ -d $wheels/flip ]] || wheels=$wheels/flip fetch_wheels "$flip_wheel"
  [[ -x $wheels/jupyter/bin/jupyter-lab ]] || fetch_jupyter
  configure TEXELTAP_PYTHON=ON Python_EXECUTABLE=/usr/bin/python3 "$@"
}

# Silent when there is nothing to do.
compile() {
  ninja -C "$build" "$@" | sed -u '/^ninja: \(Entering\|no work\)/d; /Re-checking globbed/d' >&2
}
