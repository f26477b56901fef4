# Copy to .github/workflows/deep-audit.yml. It spreads one audit over eight runners, and merges their work.
# The repository's go.mod pins lemmacheck as a tool: see docs/ci.md.
name: deep audit
on:
  workflow_dispatch:
  schedule:
    - cron: "17 2 * * 0"
permissions:
  contents: read
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      # The run's id is a new seed each week, and the same in every shard and in a job that is run again.
      - run: >
          go tool lemmacheck check claims --effort 100 --seed ${{ github.run_id }}
          --shard ${{ matrix.shard }}/${{ strategy.job-total }} --json "$RUNNER_TEMP/shard-${{ matrix.shard }}.json"
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard-${{ matrix.shard }}.json
          overwrite: true
  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
          path: ${{ runner.temp }}/shards
      - run: >
          go tool lemmacheck merge "$RUNNER_TEMP"/shards/*.json
          --json report.json --html report.html --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: lemmacheck
          path: report.*
