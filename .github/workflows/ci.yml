name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    env:
      LEVEL: ${{ (github.ref_type == 'tag' || github.event_name == 'workflow_dispatch') && 'release' || 'run' }}
    timeout-minutes: 180
    # The checks install Debian packages, and api/released.txt was made from this version's rustdoc.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - run: apt-get update -qq && apt-get install -qqy python3-dev python3-venv
      # The checks ask git for the files, and the checkout belongs to another user.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/"$LEVEL"
