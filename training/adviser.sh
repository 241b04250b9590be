#!/usr/bin/env bash
# Trains the adviser's network until training/adviser.tsv shows MINUTES core-minutes in all. The same command resumes.
#   training/adviser.sh MINUTES
set -euo pipefail
cd "$(dirname "$0")/.."
source training/tools.sh

"$PYTHON" training/adviser.py "$TOOL" "$work/adviser" "$1"
