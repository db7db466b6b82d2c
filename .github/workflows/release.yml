name: Release
on:
  release:
    types: [released] # not drafts or pre-releases
permissions: {}
concurrency:
  group: release

jobs:
  check:
    name: Check the release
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
          package-manager-cache: false
      - name: The tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - run: bash .ci/run

  tag:
    name: Move the major tag
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write # the tag
    steps:
      - name: Point v1 (or a later major) at this release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          major="${GITHUB_REF_NAME%%.*}"
          git_api="repos/$GITHUB_REPOSITORY/git"
          if gh api --silent "$git_api/ref/tags/$major"; then
            gh api --silent --method PATCH "$git_api/refs/tags/$major" -f sha="$GITHUB_SHA" -F force=true
          else
            gh api --silent "$git_api/refs" -f ref="refs/tags/$major" -f sha="$GITHUB_SHA"
          fi
