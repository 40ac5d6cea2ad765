#!/usr/bin/env bash
# Cross-builds for arm64 and boots Debian's arm64 kernel under qemu-system. There it runs the sandbox's tests and the
# generators' digests, and plays the bundled agents, whose scores must equal this machine's. Needs Debian 12, root and
# Debian's package servers, and is too slow for the test suite.
#
# usage: tests/arm64/run.sh ARENA FOLDER [FILTER]
#   ARENA    this machine's build of the same sources
#   FOLDER   for the arm64 system and the build, which are kept for the next time
#   FILTER   GoogleTest's, for the sandbox's tests (default: all)
set -euo pipefail
arena=$(realpath "$1") work=$(realpath -m "$2") filter=${3:-*}
cd "$(dirname "$0")/../.."
tree=$work/tree build=$work/build
export ARENA_ARM64_TREE=$tree

make_tree() {
  local libraries
  # gRPC's CMake files insist that its plugin is there.
  libraries=$(scripts/install-packages --list build test | grep -e '-dev$' -e compiler-grpc | paste -s -d ,)
  # Only unpacked, since nothing of arm64's can run here.
  mmdebstrap --quiet --variant=extract --architectures=arm64 bookworm "$tree.partial" --include="$libraries" \
    --include=linux-image-cloud-arm64,bash,coreutils,dash,diffutils,findutils,g++,grep,gzip,libc-bin,mount,python3,sed,tar,util-linux,zip
  # The cross-linker would follow these out of the tree.
  find "$tree.partial" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$tree.partial$(readlink "$link")" "$link"
  done
  mkdir -p "$tree.partial"/{dev,proc,root,sys,tmp}
  chmod 1777 "$tree.partial/tmp"
  mv "$tree.partial" "$tree"
}

scripts/install-packages build elsewhere
mkdir -p "$work"
[[ -d $tree ]] || make_tree
cmake -S . -B "$build" -G Ninja --toolchain "$PWD/tests/arm64/toolchain.cmake" --log-level=WARNING
cmake --build "$build" --target product test_sandbox --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"

# The tests know the checkout by its path.
rm -rf "${tree:?}/build" "${tree:?}$PWD"
mkdir -p "$tree/build" "$tree$PWD"
cp -R "$build"/{bin,include,lib,share,test-bin} "$tree/build"
cp -R sdk tests tournaments "$tree$PWD"
bash tests/arm64/scores.sh "$arena" >"$tree/build/scores.txt"
cat >"$tree/init" <<END
#!/bin/bash
export PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root ARENA_PROGRAM=/build/bin/arena
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs dev /dev
ln -s /proc/self/fd /dev/fd
ln -s /proc/self/fd/0 /dev/stdin
ln -s /proc/self/fd/1 /dev/stdout
ln -s /proc/self/fd/2 /dev/stderr
ldconfig
# The guards' tests need loopback. This is SIOCSIFFLAGS, with IFF_UP.
python3 -c 'import fcntl, socket, struct; fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 1))'
uname -srm
\$ARENA_PROGRAM doctor
cd '$PWD/tests'
(cd sandbox && /build/test-bin/test_sandbox --gtest_color=no --gtest_filter='$filter') && echo "passed: sandbox"
bash arm64/scores.sh \$ARENA_PROGRAM >/tmp/scores.txt && diff /build/scores.txt /tmp/scores.txt && echo "passed: scores"
(cd frozen && python3 -m unittest test_generators) && echo "passed: generators"
echo o >/proc/sysrq-trigger
sleep 60
END
chmod +x "$tree/init"
mke2fs -q -F -t ext4 -d "$tree" "$work/disk" 4G

# With -icount the guest's clocks count its instructions, so its time limits do not depend on the emulator's speed.
# Random addresses would have it translate every library anew for each process, and KPTI flush its TLB at each system call.
timeout 4h qemu-system-aarch64 -machine virt -cpu cortex-a72 -m 4G -icount shift=0,sleep=off -nic none -no-reboot \
  -display none -monitor none -serial stdio -kernel "$tree"/boot/vmlinuz-* \
  -append 'root=/dev/nvme0n1 rw rootwait init=/init panic=-1 quiet norandmaps nokaslr kpti=0' \
  -drive "file=$work/disk,format=raw,if=none,id=disk" -device nvme,drive=disk,serial=arena </dev/null | tee "$work/log"
rm "$work/disk"
(($(grep -c '^passed: ' "$work/log") == 3)) || { echo "Something failed on arm64; see $work/log" >&2 && exit 1; }
