#!/bin/sh
# Installs askfirst outside the checkout, from the tarball of `npm pack` and from a git URL of the last commit, and uses each as a person would.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
fail() { echo "check-package: $1" >&2; exit 1; }

check() {
  echo "== from the $1"
  mkdir -p "$scratch/$1/my app" "$scratch/$1/home"
  cd "$scratch/$1/my app"
  git init -q
  echo '{ "private": true, "type": "module" }' >package.json
  npm install --no-audit --no-fund --loglevel=error "$2" >/dev/null
  # From here on nothing may reach the real home folder, and a person is present.
  askfirst() { env HOME="$scratch/$source/home" node_modules/.bin/askfirst "$@"; }
  source=$1

  askfirst install --host claude,codex >/dev/null
  mkdir -p .askfirst/rules/actions
  cp "$root/test/package/billing.json" .askfirst/rules/actions/
  ! askfirst build --check >/dev/null || fail 'build --check missed a new rule'
  askfirst build >/dev/null
  askfirst build --check >/dev/null || fail 'the build is stale after a rebuild'

  # The hook needs only Node, so it must work with the package gone.
  mv node_modules ../node_modules.away
  printf '{"session_id":"s","cwd":"%s","tool_name":"Write","tool_input":{"file_path":"billing/tax.ts"}}' "$PWD" |
    ASKFIRST_UNATTENDED=0 node .askfirst/dist/hook.cjs claude PreToolUse | grep -q 'Question 1 of 1 (rollback)' || fail "the hook does not apply the project's rule"
  mv ../node_modules.away node_modules

  printf '2\ndefaults for the rest\nyes\n' | askfirst interview --request 'build a CRM' 2>/dev/null | grep -q '"users"' || fail 'the interview gave no answers map'

  cp "$root/test/package/consumer.ts" .
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2023 consumer.ts || fail "the library's types do not check"
  [ "$(node consumer.js)" = 'interview pass deny' ] || fail 'the library gave the wrong decisions'
  echo ok
}

cd "$root"
tarball=$(npm pack --silent --pack-destination "$scratch" 2>"$scratch/pack.log") || { cat "$scratch/pack.log" >&2; fail 'npm pack failed'; }
check tarball "$scratch/$tarball"
check git "git+file://$root#$(git -C "$root" rev-parse HEAD)"
