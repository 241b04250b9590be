#!/usr/bin/env bash
# Solves seeded positions with other values of the solver's thresholds. Each line has the nodes and
# seconds of seven sets, their geometric means, and what was changed. Run it on an idle machine.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo run --release -p quatre-training -- measure crates/solver/src/ordering/weights "" \
    quick_win={30,40,60} guide={1280,2304,99999} guide_margin={256,1024} hopeless={256,2000} \
    give_up={768,99999} patience={0,512} rival={256,1024} trifle=256 lazy={0,1024} lazy=2300,sure=0 "$@"
