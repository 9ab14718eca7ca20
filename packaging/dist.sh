#!/bin/sh
# dist.sh BUILD VERSION
# Writes the sources of the current commit to BUILD/hsc-VERSION.tar.gz.
set -eu

archive=$1/hsc-$2.tar.gz
if [ ! -e .git ] || ! command -v git >/dev/null; then
  echo "dist: this needs git and a clone, to tell the sources from other files" >&2
  exit 1
fi
git diff --quiet HEAD || echo "dist: changes that are not committed are left out" >&2
mkdir -p "$1"
git -c tar.umask=022 archive --prefix="hsc-$2/" -o "$archive" HEAD
echo "Wrote $archive."
