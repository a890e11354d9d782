#!/usr/bin/env bash
# For the release workflow: publishes, with provenance, each package whose version the registry lacks.
set -euo pipefail
cd "$(dirname "$0")/.."
pnpm build

# The registry refuses provenance unless a manifest names the repository that it was built in.
repository="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
for folder in packages/* apps/*; do
  (cd "$folder" && npm pkg set repository.type=git repository.url="$repository" repository.directory="$folder")
done
PNPM_CONFIG_PROVENANCE=true node_modules/.bin/changeset publish
