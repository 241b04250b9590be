#!/usr/bin/env bash
# Builds the search for one board and one instruction set, and times it.
#   scripts/solver_bench.sh [SIZE [PLIES|FILE [COUNT [MEGABYTES [INSTRUCTION_SET]]]]]
set -euo pipefail
size=${1:-7x6}
[ -z "${5:-}" ] || export QUATRE_CPU=$5
board=wide
((${size%x*} * ${size#*x} > 64 || ${size%x*} == 16)) || board=packed
[ $board = wide ] || ((${size#*x} > 9)) || board=fixed
case $size in
    7x6) board=standard ;;
    "${QUATRE_BOARD:-}") board=fixed ;;
esac
cargo run --quiet --release --manifest-path "$(dirname "$0")/../crates/solver/Cargo.toml" --example bench \
    --no-default-features --features "$board" -- \
    "$size" "${4:-64}" "${2:-$((${size%x*} * ${size#*x} - 34))}" "${3:-50}"
