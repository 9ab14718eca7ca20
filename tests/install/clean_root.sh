#!/bin/sh
# clean_root.sh BUILD VERSION WAY...
# Installs hsc as a new user would, in a minimal Debian system of its own for each way: deb, archive
# or clone. `make test-install` runs this, as root. as_new_user.sh has the commands.
#
# SUITE and MIRROR default to the host's. ROOTS keeps the base system, the downloaded packages and
# the logs between runs, and the system of a way that failed.
set -eu
PATH=$PATH:/usr/sbin:/sbin

fail() {
  echo "test-install: $*" >&2
  exit 1
}

build=$1
version=$2
shift 2
for way; do
  case $way in deb | archive | clone) ;; *) fail "'$way' is not deb, archive or clone" ;; esac
done
[ "$(id -u)" = 0 ] || fail "debootstrap and chroot need root; use sudo"

host_suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
SUITE=${SUITE:-$host_suite}
# shellcheck disable=SC2016 # these are apt's variables
MIRROR=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' "Codename: $host_suite" |
  grep -v security | head -n 1)}
[ -n "$MIRROR" ] || fail "apt knows no mirror of '$host_suite'; run apt-get update, or set MIRROR"
ROOTS=${ROOTS:-/tmp/hsc-clean-roots}
mkdir -p "$ROOTS"
{ [ ! -L "$ROOTS" ] && [ "$(stat -c %u "$ROOTS")" = 0 ]; } || fail "$ROOTS is not root's; set ROOTS"
home=$ROOTS/$SUITE
mkdir -p "$home/packages/partial"

make_base() {
  echo "Making a minimal $SUITE in $home/base"
  components=main
  case $MIRROR in *ubuntu*) components=main,universe ;; esac
  rm -rf "$home/unfinished"
  debootstrap --variant=minbase --components=$components "$SUITE" "$home/unfinished" "$MIRROR" \
    >"$home/base.log" 2>&1 || fail "debootstrap failed; see $home/base.log"
  mv "$home/unfinished" "$home/base"
}

# Gives a system what its user has downloaded, and nothing else of the sources.
supply() {
  mkdir "$root/given"
  cp tests/install/as_new_user.sh "$root/given"
  case $way in
  deb) cp "$build/hsc_${version}_$(dpkg --print-architecture).deb" "$root/given" ;;
  archive) cp "$build/hsc-$version.tar.gz" "$root/given" ;;
  clone) git clone --quiet --bare --no-local --single-branch . "$root/given/hsc.git" ;;
  esac
  cp -L /etc/resolv.conf /etc/hosts "$root/etc"
}

# The mounts and processes are in namespaces of their own, and end with the script.
enter() {
  # shellcheck disable=SC2016
  env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root \
    ${http_proxy:+"http_proxy=$http_proxy"} ${https_proxy:+"https_proxy=$https_proxy"} \
    unshare --mount --pid --fork --kill-child sh -ec '
      mount -t proc proc "$1/proc"
      mount --bind "$2" "$1/var/cache/apt/archives"
      exec chroot "$1" sh /given/as_new_user.sh "$3"' enter "$root" "$home/packages" "$way"
}

[ -d "$home/base" ] || make_base
status=0
for way; do
  root=$home/$way
  rm -rf --one-file-system "$root"
  cp -a "$home/base" "$root"
  supply
  if enter </dev/null >"$home/$way.log" 2>&1; then
    echo "ok     $way"
    rm -rf --one-file-system "$root"
  else
    tail -n 20 "$home/$way.log"
    echo "FAILED $way; see $home/$way.log, and the system in $root"
    status=1
  fi
done
exit $status
