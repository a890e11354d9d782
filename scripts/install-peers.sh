#!/usr/bin/env bash
# Installs the real programs that some tests and benchmarks run against, into .peers/ (or $NIGHTLOOM_PEERS).
# Usage: scripts/install-peers.sh [system] [conda] [npm] [release] [bench]     With no argument: all.
set -euo pipefail
peers=${NIGHTLOOM_PEERS:-$(cd "$(dirname "$0")/.." && pwd)/.peers}
mkdir -p "$peers"

SYSTEM=(bubblewrap chromium-headless-shell git-lfs openssh-client postgresql systemd)
CONDA=(gitea=1.25.5 'llama.cpp=*=cpu*' otel-tui actionlint)
NPM=(
  opencode-ai@1.19.5 @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3
  @qwen-code/qwen-code@0.24.4 @github/copilot@1.0.102
  @octokit/openapi emulate@0.12.2
)
BENCH=(@portkey-ai/gateway@1.15.2)
RELEASE=(verdaccio@6.10.4 node@20.20.2)

install_system() {
  # Ubuntu has Chromium only as a snap, and GitHub's runners bring their own.
  if grep -qs '^ID.*ubuntu' /etc/os-release; then mapfile -t SYSTEM < <(printf '%s\n' "${SYSTEM[@]}" | grep -v chromium); fi
  dpkg -s "${SYSTEM[@]}" >/dev/null 2>&1 && return
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${SYSTEM[@]}"
}

install_conda() {
  micromamba create -y -q -p "$peers/conda" --override-channels -c conda-forge "${CONDA[@]}"
}

install_npm() { from_npm npm "${NPM[@]}"; }

install_release() { from_npm release "${RELEASE[@]}"; }

install_bench() { from_npm bench "${BENCH[@]}"; }

from_npm() {
  local folder="$peers/$1"
  shift
  mkdir -p "$folder"
  echo '{ "private": true }' >"$folder/package.json"
  npm install --prefix "$folder" --no-audit --no-fund --prefer-offline --loglevel=error "$@"
}

# Does a part again only when its list has changed.
once() {
  local part=$1 stamp="$peers/$1.installed"
  shift
  [ "$(cat "$stamp" 2>/dev/null)" = "$*" ] && return
  "install_$part"
  echo "$*" >"$stamp"
}

[ $# -gt 0 ] || set -- system conda npm release bench
# Side by side, since each spends most of its time downloading.
jobs=()
for part in "$@"; do
  case $part in
    system) install_system & ;;
    conda) once conda "${CONDA[@]}" & ;;
    npm) once npm "${NPM[@]}" & ;;
    release) once release "${RELEASE[@]}" & ;;
    bench) once bench "${BENCH[@]}" & ;;
    *) echo "install-peers: no part is called \"$part\"; name system, conda, npm, release or bench" >&2 && exit 2 ;;
  esac
  jobs+=($!)
done
status=0
for job in "${jobs[@]}"; do wait "$job" || status=1; done
exit "$status"
