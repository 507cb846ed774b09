name: Tests and bundles

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - if: runner.os == 'Linux'
        run: make libraries
      - run: python -m pip install -e ".[dev]"
      - run: python -m pytest -q -n auto

  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs a C library as new as its builder's, so the builder is an old one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - if: runner.os == 'Linux'
        run: make libraries
      - run: python -m pip install -e ".[bundle]"
      - name: Build the bundle, and draw every view with it
        run: python packaging/bundle.py
      - name: Archive it, since an artifact keeps neither permissions nor links
        run: tar -C dist -czf linear-regression-lab.tar.gz linear-regression-lab
      - uses: actions/upload-artifact@v4
        with:
          name: linear-regression-lab-${{ runner.os }}-${{ runner.arch }}
          path: linear-regression-lab.tar.gz
