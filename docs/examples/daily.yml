# For .github/workflows/ in a PRIVATE copy of this project. Commit two files of your run:
# run/schedule.csv and run/calendar.json. Only the exported site is published.
#
# GitHub Pages from a private repository needs a paid plan. On the free one, send site/ to another
# static host in place of the two Pages steps. Never make this repository public.
name: Daily challenge

on:
  schedule:
    # In UTC: start just after your zone's midnight. GitHub delays or drops some runs, so later ones
    # make up for it. A run that finds nothing new changes nothing.
    - cron: "7 0,1,3,8,16 * * *"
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
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install .
      - run: bakers-dozen export run --to site --site
      - name: Keep the ledger, before anything is public
        run: |
          git add run/calendar.json run/schedule.csv
          git diff --cached --quiet || {
            git -c user.name=daily -c user.email=daily@example.com commit -m "Record the export"
            git push
          }
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - uses: actions/deploy-pages@v5
      - run: bakers-dozen schedule run --check --min-days 30
