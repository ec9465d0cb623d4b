#!/bin/sh
# Usage: isolated.sh EMPTY_FOLDER NODE [vitest arguments]
# The part of run.sh that runs inside the namespaces, from the checkout.
set -eu
[ $$ = 1 ] || { echo 'Start this through test/hosts/run.sh.' >&2; exit 2; }
private=$1 node=$2 root=$(pwd -P)
shift 2
ip link set lo up

# A /tmp of our own holds the projects and homes. Codex keeps sockets in /tmp whatever TMPDIR says, and must not meet the machine's.
mount -t tmpfs tmpfs "$private"
for needed in "$root" "$(dirname "$(dirname "$node")")"; do
  case $needed in /tmp/*) mkdir -p "$private${needed#/tmp}" && mount --rbind "$needed" "$private${needed#/tmp}" ;; esac
done
mount --no-mtab --move "$private" /tmp
cd "$root"

# Only Node itself goes on the PATH: its folder may also hold the machine's own copy of a host.
scratch=$(mktemp -d /tmp/rig.XXXXXX)
mkdir "$scratch/bin"
ln -s "$node" "$scratch/bin/node"
# No `exec`: as process 1, this shell reaps what the hosts leave behind.
env -i PATH="$scratch/bin:/usr/bin:/bin" HOME="$scratch" TMPDIR="$scratch" NO_COLOR=1 ASKFIRST_RIG=1 \
  node node_modules/vitest/vitest.mjs run --config test/hosts/vitest.config.ts "$@" || exit
