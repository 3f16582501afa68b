# shellcheck shell=bash disable=SC2034
# What ./run installs. Sourced by it.

# Debian and Ubuntu packages.
build_packages=(
  g++ cmake ninja-build pkg-config python3-glad
  libcli11-dev libegl-dev libfmt-dev libglfw3-dev libimgui-dev libkissfft-dev libxxhash-dev
  nlohmann-json3-dev libexif-dev libjpeg-dev liblcms2-dev libopenexr-dev libpng-dev libstb-dev libtiff-dev libwebp-dev
  libavif-dev libexempi-dev libheif-dev libjxl-dev libraw-dev libwebsockets-dev libzip-dev
  libavdevice-dev libavformat-dev libswresample-dev libswscale-dev libxcb-composite0-dev libxcb-randr0-dev libxcb-shm0-dev
  libegl-mesa0 libgl1 libgl1-mesa-dri
)
test_packages=(
  ffmpeg libgmock-dev libgtest-dev libopencv-imgcodecs-dev libopencv-imgproc-dev libopengl-dev libx11-dev xdotool
  libavif-bin libheif-examples libimage-exiftool-perl libjxl-tools
  dpkg-dev file python3-dev python3-distributed python3-numpy python3-pil python3-pytest python3-tifffile
  python3-opencv python3-scipy
  chromium chromium-driver python3-selenium python3-venv python3-websocket xauth xvfb
)
bench_batch_packages=(python3-opencv time)
bench_remote_packages=(python3-numpy python3-pil python3-websocket)
wheel_packages=(
  dpkg-dev make nasm python3-dev python3-venv
  libdav1d-dev libde265-dev libdeflate-dev liblerc-dev liblzma-dev libopenh264-dev libopus-dev libvpx-dev libzstd-dev
  libwayland-dev libxcursor-dev libxi-dev libxinerama-dev libxkbcommon-dev libxrandr-dev
)
fuzz_packages=(clang-19 libclang-rt-19-dev libomp-19-dev llvm-19)
lint_packages=(clang-format-19 clang-tidy-19 eslint git libomp-19-dev mypy node-typescript shellcheck)

nvjpeg_wheel=nvidia-nvjpeg==13.0.1.86
# NVIDIA's wheels, which make a toolkit only when their versions belong together.
toolkit_wheels=(
  nvidia-cuda-nvcc==13.0.88 nvidia-nvvm==13.0.88 nvidia-cuda-crt==13.0.88 nvidia-cuda-nvrtc==13.0.88
  nvidia-nvjitlink==13.0.88 nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85 nvidia-nvtx==13.0.85
  nvidia-cufft==12.0.0.61 "$nvjpeg_wheel"
)
# Those headers clash with glibc 2.42 and later. Driver 580 runs this toolkit's machine code, but not its PTX.
toolkit_wheels_for_new_glibc=(
  nvidia-{cuda-nvcc,nvvm,cuda-crt,cuda-nvrtc,nvjitlink,cuda-runtime,cuda-cccl,nvtx}"==13.2.86" nvidia-cufft==12.2.0.57
  "$nvjpeg_wheel"
)
cuda12_driver=525
cuda13_driver=580
npp_wheel=nvidia-npp==13.0.1.2
nanobind_wheel=nanobind==3.1.0
wheel_tools=(auditwheel==6.4.2 patchelf==0.17.2.4 scikit-build-core==0.11.6 wheel==0.45.1)
jupyter_wheels=(jupyterlab==4.4.10 jupyter-server-proxy==4.4.0)
flip_wheel=flip-evaluator==1.7
ruff_wheel=ruff==0.14.0
