# Builds the wheels, the sdist and both npm packages. A tag attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu that has runners, since a build needs the glibc that it was built with, or a later one.
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable && rustup default stable
      - name: Build the wheel
        run: uv build --wheel --config-setting "maturin.build-args=--compatibility pypi"
      - name: Build the Node addon
        run: npm ci
      - name: Try both
        run: |
          wheel=$(ls dist/*.whl)
          mkdir trial
          uvx --from "$wheel" entry -C trial create "A first entry" -c ""
          uv run --no-project --with "$wheel" python -c "import entry; entry.Journal('trial').show()"
          node -e "new (require('entry-journal').Journal)('trial').show()"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: addon-${{ matrix.os }}
          path: bindings-node/dist/native/*.node

  packages:
    needs: native
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable && rustup default stable
      - uses: actions/download-artifact@v5
        with:
          pattern: wheel-*
          path: dist
          merge-multiple: true
      - uses: actions/download-artifact@v5
        with:
          pattern: addon-*
          path: bindings-node/dist/native
          merge-multiple: true
      - name: Pack the sdist and the npm packages
        run: |
          uv build --sdist
          bindings-wasm/build
          npm pack ./bindings-wasm --pack-destination dist
          npx tsc --project bindings-node
          # Packing must not build the Linux addon again, against this runner's newer glibc.
          npm pkg delete scripts.prepare
          npm pack --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/*
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
