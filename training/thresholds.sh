#!/usr/bin/env bash
# Solves seeded positions with other values of the solver's thresholds. Each line has the nodes and
# seconds of seven sets, their geometric means, and what was changed. Run it on an idle machine.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo run --release -p quatre-training -- measure crates/solver/src/ordering/weights "" \
    exact_turn={8192,65536,1048576} quick_win={30,40,60} large_cost={1280,2304,99999} large_margin={256,1024} hopeless_odds={256,2000} \
    back_out_cost={768,99999} back_out_margin={0,512} second_odds={256,1024} always_tried_cost=256 unordered_cost={0,1536} unordered_cost=2300,sure_odds=0 "$@"
