#!/usr/bin/env bash
# Solves seeded positions with other values of the solver's thresholds. Each line has the nodes and
# seconds of six sets, their geometric means, and what was changed. Run it on an idle machine.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo run --release -p quatre-training -- measure src/solver/ordering/weights "" \
    quick_win={3,7,9,11} guide={1024,1536,99999} lookahead={2304,99999} lookahead=2304,lookahead_step=600 \
    lookahead_margin=900 hopeless=2000,guide_margin=1536 lazy=0 lazy=2300,sure=0 "$@"
