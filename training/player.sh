#!/usr/bin/env bash
# Makes the playing network from nothing. After a kill, the same command resumes.
set -euo pipefail
cd "$(dirname "$0")/.."
source training/tools.sh

"$PYTHON" training/player.py "$TOOL" "$work/player"
cp "$work/player/network.bin" crates/engine/src/playing/
