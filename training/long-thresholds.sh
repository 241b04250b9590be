#!/usr/bin/env bash
# What thresholds.sh does, for the thresholds of parts, history weights and advice. Its second line has none
# of them, and its third no advice.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo run --release -p quatre-training -- measure-long crates/solver/src/ordering/weights "" \
    split_cost=99999,history_cost=99999 advice_cost=99999 advice_cost={1024,1536} first_turn={2048,65536} late_turn=8192 \
    plain_share={8,128} other_share={8,128} split_cost={1024,2304,99999} split_odds={512,2048} part_cells={6,12} \
    history_cost={2304,99999} history_rate={12,48} allowance={128,2048} visit={32,128} part_nodes={512,8192} "$@"
