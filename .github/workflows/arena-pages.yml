# Publishes the Agent Arena's leaderboard. In the repository's settings, set the source of Pages to "GitHub Actions".
name: Arena leaderboard

on:
  push:
    branches: [main]
    paths: ['arena/**', 'report-ui/**', '.github/workflows/arena-pages.yml']
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      # Fails on an altered record. It opens no submitted app.
      - run: node arena/run.mjs board --out arena-out
      - uses: actions/upload-pages-artifact@v3
        with:
          path: arena-out

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v4
