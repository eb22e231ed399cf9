#!/usr/bin/env bash
# Installs a built wheel, and then the repository itself, away from the checkout, and runs the main job in each.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
python=$(cd "$repository" && uv python find)
scratch=$(mktemp -d)
export MIRGRAPH_HOME="$scratch/home"
unset NEO4J_URI
trap '"$scratch/env/bin/mirgraph" db stop || true; rm -rf "$scratch"' EXIT

uv build --quiet --wheel --out-dir "$scratch/dist" "$repository"
cd "$scratch"
for package in dist/*.whl "git+file://$repository"; do
  uv venv --quiet --clear --python "$python" env
  uv pip install --quiet --python env "$package"
  env/bin/python -m analytics.rank "breast cancer" --top 3 | tee ranking.txt
  grep -q "hsa-" ranking.txt
  env/bin/mirgraph query --list >/dev/null
  env/bin/mirgraph report "breast cancer" --output report.html
  env/bin/mirgraph db stop
  rm -rf "$MIRGRAPH_HOME"
done
