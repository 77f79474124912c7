# Started by hand. See docs/releasing.md.
name: Release

on:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish to npm. Without it, the run only tests and keeps the tarballs.
        type: boolean
        default: false

concurrency: release

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Refuse changes that are not versioned yet
        run: |
          if compgen -G '.changeset/*.md' > /dev/null; then
            echo '::error::Run "npx @changesets/cli version", and commit the result.'
            exit 1
          fi
      - run: npm install --global npm@11
      - run: .ci/run
      - run: npm run pack -- "$RUNNER_TEMP/zfx-packages"
      - uses: actions/upload-artifact@v4
        with:
          name: zfx-packages
          path: ${{ runner.temp }}/zfx-packages

  publish:
    if: inputs.publish && github.ref_name == github.event.repository.default_branch
    needs: test
    runs-on: ubuntu-latest
    environment: npm
    permissions:
      contents: write # the tags
      id-token: write # provenance
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          registry-url: https://registry.npmjs.org
      - run: npm run build
      - name: Name the repository in each manifest, for provenance and the READMEs' links
        run: |
          for manifest in packages/*/package.json tools/*/package.json; do
            folder=$(dirname "$manifest")
            npm pkg set --prefix "$folder" repository.type=git repository.directory="$folder" \
              repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          done
      - name: Publish each version that the registry lacks, and tag it
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email 'github-actions[bot]@users.noreply.github.com'
          PATH="$PWD/node_modules/.bin:$PATH" changeset publish
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
          NPM_CONFIG_PROVENANCE: true
      # After a failure too: a second run tags only what it publishes itself.
      - if: ${{ !cancelled() }}
        run: git push origin --tags
