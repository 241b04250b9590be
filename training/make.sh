#!/usr/bin/env bash
# Makes the solver's networks from nothing. docs/training.md says how, and at what cost.
#   training/make.sh [TIMES [FOLDER]]
# TIMES multiplies the samples and the steps of the final networks, and is 1 by default.
# With the FOLDER of an earlier run's networks, those order the searches that give the samples.
# A step whose file is in WORK already is skipped, so the same command resumes after a kill.
set -euo pipefail
cd "$(dirname "$0")/.."
source training/tools.sh
times=${1:-1}
mkdir -p "$work"/{hand,first,last}

# step FILE COMMAND...: what the command prints becomes WORK/FILE.
step() {
    local file=$work/$1
    shift
    [ -s "$file" ] || { "$@" >"$file.part" && mv "$file.part" "$file"; }
}
train() { "$PYTHON" training/networks.py "$@"; }
# sample WEIGHTS MILLIONS POWER SEED...: a file of samples for each seed, two at a time.
sample() {
    local seed
    for seed in "${@:4}"; do
        step "samples$seed" "$TOOL" sample "$1" "$seed" "$2" "$3" &
        [ "$(jobs -r | wc -l)" -lt 2 ] || wait -n
    done
    wait
}

# A rule of thumb orders the proofs that a first network learns from, and that one orders the rest.
if [ -z "${2:-}" ]; then
    step hand/small.bin train hand
    sample "$work/hand" 30 11 1 2
    "$TOOL" encode "$work/first" "$work"/samples{1,2}
    step first/small.bin train small --data "$work/first" --steps 4000 --hidden 16
fi

mapfile -t seeds < <(seq 3 $((2 + 8 * times)))
sample "${2:-$work/first}" 200 16 "${seeds[@]}"
step openings "$TOOL" openings books/standard/7x6.book $((200000 * times))
"$TOOL" encode "$work/last" "${seeds[@]/#/$work/samples}" "$work/openings"
step last/small.bin train small --data "$work/last" --steps $((30000 * times))
step last/standard.bin train small --data "$work/last" --steps $((30000 * times)) --hidden 16 --standard
step last/large.bin train large --data "$work/last" --steps $((20000 * times))
cp "$work"/last/*.bin crates/solver/src/ordering/weights/
