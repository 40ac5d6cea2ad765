#!/usr/bin/env bash
# Makes the .deb and the SDK, unpacks and moves them, and uses them with the checkout and the build out of reach.
# Usage: package_test.sh BUILD_FOLDER
set -euo pipefail
tests=$(dirname "$(realpath "$0")")
checkout=$(realpath "$tests/../..")
build=$(realpath "$1")

skip() { echo "skipped: $1" && exit 77; }
command -v dpkg-shlibdeps >/dev/null || skip "dpkg-dev is missing; 'scripts/install-packages package' installs it"
private_mounts=(unshare --mount)
((EUID == 0)) || private_mounts+=(--map-current-user --keep-caps)
"${private_mounts[@]}" true || skip "needs a mount namespace"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"

cpack --config "$build/CPackConfig.cmake" -B packages >cpack.log || { cat cpack.log && exit 1; }
dpkg-deb --field packages/arena_*.deb Depends | grep -q libseccomp2
dpkg-deb --extract packages/arena_*.deb unpacked
mv unpacked/usr "moved tree"
cmake --install "$build" --component sdk --prefix sdk >/dev/null
cp "$tests/use_package.sh" .

# shellcheck disable=SC2016 # The inner shell expands these.
"${private_mounts[@]}" bash -ec 'mount -t tmpfs none "$1"; mount -t tmpfs none "$2"; exec bash use_package.sh' - "$build" "$checkout"
