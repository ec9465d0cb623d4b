#!/bin/sh
# Usage: test/hosts/run.sh [vitest arguments]
# Installs the hosts of pinned.txt into .hosts/, then runs the scenarios with an empty environment in new network and
# PID namespaces. Only loopback exists there, and whatever a host leaves running ends with the tests.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
cd "$root"
PATH=$PATH:/usr/sbin:/sbin

fail() { echo "test:hosts: $1" >&2; exit 2; }
need() { command -v "$1" >/dev/null || fail "\`$1\` is missing. Install $2."; }

[ "$(uname -s)" = Linux ] || fail 'the hosts run in Linux namespaces, which this system lacks. Use a Linux container or VM.'
need node 'Node 20.20 or later'
need npm npm
need git git
need unshare util-linux
need ip iproute2
for folder in /etc/claude-code /etc/codex; do
  [ ! -e "$folder" ] || fail "the hosts would load this machine's settings from $folder. Use a container that has none."
done

namespaces='--net --pid --fork --kill-child --mount-proc'
[ "$(id -u)" = 0 ] || namespaces="--user --map-root-user $namespaces"
# shellcheck disable=SC2086
refusal=$(unshare $namespaces ip link set lo up 2>&1) ||
  fail "cannot make namespaces ($refusal). Run as root with CAP_SYS_ADMIN, or allow unprivileged user namespaces."

while read -r host package; do
  [ "$(cat ".hosts/$host/pinned" 2>/dev/null)" != "$package" ] || continue
  echo "Installing $package into .hosts/$host"
  mkdir -p ".hosts/$host"
  npm install --prefix ".hosts/$host" --ignore-scripts --no-audit --no-fund "$package" </dev/null || fail "npm could not install $package."
  echo "$package" >".hosts/$host/pinned"
done <test/hosts/pinned.txt

# Outside the checkout, or a host would find this repository's files above its project.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
# Only Node itself: its folder may also hold the machine's own copy of a host.
mkdir "$scratch/bin"
ln -s "$(node -p process.execPath)" "$scratch/bin/node"

# shellcheck disable=SC2086
unshare $namespaces sh -c 'ip link set lo up && "$@"; exit $?' sh \
  env -i PATH="$scratch/bin:/usr/bin:/bin" HOME="$scratch" TMPDIR="$scratch" NO_COLOR=1 ASKFIRST_RIG=1 \
  node node_modules/vitest/vitest.mjs run --config test/hosts/vitest.config.ts "$@"
