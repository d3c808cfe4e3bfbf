# Publishes the site. Turn it on under Settings > Pages > Source: GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      REQUIRE_BROWSER: "1"
      SITE: site
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install uv
      - run: uv sync --locked --group checks --group docs
      - name: Fetch Pyodide, for the site to carry
        run: |
          version=$(uv run python -c "from tools.build_live import PYODIDE; print(PYODIDE)")
          releases=https://github.com/pyodide/pyodide/releases/download
          curl -fsSL "$releases/$version/pyodide-$version.tar.bz2" | tar -xj -C "$RUNNER_TEMP"
          echo "PYODIDE_DIR=$RUNNER_TEMP/pyodide" >> "$GITHUB_ENV"
      - run: uv run tools/build_site.py
      - run: uv run pytest tests/site tests/live
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
