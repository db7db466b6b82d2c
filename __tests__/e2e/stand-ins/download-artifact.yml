name: Stand-in for actions/download-artifact
description: Downloads by name or pattern through @actions/artifact, as the real action does, where GitHub cannot be reached.
runs:
  using: node24
  main: main.mjs
