name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - name: Build twice, and check that both builds are the same
        run: |
          scripts/release/build "$RUNNER_TEMP/release"
          scripts/release/build "$RUNNER_TEMP/again"
          diff "$RUNNER_TEMP/release/SHA256SUMS" "$RUNNER_TEMP/again/SHA256SUMS"
      - name: Check that the tag names the version that was built
        run: test -f "$RUNNER_TEMP/release/fabricbench-${GITHUB_REF_NAME#v}.zip"
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## / { section++; next } section == 1' CHANGELOG.md >"$RUNNER_TEMP/notes.md"
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file "$RUNNER_TEMP/notes.md" "$RUNNER_TEMP"/release/*
