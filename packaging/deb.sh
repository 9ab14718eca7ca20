#!/bin/sh
# deb.sh BUILD VERSION
# Packs what `make install` installs as BUILD/hsc_VERSION_ARCHITECTURE.deb, for this release of
# Debian or Ubuntu. DEBFULLNAME and DEBEMAIL name its maintainer.
set -eu
umask 022

build=$1
version=$2
architecture=$(dpkg --print-architecture)
package=$build/hsc_${version}_$architecture.deb
maintainer="${DEBFULLNAME:-Local build} <${DEBEMAIL:-nobody@hsc.invalid}>"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/hsc
usr=$root/usr

DESTDIR=$root PREFIX=/usr packaging/install.sh install "$build" >/dev/null

# ---- Debian's own conventions ----

rm "$usr/share/hsc/manifest"
mv "$usr/share/zsh/site-functions" "$usr/share/zsh/vendor-completions"
gzip -9n "$usr/share/man/man1/hsc.1"
install -m 644 packaging/debian/copyright "$usr/share/doc/hsc/copyright"
install -D -m 644 packaging/debian/lintian-overrides "$usr/share/lintian/overrides/hsc"
gzip -9n >"$usr/share/doc/hsc/changelog.gz" <<END
hsc ($version) unstable; urgency=medium

  * Package version $version.

 -- $maintainer  $(date -R -u -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END

find "$usr/lib" -name '*.a' -exec strip -D --strip-debug --remove-section=.comment {} +
executables=$(cd "$work" && find debian/hsc/usr/bin debian/hsc/usr/lib -type f -perm -100 |
  while read -r file; do ! readelf -h "$file" >/dev/null 2>&1 || echo "$file"; done)
(cd "$work" && echo "$executables" | xargs strip --remove-section=.comment)

# ---- What it needs ----

echo 'Source: hsc' >"$work/debian/control"
mkdir "$root/DEBIAN"
linked=$(cd "$work" && echo "$executables" | xargs dpkg-shlibdeps --warnings=0 -O)

# libjpeg is loaded in the version of its header, whose package differs between distributions.
jpeg=$(dpkg-query --search "$(realpath "$(${CC:-cc} -print-file-name=libjpeg.so)")") || {
  echo "deb: libjpeg is not from a package, so the .deb cannot name it" >&2
  exit 1
}

{
  echo "Package: hsc"
  echo "Version: $version"
  echo "Architecture: $architecture"
  echo "Maintainer: $maintainer"
  echo "Installed-Size: $(du -sk --apparent-size "$usr" | cut -f1)"
  sed -e "s/@LINKED@/${linked#shlibs:Depends=}/" -e "s/@JPEG@/${jpeg%%:*}/" packaging/debian/control.in
} >"$root/DEBIAN/control"
(cd "$root" && find usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum >DEBIAN/md5sums)

dpkg-deb --root-owner-group --build "$root" "$package" >/dev/null
echo "Wrote $package."
