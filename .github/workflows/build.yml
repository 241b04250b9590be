# Builds and tests on the three systems, attaches programs and packages to a tagged release,
# and publishes its page.
name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64, image: "quay.io/pypa/manylinux_2_28_x86_64" }
          - { os: ubuntu-24.04-arm, name: linux-aarch64, image: "quay.io/pypa/manylinux_2_28_aarch64" }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    # Linux builds run in a manylinux image, so that the program and the wheel work with glibc 2.28 and later.
    container: ${{ matrix.image }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - if: matrix.image
        run: echo /opt/python/cp312-cp312/bin >> "$GITHUB_PATH"
      - if: ${{ !matrix.image }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: cargo test --locked --features all-cpus
      - run: cargo build --release --locked --features all-cpus
      - run: cp "target/release/quatre${{ matrix.suffix }}" "quatre-${{ matrix.name }}${{ matrix.suffix }}"
      - uses: actions/upload-artifact@v7
        with:
          name: program-${{ matrix.name }}
          path: quatre-${{ matrix.name }}${{ matrix.suffix }}
      - run: pip wheel --no-deps --wheel-dir wheels .
        env:
          MATURIN_PEP517_ARGS: ${{ matrix.image && '--compatibility manylinux_2_28' || '' }}
      - run: pip install pytest mypy wheels/*.whl && pytest
      - uses: actions/upload-artifact@v7
        with:
          name: program-wheel-${{ matrix.name }}
          path: wheels/*.whl

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - run: npm ci && npm run check && npm run build
      - uses: actions/upload-artifact@v7
        with:
          name: program-npm
          path: dist/*.tgz
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site

  pages:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [build, web]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v5

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [build, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: program-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
