name: Dogfood

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: dogfood-${{ github.ref }}
  cancel-in-progress: true

jobs:
  demos:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        browser: [chromium, firefox, webkit]
    steps:
      - uses: actions/checkout@v6

      - name: The fixed demo passes
        uses: ./.github/actions/witness
        with:
          spec: demo/fixed.json
          browser: ${{ matrix.browser }}
          out: fixed-out

      - name: The buggy demo is run
        id: buggy
        continue-on-error: true
        uses: ./.github/actions/witness
        with:
          spec: demo/buggy.json
          browser: ${{ matrix.browser }}
          out: buggy-out

      # An ERROR fails the step above too, and shows nothing.
      - name: It failed, on the colour check alone
        id: colour
        shell: bash
        env:
          OUTCOME: ${{ steps.buggy.outcome }}
          VERDICT: ${{ steps.buggy.outputs.verdict }}
        run: |
          node -e '
            const { failed } = require("./buggy-out/result.json").specs[0];
            assert.deepStrictEqual(
              [process.env.OUTCOME, process.env.VERDICT, failed.map((failure) => failure.action)],
              ["failure", "FAIL", ["expect_style_changed"]],
            );
            assert.match(failed[0].detail, /^background-color is still/);
          '
