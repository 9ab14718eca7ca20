#!/bin/sh
# packages.sh check|install GROUP...
# Names, or installs, the Debian packages that a group needs and lacks. The groups are build, test,
# bench, lint, fuzz, dist, deb and clean_root.
# It looks for the things themselves, so a copy from outside the package manager will do.
set -eu

CC=${CC:-cc}
CLIP=/usr/share/doc/opencv-doc/examples/data/vtest.avi
SPEECH=/usr/share/sounds/alsa/Front_Center.wav
missing=

# need PACKAGE COMMAND...: the package is missing if the command fails.
need() {
  package=$1
  shift
  case "$missing " in *" $package "*) return ;; esac
  "$@" >/dev/null 2>&1 || missing="$missing $package"
}

has_header() {
  # shellcheck disable=SC2086 # both may hold several words
  printf '#include <%s>\n' "$@" | $CC ${CPPFLAGS:-} -E -x c -
}

has_module() {
  "${PYTHON:-python3}" -c "import $1" || /usr/bin/python3 -c "import $1"
}

needs_of_build() {
  need make command -v make
  need gcc command -v "${CC%% *}"
  need libc6-dev has_header stdio.h
  need re2c command -v re2c
  need lemon command -v lemon
  need libpng-dev has_header png.h
  need libjpeg-dev has_header stdio.h jpeglib.h
  need libsndfile1-dev has_header sndfile.h
  need libncurses-dev has_header curses.h
  need opencl-c-headers has_header CL/cl.h
  need pkg-config command -v pkg-config
  need libxml2-dev pkg-config --exists libxml-2.0
  need libfann-dev has_header fann.h
  need libsvm-dev has_header libsvm/svm.h
}

needs_of_test_and_bench() {
  need python3-numpy has_module numpy
  need python3-scipy has_module scipy
  need python3-opencv has_module cv2
  need ocl-icd-libopencl1 sh -c '/sbin/ldconfig -p | grep -F libOpenCL.so.1'
  need clang command -v clang
  need ffmpeg command -v ffmpeg
  need opencv-doc test -f $CLIP
  need alsa-utils test -f $SPEECH
}

# VOLK's packages are libvolk2-* before Debian 13 and Ubuntu 24.04. They are named once apt's lists
# are up to date.
needs_of_peer_headers() {
  need libvolk-dev has_header volk/volk.h
  need libopenblas-dev has_header openblas_config.h
  need libfftw3-dev has_header fftw3.h
}

needs_of_bench() {
  needs_of_test_and_bench
  needs_of_peer_headers
  need libvips-tools command -v vips
  need python3-venv has_module ensurepip
  need libvolk-bin command -v volk_profile
  need gnuradio has_module gnuradio.gr
}

needs_of_test() {
  needs_of_test_and_bench
  need libcmocka-dev has_header stdarg.h stddef.h setjmp.h cmocka.h
  need pocl-opencl-icd grep -rq pocl /etc/OpenCL/vendors
  need python3-pil has_module PIL
  need g++ command -v c++
  need openmpi-bin command -v mpirun
  need libopenmpi-dev command -v mpicc
  need ocl-icd-opencl-dev pkg-config --exists OpenCL
  need oclgrind command -v oclgrind
  need tmux command -v tmux
  need graphviz command -v dot
  need chromium command -v chromium
  need python3-skimage has_module skimage
  need groff-base command -v groff
  need zsh command -v zsh
  need fish command -v fish
  need vim command -v vim
  need nodejs command -v node
}

links_a_fuzzer() {
  # shellcheck disable=SC2086 # it may hold several words
  echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' |
    ${FUZZ_CC:-clang} -fsanitize=fuzzer,address,undefined -x c -o /dev/null -
}

needs_of_fuzz() {
  need clang command -v clang
  need libclang-rt-dev links_a_fuzzer
  need python3-numpy has_module numpy
  need python3-pil has_module PIL
  need ffmpeg command -v ffmpeg
}

needs_of_dist() {
  need git command -v git
}

needs_of_deb() {
  need dpkg-dev command -v dpkg-shlibdeps
}

needs_of_clean_root() {
  need git command -v git
  need debootstrap test -x /usr/sbin/debootstrap
}

needs_of_lint() {
  needs_of_peer_headers
  need libcmocka-dev has_header stdarg.h stddef.h setjmp.h cmocka.h
  need clang-format command -v clang-format
  need clang-tidy command -v clang-tidy
  need python3-venv has_module ensurepip
}

apt_get() {
  set -- env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=120 "$@"
  [ "$(id -u)" = 0 ] || set -- sudo "$@"
  "$@" </dev/null
}

action=$1
shift
for group; do
  "needs_of_$group"
done
[ -n "$missing" ] || exit 0

if [ "$action" = check ] || ! command -v apt-get >/dev/null; then
  echo "These are missing, under their Debian names:$missing" >&2
  echo "On Debian or Ubuntu, the same make command with 'setup' added installs them." >&2
  exit 1
fi

echo "Installing:$missing"
apt_get update || echo "Some package lists are out of date; trying with them." >&2
if ! apt-cache show libvolk-dev 2>/dev/null | grep -q '^Version'; then
  missing=$(echo "$missing" | sed 's/libvolk-/libvolk2-/g')
fi
# Container images tell dpkg to leave out /usr/share/doc, where the test clip lies.
# shellcheck disable=SC2086
apt_get install --reinstall --no-install-recommends \
  -o 'Dpkg::Options::=--path-include=/usr/share/doc/opencv-doc/*' $missing
