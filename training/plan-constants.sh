#!/usr/bin/env bash
# Measures the search for plans with other values of its constants, in a copy of the source.
#   training/plan-constants.sh [NAME=VALUE...]
# The first lines that it prints are for the source as it stands. The positions have another seed than those of docs/figures.md.
set -euo pipefail
cd "$(dirname "$0")/.."
copy=${WORK:-target/training}/plans
changes=("$@")
[ $# != 0 ] || changes=(DISCOUNT={3.0,12.0} SIGHT={0,2} STRESS={1.1,2.0} STEPS_TO_STRESS={3,15} PATIENCE={300,30000}
    EXPLORED={0.03,1.0} MOST_HOPE={1.0,400.0})
mkdir -p "$copy"
git archive HEAD | tar -x -C "$copy"

for change in "" "${changes[@]}"; do
    cp crates/study/src/plan/*.rs "$copy/crates/study/src/plan/"
    if [ -n "$change" ]; then
        file=$(grep -l "const ${change%=*}:" "$copy"/crates/study/src/plan/*.rs)
        sed -i -E "s/(const ${change%=*}: \w+ = ).*;/\1${change#*=};/" "$file"
    fi
    cargo build --quiet --release --manifest-path "$copy/Cargo.toml" --target-dir "$copy/target"
    echo "== ${change:-no change}"
    scripts/plans.py 14-25 --count "${COUNT:-100}" --seed 1 --engine "$copy/target/release/quatre"
    "$copy/target/release/quatre" plan --size 8x4 startpos --time "${TIME:-120}" --json >"$copy/8x4.json"
    "$copy/target/release/quatre" plan --check "$copy/8x4.json"
done
