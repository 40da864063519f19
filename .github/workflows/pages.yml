name: Playground

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  id-token: write
  pages: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - run: cargo xtask playground --out target/site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site
      - id: deployment
        uses: actions/deploy-pages@v5
