# shellcheck shell=bash
# Installs what is missing, and builds. Sourced by ./run and .ci/run, which set $root.

: "${root:?}"
# shellcheck source=scripts/packages.sh
. "$root/scripts/packages.sh"
build=$root/build
wheels=$root/.toolkit

say() { printf 'run: %s\n' "$*" >&2; }
die() {
  say "$@"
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

# Prints the path of an nvcc of 12.1 or later, if there is one.
find_nvcc() {
  local nvcc
  for nvcc in "${CUDACXX:-}" nvcc /usr/local/cuda/bin/nvcc; do
    if [[ $("$nvcc" --version 2>/dev/null) =~ release\ ([0-9]+)\.([0-9]+) ]] &&
      ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 1201)); then
      command -v "$nvcc"
      return
    fi
  done
}

fetch_toolkit() {
  local toolkit=$wheels/nvidia/cu13 driver
  driver=$(nvidia-smi --query-gpu=driver_version --format=csv,noheader 2>/dev/null || true)
  if [[ $driver =~ ^([0-9]+)\. ]] && ((BASH_REMATCH[1] < toolkit_driver)); then
    say "there is no nvcc 12.1 or later, and NVIDIA's wheels need driver $toolkit_driver; this machine has ${BASH_REMATCH[1]}."
    die "update the driver, or install a toolkit that it supports (12.1 or later), or build without CUDA: TEXELTAP_CUDA=OFF ./run"
  fi
  if [[ ! -e $toolkit/lib64 || ! -f $toolkit/include/cufft.h ]]; then
    fetch_wheels "${toolkit_wheels[@]}"
    ln -sf libcudart.so.13 "$toolkit/lib/libcudart.so" # CMake looks for these two.
    ln -sfn lib "$toolkit/lib64"
  fi
  echo "$toolkit/bin/nvcc"
}

cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt" 2>/dev/null || true; }

# configure [NAME=VALUE...] runs CMake unless the build already has these values.
configure() {
  local cuda=${TEXELTAP_CUDA:-$(cached TEXELTAP_CUDA)} setting nvcc options=()
  for setting in "TEXELTAP_CUDA=${cuda:=ON}" "$@"; do
    [[ -f $build/build.ninja && $(cached "${setting%%=*}") == "${setting#*=}" ]] || options+=("-D$setting")
  done
  ((${#options[@]})) || return 0
  [[ -f $build/build.ninja ]] || options=(-DTEXELTAP_TESTS=OFF "${options[@]}")
  if [[ $cuda == ON && -z $(cached CMAKE_CUDA_COMPILER) ]]; then
    nvcc=$(find_nvcc)
    [[ $nvcc ]] || nvcc=$(fetch_toolkit)
    options+=("-DCMAKE_CUDA_COMPILER=$nvcc")
  fi
  cmake -S "$root" --preset default --log-level=WARNING "${options[@]}" >&2
}

# The same, with all that the tests need.
configure_tests() {
  need_packages "${build_packages[@]}" "${test_packages[@]}"
  [[ -d $wheels/nanobind ]] || fetch_wheels "$nanobind_wheel"
  [[ -d $wheels/flip ]] || wheels=$wheels/flip fetch_wheels "$flip_wheel"
  [[ -x $wheels/jupyter/bin/jupyter-lab ]] || fetch_jupyter
  configure TEXELTAP_PYTHON=ON Python_EXECUTABLE=/usr/bin/python3 "$@"
}

# Silent when there is nothing to do.
compile() {
  ninja -C "$build" "$@" | sed -u '/^ninja: \(Entering\|no work\)/d; /Re-checking globbed/d' >&2
}
