#!/usr/bin/env bash
# What thresholds.sh does, for the thresholds of parts, habits and advice. Its second line has none
# of them, and its third no advice.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo run --release -p quatre-training -- measure-long crates/solver/src/ordering/weights "" \
    cut=99999,habits=99999 allowance=2000000000 cut={1024,2304,99999} cut_doubt={512,2048} part={6,12} \
    habits={2304,99999} rate={12,48} allowance={512,8192} visit={32,512} part_nodes={128,4096} "$@"
