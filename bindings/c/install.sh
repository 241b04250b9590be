#!/usr/bin/env bash
# Builds the C library, and installs it under PREFIX with its header and its files for pkg-config and CMake.
#   bindings/c/install.sh PREFIX [full|small]
# PROFILE and FEATURES replace the profile and the features that Cargo builds with.
set -euo pipefail
prefix=${1:?name the folder to install into, such as /usr/local} kind=${2:-full}
here=$(cd "$(dirname "$0")" && pwd)
case $kind in
    full) profile=${PROFILE:-library} features="full all-cpus" ;;
    # Of the instruction sets of x86-64, the small build has AVX2, and the portable search for machines without it.
    small) profile=${PROFILE:-library-small} features=small && export QUATRE_CPU=${QUATRE_CPU:-avx2} ;;
    *) echo "the build is full or small, not $kind" >&2 && exit 2 ;;
esac

cargo build --locked --manifest-path "$here/Cargo.toml" --profile "$profile" --no-default-features --features "${FEATURES:-$features}"
built=${CARGO_TARGET_DIR:-$here/../../target}/$profile
mkdir -p "$prefix"/{include,lib/pkgconfig,lib/cmake/quatre}
find "$built" -maxdepth 1 \( -name libquatre.a -o -name libquatre.so -o -name libquatre.dylib \) -exec cp {} "$prefix/lib" \;
cp "$here/include/quatre.h" "$prefix/include"
cp "$here/packaging/quatre-config.cmake" "$prefix/lib/cmake/quatre"
id=$(cargo pkgid --manifest-path "$here/Cargo.toml")
sed "s/@VERSION@/${id##*@}/" "$here/packaging/quatre.pc" >"$prefix/lib/pkgconfig/quatre.pc"
