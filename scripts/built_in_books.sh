#!/usr/bin/env bash
# Strips the built-in books again from their proofs, for today's solver. After a kill, the same command resumes from books/unfinished.
#   scripts/built_in_books.sh [BOARD...]
set -euo pipefail
cd "$(dirname "$0")/.."
[ -n "${QUATRE:-}" ] || cargo build --release
mkdir -p books/unfinished
for board in ${*:-$(basename -s .book books/*.book)}; do
    "${QUATRE:-target/release/quatre}" book strip "books/proofs/$board.proof" --hash 4096 --out "books/unfinished/$board.book"
    cp "books/unfinished/$board.book" books/
    finished+=("books/unfinished/$board.book")
done
rm "${finished[@]}"
rmdir books/unfinished 2>/dev/null || true
