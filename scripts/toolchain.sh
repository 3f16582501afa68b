# shellcheck shell=bash
# Chooses an nvcc, and a host compiler, that work for this machine's driver and GPU. Sourced by setup.sh.

: "${wheels:?}" "${cuda12_driver:?}" "${cuda13_driver:?}" "${nvjpeg_wheel:?}" "${toolkit_wheels:?}" "${toolkit_wheels_for_new_glibc:?}"

# Each prints nothing if there is no NVIDIA driver.
ask_driver() { nvidia-smi "--query-gpu=$1" --format=csv,noheader 2>/dev/null || true; }
driver_release() { ask_driver driver_version | sed -n '1s/^\([0-9]\+\)\..*/\1/p'; }
gpu_architectures() { ask_driver compute_cap | sed -n 's/^\([0-9]\+\)\.\([0-9]\)$/\1\2/p' | awk '$1 >= 75' | sort -u; }

# As 236 for glibc 2.36.
glibc_version() { getconf GNU_LIBC_VERSION | awk -F '[ .]' '{ print $2 * 100 + $3 }'; }

# Prints each installed nvcc of 12.1 or later whose programs the driver can run.
usable_nvccs() {
  local nvcc driver
  driver=$(driver_release)
  for nvcc in "${CUDACXX:-}" nvcc "${CUDA_PATH:-/usr/local/cuda}"{,-*}/bin/nvcc; do
    [[ $("$nvcc" --version 2>/dev/null) =~ release\ ([0-9]+)\.([0-9]+) ]] || continue
    ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 1201)) || continue
    ((${driver:-9999} >= (BASH_REMATCH[1] >= 13 ? cuda13_driver : cuda12_driver))) || continue
    command -v "$nvcc"
  done
}

die_of_old_driver() {
  die "driver $(driver_release) cannot run CUDA 13, and no CUDA 12 toolkit that works for this GPU is installed. Do one of these:
  - install driver $cuda13_driver or later, and ./run fetches the compiler;
  - install a CUDA toolkit from 12.1 to 12.9, or name its nvcc in CUDACXX;
  - run the filters on the CPU: TEXELTAP_CUDA=OFF ./run"
}

# What can be known before anything is installed. The argument is ON for a build with CUDA.
check_system() {
  local driver
  (($(glibc_version) >= 236)) || ! command -v dpkg-query >/dev/null ||
    die "this system's libraries are too old. Build on Debian 12, Ubuntu 24.04 or later; a container of either will do"
  driver=$(driver_release)
  if [[ $1 == ON && $driver ]] && ((driver < cuda13_driver)) && [[ -z $(usable_nvccs) ]]; then die_of_old_driver; fi
}

# Prints a host compiler with which this nvcc compiles C++20 for the GPUs, or fails.
host_compiler_for() {
  local host architecture options=() scratch
  for architecture in $(gpu_architectures); do options+=("-gencode=arch=compute_$architecture,code=sm_$architecture"); done
  scratch=$(mktemp -d)
  printf '#include <cmath>\n#include <string>\n__global__ void probe(float* v) { *v = rsqrtf(*v); }\n' >"$scratch/probe.cu"
  for host in "${CUDAHOSTCXX:-}" "${CXX:-}" g++ g++-{15,14,13,12}; do
    command -v "$host" >/dev/null || continue
    "$1" -std=c++20 -ccbin "$host" "${options[@]}" -c "$scratch/probe.cu" -o "$scratch/probe.o" &>"$scratch/log" || continue
    rm -r "$scratch"
    command -v "$host"
    return
  done
  say "$1 does not work here: $(grep -m 1 -iE 'error|fatal' "$scratch/log" 2>/dev/null || echo 'there is no g++')"
  rm -r "$scratch"
  return 1
}

# Prints the path of nvcc from NVIDIA's wheels.
fetch_toolkit() {
  local toolkit=$wheels/nvidia/cu13 wanted=("${toolkit_wheels[@]}")
  (($(glibc_version) < 242)) || wanted=("${toolkit_wheels_for_new_glibc[@]}")
  if [[ $(cat "$toolkit/wheels.txt" 2>/dev/null) != "${wanted[*]}" ]]; then
    fetch_wheels "${wanted[@]}"
    ln -sf libcudart.so.13 "$toolkit/lib/libcudart.so" # CMake looks for these two.
    ln -sfn lib "$toolkit/lib64"
    echo "${wanted[*]}" >"$toolkit/wheels.txt"
  fi
  echo "$toolkit/bin/nvcc"
}

# An installed CUDA 13 toolkit may lack nvJPEG.
need_nvjpeg() {
  [[ $("$1" --version) == *"release 13."* && ! -f $wheels/nvidia/cu13/include/nvjpeg.h ]] || return 0
  "$1" -ccbin "$2" -E -x cu -include nvjpeg.h /dev/null &>/dev/null || fetch_wheels "$nvjpeg_wheel"
}

# Prints CMake's options for the first toolchain that works, one on each line.
choose_toolchain() {
  local nvcc host='' driver
  while IFS= read -r nvcc; do
    ! host=$(host_compiler_for "$nvcc") || break
  done < <(usable_nvccs)
  if [[ -z $host ]]; then
    driver=$(driver_release)
    ((${driver:-9999} >= cuda13_driver)) || die_of_old_driver
    nvcc=$(fetch_toolkit)
    host=$(host_compiler_for "$nvcc") ||
      die "no nvcc works here. Install g++ 15 or earlier, or run the filters on the CPU: TEXELTAP_CUDA=OFF ./run"
  fi
  need_nvjpeg "$nvcc" "$host"
  printf '%s\n' "-DCMAKE_CUDA_COMPILER=$nvcc" "-DCMAKE_CUDA_HOST_COMPILER=$host"
}
