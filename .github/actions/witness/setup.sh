#!/usr/bin/env bash
# Builds Witness in the action's own checkout. The job's PATH, and so its Node, stay as they are.
set -euo pipefail
cd "$GITHUB_ACTION_PATH/../../.."

is_new_enough() {
  "$1" -e '
    const least = require("./package.json").engines.node.replace(">=", "");
    process.exit(process.versions.node.localeCompare(least, "en", { numeric: true }) < 0 ? 1 : 0);
  ' 2>/dev/null
}

# The job's own Node if it will do, or else one from the runner's tool cache.
node=
for candidate in "$(command -v node || true)" "${RUNNER_TOOL_CACHE:-.}"/node/*/*/{bin/node,node.exe}; do
  if is_new_enough "$candidate"; then
    node=$candidate
    break
  fi
done
if [[ -z $node ]]; then
  echo '::error title=Witness::This runner has no Node that is new enough. Add actions/setup-node before this step.'
  exit 2
fi

script=dist/bin/github-action.js
if [[ ! -f $script ]]; then
  echo '::group::Build Witness'
  PATH="$(cd "$(dirname "$node")" && pwd):$PATH"
  node runner/scripts/setup/install.js
  npm run --silent build -- --no-extension
  echo '::endgroup::'
fi

# Node spells both paths as this system does.
"$node" -p '"node=" + process.execPath + "\nscript=" + path.resolve(process.argv[1])' "$script" >>"$GITHUB_OUTPUT"
