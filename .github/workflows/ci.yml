name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-24.04
    container: gcc:16
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: |
          git config --global --add safe.directory "$PWD"
          apt-get update -qq && apt-get install -qq pipx
          PIPX_BIN_DIR=/usr/local/bin pipx install 'cmake>=4.4'
      - run: .ci/run
