version: 2
updates:
  # The libraries are bundled, so an update to one also needs `npm run bundle`; CI says when dist/ is stale.
  - package-ecosystem: npm
    directory: /
    schedule:
      interval: monthly
    cooldown:
      default-days: 7
    groups:
      compatible:
        update-types: [minor, patch]
    ignore:
      # The types describe the oldest Node that is supported.
      - dependency-name: "@types/node"
        update-types: [version-update:semver-major]
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: monthly
    cooldown:
      default-days: 7
    groups:
      actions:
        patterns: ["*"]
