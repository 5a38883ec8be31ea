"""`list --columns --sort --spread`."""

import csv
import json

import polars as pl
import pytest

import bakers_dozen
from bakers_dozen import InputError, deal

PACK = ("--columns", "id, Layout,difficulty,tier", "--sort", "difficulty", "--spread", 200)


def test_200_deals_in_rising_difficulty_with_layouts(master_run, cli):
    levels = json.loads(cli("list", master_run, *PACK, "--format", "json").out)
    scores = sorted(pl.read_parquet(master_run / "catalog.parquet")["difficulty"])
    assert [level["difficulty"] for level in levels] == [
        scores[step * (len(scores) - 1) // 199] for step in range(200)
    ]
    assert len({level["id"] for level in levels}) == 200
    assert all(level["layout"] == deal(level["id"]).layout for level in levels)

    as_text = [[str(cell) for cell in level.values()] for level in levels]
    lines = cli("list", master_run, *PACK).out.splitlines()
    assert [line.split("\t") for line in lines] == as_text
    table = list(csv.reader(cli("list", master_run, *PACK, "--format", "csv").out.splitlines()))
    assert table == [["id", "layout", "difficulty", "tier"], *as_text]
    assert cli("list", master_run, *PACK[2:]).out.split() == [level["id"] for level in levels]


def test_orders_ties_and_other_verdicts(master_run, cli):
    falling = bakers_dozen.list_deals(master_run, tier="hard", sort="-difficulty")
    assert falling.equals(falling.sort("difficulty", "number", descending=[True, False]))
    assert set(falling["tier"]) == {"hard"} and "solution" in falling.columns
    by_tier = bakers_dozen.list_deals(master_run, columns=["tier"], sort="tier")
    assert by_tier["tier"].unique(maintain_order=True).to_list() == [
        "easy",
        "medium",
        "hard",
        "expert",
    ]
    assert cli("list", master_run, "--spread", 2, "--numbers").out == "1\n2500\n"
    lost = bakers_dozen.list_deals(
        master_run, columns="id,nodes", verdict="unwinnable", sort="nodes"
    )
    assert lost["nodes"].is_sorted() and bakers_dozen.solve(lost["id"][0]).verdict == "unwinnable"
    nothing = ("--verdict", "unknown", "--columns", "id", "--sort", "nodes", "--format", "json")
    assert cli("list", master_run, *nothing).out == "[]\n"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--columns", "id,layuot"), "no column 'layuot': choose from id, layout"),
        (("--columns", ","), "name at least one"),
        (("--sort", "par"), "no par yet: run `grade` first"),
        (("--sort", ""), "no column ''"),
        (("--spread", 0), "1 or more"),
        (("--spread", 2000, "--tier", "easy"), "asks for 2,000 deals"),
        (("--columns", "layout", "--numbers"), "name it in --columns"),
    ],
)
def test_refusals(master_run, refused, options, words):
    assert words in refused("list", master_run, *options)


def test_an_argument_of_the_wrong_type_is_named(master_run):
    for name in ("columns", "sort", "spread"):
        with pytest.raises(InputError, match=name):
            bakers_dozen.list_deals(master_run, **{name: 1.5})
