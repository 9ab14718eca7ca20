#!/bin/sh
# install.sh install BUILD | install.sh uninstall
# Installs under $DESTDIR$PREFIX, from the root of the sources. Nothing installed names the prefix.
# The manifest lists each file, and each folder that had to be made, so that removal is exact.
set -eu
umask 022

MANIFEST=share/hsc/manifest

fail() {
  echo "$action: $*" >&2
  exit 1
}

record() {
  printf '%s\n' "$1" >>"$root/$MANIFEST"
}

# Prints the folders that it makes.
make_folder() {
  [ -d "$root/$1" ] && return
  case $1 in */*) make_folder "${1%/*}" ;; esac
  mkdir "$root/$1"
  printf '%s/\n' "$1"
}

# Makes room for a file. The old one is unlinked, as it may be running.
prepare() {
  make_folder "${1%/*}" >>"$root/$MANIFEST"
  if [ -e "$root/$1" ] || [ -L "$root/$1" ]; then rm -f "$root/$1"; fi
  record "$1"
}

# link TARGET PATH
link() {
  prepare "$2"
  ln -s "$1" "$root/$2"
}

# copy SOURCE PATH
copy() {
  prepare "$2"
  if [ -L "$1" ]; then
    cp -P "$1" "$root/$2"
  elif [ -x "$1" ]; then
    install -m 755 "$1" "$root/$2"
  else
    install -m 644 "$1" "$root/$2"
  fi
}

# copy_tree FOLDER PATH
copy_tree() {
  find "$1" -mindepth 1 \( -name '.*' -o -name __pycache__ \) -prune -o ! -type d -printf '%P\n' |
    LC_ALL=C sort | while IFS= read -r file; do copy "$1/$file" "$2/$file"; done
}

install_files() {
  folders=$(make_folder "${MANIFEST%/*}")
  [ -z "$folders" ] || record "$folders"
  record $MANIFEST

  copy "$build/hsc" bin/hsc
  copy_tree "$build/lib/hsc" lib/hsc
  copy_tree "$build/lib/pkgconfig" lib/pkgconfig
  [ ! -f "$build/lib/hsc/include/hsrt.h" ] || link ../lib/hsc/include/hsrt.h include/hsrt.h

  copy "$build/share/hsc.1" share/man/man1/hsc.1
  copy "$build/share/hsc.bash" share/bash-completion/completions/hsc
  copy "$build/share/hsc.zsh" share/zsh/site-functions/_hsc
  copy "$build/share/hsc.fish" share/fish/vendor_completions.d/hsc.fish
  copy_tree editors share/hsc/editors
  link ../../../../../hsc/editors/vim share/vim/vimfiles/pack/hsc/start/hsc

  copy README.md share/doc/hsc/README.md
  copy_tree docs share/doc/hsc/docs
  copy_tree spec share/doc/hsc/spec
  # Small systems leave out share/doc. The links there are for those in the pages.
  link ../../../lib/hsc/stdlib share/doc/hsc/stdlib
  for folder in programs examples platforms; do
    [ -d $folder ] || continue
    copy_tree $folder share/hsc/$folder
    link ../../hsc/$folder share/doc/hsc/$folder
  done
}

# A folder is listed before its contents. It stays if something else has been put there.
remove_files() (
  cd "$root"
  entries=$(tac $MANIFEST)
  printf '%s\n' "$entries" | grep -v -e '/$' -e "^$MANIFEST\$" | xargs -r -d '\n' rm -f --
  rm $MANIFEST
  printf '%s\n' "$entries" | grep '/$' | while IFS= read -r folder; do
    [ ! -d "$folder" ] || rmdir --ignore-fail-on-non-empty -- "$folder"
  done
)

action=$1
# Not every shell expands the tilde in `make PREFIX=~/.local`.
case $PREFIX in
/*) ;;
\~ | \~/*) PREFIX=$HOME${PREFIX#?} ;;
*) fail "PREFIX must be an absolute path, not '$PREFIX'" ;;
esac
root=${DESTDIR:-}$PREFIX
case $root in /*) ;; *) root=$PWD/$root ;; esac

if [ "$action" = uninstall ]; then
  [ -f "$root/$MANIFEST" ] || fail "'make install' has put nothing in $root; is PREFIX right?"
  [ -w "$root/$MANIFEST" ] || fail "cannot change $root; use sudo"
  remove_files
  echo "Removed hsc from $root."
else
  build=$2
  { mkdir -p "$root" 2>/dev/null && [ -w "$root" ]; } ||
    fail "cannot write to $root; use sudo, or another place, as with PREFIX=~/.local"
  [ ! -f "$root/$MANIFEST" ] || remove_files
  install_files
  echo "Installed hsc in $root."
fi
