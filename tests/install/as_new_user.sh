#!/bin/sh
# as_new_user.sh deb|archive|clone
# What a new user types. clean_root.sh runs it in a minimal system, with the download in /given.
set -eux
[ -d /given ]
export DEBIAN_FRONTEND=noninteractive
cd

get() {
  apt-get install -q -y --no-install-recommends "$@"
}

is_png() {
  head -c 4 "$1" | grep -aq PNG
}

# fails_with TEXT COMMAND...
fails_with() {
  text=$1
  shift
  status=0
  "$@" 2>message || status=$?
  cat message
  [ $status = 1 ] && grep -q "$text" message
}

# use HSC DOCUMENTS: what must work without any optional package. DOCUMENTS holds README.md.
use() {
  "$1" --version
  "$1" list | grep Canny
  "$1" run -e 'Gray | Gaussian(1.5) | Canny(50, 150)' "$2/docs/astronaut.png" edges.png
  is_png edges.png

  # The README's own filter, compiled and interpreted.
  awk '/^```/ && is_inside { exit } is_inside; /^```hs/ { is_inside = 1 }' "$2/README.md" >emboss.hs
  "$1" emboss.hs -o emboss
  ./emboss "$2/docs/astronaut.png" out.png
  "$1" run --interpret emboss.hs "$2/docs/astronaut.png" expected.png
  is_png out.png
  cmp out.png expected.png

  "$1" --explain=html "$2/programs/edges.hs" --platform "$2/platforms/xeon-h100.xml" -o edges.html
  grep -q H100 edges.html
  "$1" devices | grep cpu
  fails_with ffmpeg ./emboss out.png out.mp4
}

use_optional_formats() {
  hsc run -e 'Resize(128, 128)' /usr/share/doc/hsc/docs/astronaut.png photo.jpg
  hsc run -e 'Gray | Gaussian(1.5) | Canny(50, 150)' photo.jpg from-jpeg.png
  is_png from-jpeg.png
  ffmpeg -v error -f lavfi -i testsrc=duration=0.2 -pix_fmt yuv420p clip.mp4
  hsc run -e 'Resize(1280, 720) | TemporalDenoise' clip.mp4 clean.mp4
  ffprobe clean.mp4 2>&1 | grep 1280x720
  ffmpeg -v error -i clip.mp4 -f yuv4mpegpipe - | ./emboss | ffprobe - 2>&1 | grep gray
  ffmpeg -v error -f lavfi -i sine=duration=0.2 tone.flac
  hsc run -e 'Identity<float>' tone.flac copy.flac
  ffprobe copy.flac 2>&1 | grep 'Audio: flac'
}

# They must find the package's files with no configuration.
use_other_tools() {
  get man-db vim zsh fish bash-completion pkgconf
  man hsc | grep -e --no-overlap
  vim -es -N -u /etc/vim/vimrc -c 'filetype on | edit emboss.hs' -c 'call writefile([&ft], "type")' -c q
  grep -x hsc type
  bash -c '. /usr/share/bash-completion/bash_completion; _completion_loader hsc; complete -p hsc' |
    grep -w _hsc
  zsh -fc 'autoload compinit; compinit -D; echo $_comps[hsc]' | grep -x _hsc
  fish -c 'complete -C "hsc --fast"' | grep fast-math
  pkg-config --libs hsc | grep -e -lhsrt
}

from_deb() {
  get /given/hsc_*.deb
  use hsc /usr/share/doc/hsc
  fails_with libjpeg ./emboss out.png out.jpg
  # shellcheck disable=SC2016 # this is dpkg's variable
  apt-get satisfy -q -y --no-install-recommends "$(dpkg-query -W -f '${Recommends}' hsc)"
  use_optional_formats
  use_other_tools
  apt-get purge -q -y hsc
  [ -z "$(find /usr -name 'hsc*' -o -name 'hsrt*')" ]
}

from_archive() {
  get make
  tar xf /given/hsc-*.tar.gz
  cd hsc-*/
  make -j"$(nproc)" setup demo
  is_png build/demo/edges.png
  find /usr/local | sort >/root/before
  make install
  make setup deb
  [ ! -e /usr/bin/git ]

  mkdir /root/empty
  cd /root/empty
  mv /root/hsc-*/ /root/away
  use hsc /usr/local/share/doc/hsc
  pkg-config --modversion hsc
  make -C /root/away uninstall
  find /usr/local | sort | diff /root/before -
}

from_clone() {
  get make git
  git clone file:///given/hsc.git 'my hsc'
  cd 'my hsc'
  make -j"$(nproc)" setup demo
  is_png build/demo/edges.png
  [ -z "$(git status --porcelain)" ]
  use build/hsc .
}

apt-get update -q
"from_$1"
