name: Stand-in for actions/upload-artifact
description: Uploads one folder through @actions/artifact, as the real action does, where GitHub cannot be reached.
runs:
  using: node24
  main: main.mjs
