name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      HAS_NPM_TOKEN: ${{ secrets.NPM_TOKEN != '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - name: Build the tarball, and test it
        run: cargo xtask test package
      - name: Attach it to a release
        run: gh release create "$GITHUB_REF_NAME" target/fabricscope-web-*.tgz --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Publish it to npm
        if: env.HAS_NPM_TOKEN == 'true'
        run: |
          npm config set "$(npm config get registry | sed 's/^https://'):_authToken" "$NPM_TOKEN"
          npm publish ./target/fabricscope-web-*.tgz
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
