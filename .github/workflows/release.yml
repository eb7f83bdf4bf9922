name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    # The oldest system that is supported, since the program needs the glibc that it is built on.
    container: debian:12
    steps:
      # Only the current version of a package is sure to have its source in the archive.
      - run: apt-get update && apt-get upgrade -y
      - uses: actions/checkout@v7
      - run: tools/make-release "$GITHUB_REF_NAME" release
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: release
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file NOTES flamefold* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
