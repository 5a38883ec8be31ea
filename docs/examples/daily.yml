# For .github/workflows/ in a PRIVATE copy of this project that holds a run in run/.
# It publishes only the exported files, to GitHub Pages.
name: Daily challenge

on:
  schedule:
    - cron: "5 0 * * *"
  workflow_dispatch:

concurrency: daily

permissions:
  contents: write
  pages: write
  id-token: write

jobs:
  publish:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install .
      - run: bakers-dozen export run --to site
      - name: Keep the record of what is public
        run: |
          git add run/calendar.json
          git diff --cached --quiet || {
            git -c user.name=daily -c user.email=daily@example.com commit -m "Record the export"
            git push
          }
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - uses: actions/deploy-pages@v4
      - run: bakers-dozen schedule run --check --min-days 30
