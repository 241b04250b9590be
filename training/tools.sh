# shellcheck shell=bash
# Sets `work`, the folder for checkpoints, and makes TOOL and PYTHON unless they are given.
work=${WORK:-target/training}
if [ -z "${TOOL:-}" ]; then
    cargo build --release -p quatre-training
    TOOL=target/release/quatre-training
fi
if [ -z "${PYTHON:-}" ]; then
    python3 -m venv "$work/python"
    "$work/python/bin/pip" install --quiet -r training/requirements.txt
    PYTHON=$work/python/bin/python
fi
