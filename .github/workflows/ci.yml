name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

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
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [24]
        include:
          - { os: ubuntu-latest, node: 20 }
          - { os: ubuntu-latest, node: 22 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci --ignore-scripts && npm test

  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: test/live/environment.yml
      - run: micromamba install -y -n faultline-live -c conda-forge --no-deps terraform-provider-aws=3.74.1
      - run: npm ci --ignore-scripts
      - run: npm run lint && npm run check
      - run: npm run test:install
      - name: Allow network namespaces without root
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: micromamba run -n faultline-live npm run test:live

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      - name: Test in Electron, on a virtual display and with its sandbox allowed
        if: runner.os == 'Linux'
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          xvfb-run --auto-servernum npm run test:desktop
      - name: Test in Electron
        if: runner.os != 'Linux'
        run: npm run test:desktop

  packages:
    if: github.ref_type == 'tag'
    needs: [test, check, desktop]
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci --ignore-scripts && npm run dist
      - if: runner.os == 'Linux'
        run: npm pack --pack-destination release
      - uses: actions/upload-artifact@v4
        with:
          name: faultline-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.AppImage
            release/*.deb
            release/*.dmg
            release/*.exe
            release/*.tgz
