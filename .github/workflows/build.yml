name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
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
        runner: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - run: ./dev test

  web:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      # Ubuntu has Chromium only as a snap, and the runner comes with Chrome.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - run: ./dev web

  player:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          - { system: linux, runner: ubuntu-24.04 }
          - { system: windows, runner: windows-2025 }
          - { system: macos, runner: macos-15 }
          - { system: web, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - run: ./dev players ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: player-${{ matrix.system }}
          path: target/release/players/
          if-no-files-found: error

  download:
    needs: player
    strategy:
      matrix:
        runner: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - uses: actions/download-artifact@v4
        with:
          pattern: player-*
          merge-multiple: true
          path: players
      - run: ./dev dist players
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.runner }}
          path: target/dist/
          if-no-files-found: error

  release:
    needs: [test, web, download]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release view "$TAG" || gh release create "$TAG" --verify-tag --generate-notes
      - run: gh release upload "$TAG" runtime-* --clobber
