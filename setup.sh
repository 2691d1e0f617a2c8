#!/bin/sh
# Installs what anywarp and its tests need on Debian or Ubuntu, apart from Rust.
# It does nothing when all is there. Further Debian packages may be named as arguments.
set -eu

clang_version=22
private_clang="${XDG_DATA_HOME:-$HOME/.local/share}/anywarp/clang"

has() { command -v "$1" >/dev/null 2>&1; }

fail() {
  echo "setup.sh: $*" >&2
  exit 1
}

apt_get() {
  has apt-get || fail "there is no apt-get here; please install: $missing"
  if [ "$(id -u)" = 0 ]; then
    DEBIAN_FRONTEND=noninteractive apt-get "$@"
  elif has sudo; then
    sudo env DEBIAN_FRONTEND=noninteractive apt-get "$@"
  else
    fail "this needs root; please have these installed: $missing"
  fi
}

# For releases whose own clang is too old.
install_clang_with_conda() {
  for client in micromamba mamba conda; do
    if has "$client"; then
      "$client" create --yes --prefix "$private_clang" --channel conda-forge "clang-$clang_version"
      return
    fi
  done
  fail "this release has no clang-$clang_version; add LLVM's own apt repository, or install" \
    "micromamba or conda, and run this again"
}

missing="$*"
has g++ || missing="$missing g++"
has make || missing="$missing make"
has cmake || missing="$missing cmake"
[ -e /usr/share/vulkan/icd.d/lvp_icd.json ] || [ -e "/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json" ] ||
  ! has apt-get || missing="$missing libvulkan1 mesa-vulkan-drivers"
python3 -m pip --version >/dev/null 2>&1 || missing="$missing python3-pip"
has "${ANYWARP_CLANG:-clang-$clang_version}" || has "$private_clang/bin/clang-$clang_version" ||
  missing="$missing clang-$clang_version"
[ -n "$missing" ] || exit 0

echo "setup.sh: installing $missing" >&2
apt_get update -qq
packages=
lacks_clang=
for package in $missing; do
  if [ "$package" = "clang-$clang_version" ] && ! apt-cache show "$package" >/dev/null 2>&1; then
    lacks_clang=yes
  else
    packages="$packages $package"
  fi
done
# shellcheck disable=SC2086  # The list is split into words on purpose.
[ -z "$packages" ] || apt_get install --yes --no-install-recommends $packages
[ -z "$lacks_clang" ] || install_clang_with_conda
