name: CI
on:
  pull_request:
  push:
    branches: [main]
permissions: {}
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    name: Lint and test
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
        with:
          node-version: 20
      - run: bash .ci/run

  action:
    name: Use the action on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    permissions:
      contents: read
      pull-requests: write # the comment
      actions: read # the baseline
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - name: Examine a judge that is right
        id: right
        uses: ./
        with:
          working-directory: .github/smoke
          judge: judge.mjs
          model: by-number
          fixtures: pairs.csv
          comment: on-failure
      - name: Examine a judge that is wrong
        id: wrong
        uses: ./
        continue-on-error: true
        with:
          working-directory: .github/smoke
          judge: judge.mjs
          model: always-same
          fixtures: pairs.csv
          comment: never
      - name: Check both results
        shell: bash
        env:
          CERTIFICATE: ${{ steps.right.outputs.certificate-path }}
          ARTIFACT: ${{ steps.right.outputs.artifact-name }}
          WRONG: ${{ steps.wrong.outcome }} ${{ steps.wrong.outputs.verdict }}
        run: |
          node dist/cli.js verify "$CERTIFICATE" --model by-number
          test -n "$ARTIFACT"
          test "$WRONG" = "failure failed"
