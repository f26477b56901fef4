# Copy to .github/workflows/lemmacheck.yml. It checks the claim files under claims/ against a committed baseline.
# The repository's go.mod pins lemmacheck as a tool: see docs/ci.md.
name: lemmacheck
on: [push, pull_request]
permissions:
  contents: read
jobs:
  claims:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - name: Check the claims
        run: >
          go tool lemmacheck check claims --baseline claims/baseline.json
          --json report.json --html report.html --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: lemmacheck
          path: report.*
