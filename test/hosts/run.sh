#!/bin/sh
# Usage: test/hosts/run.sh [vitest arguments]
# Installs the hosts of pinned.txt into .hosts/, then runs the scenarios with an empty environment in new network, mount
# and PID namespaces. Only loopback exists there, and whatever a host leaves running ends with the tests.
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
need mount util-linux
need ip iproute2
for folder in /etc/claude-code /etc/codex /etc/gemini-cli /etc/opencode; do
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

mount_point=$(mktemp -d)
trap 'rmdir "$mount_point"' EXIT
trap 'exit 130' INT TERM
# shellcheck disable=SC2086
unshare $namespaces sh test/hosts/isolated.sh "$mount_point" "$(node -p process.execPath)" "$@"
