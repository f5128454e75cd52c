name: Test and package

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - name: Install a display and a terminal, and allow Chromium's sandbox
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq -y xvfb xauth xterm
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Test
        run: npm test
      - name: Check the code
        if: runner.os == 'Linux'
        run: |
          npm run typecheck
          npm run lint
          npm run format -- --check
          npm run dead-code
      - name: Package
        if: ${{ !cancelled() }}
        shell: bash
        run: >-
          npx electron-builder --config build/electron-builder.yml --publish never
          --config.extraMetadata.homepage="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reprise-${{ runner.os }}
          path: |
            dist/*.dmg
            dist/*.exe
            dist/*.AppImage
            dist/*.deb
