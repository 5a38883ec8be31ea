"""Each row of a log gets its own result, and no row stops another."""

import codecs
import json
import shutil

import pytest

import bakers_dozen
from bakers_dozen.pipeline.referee import batches
from bakers_dozen.solver.habits.compiled import simulated_game


def outcomes(rows):
    return [(row["result"], row["moves"], row["lost_at"]) for row in rows]


def test_a_game_is_won_lost_or_unfinished(judge, win):
    count = win.count(">")
    lost = simulated_game(bakers_dozen.deal("bd:0:2").layout, 0, 0, 0)
    mistake = bakers_dozen.hint("bd:0:2", lost).mistake.number
    rows = judge(
        [
            {"id": "bd:0:1", "moves": win, "claimed": count, "player": "Ann", "seconds": 61.5},
            {"id": "bd:0:2", "moves": lost},
            {"id": "bd:0:2", "moves": lost.split()[: mistake - 1]},
            {"id": "bd:0:2", "moves": ""},
            {"id": "pysol:417", "moves": ""},
        ]
    )
    assert outcomes(rows) == [
        ("won", str(count), ""),
        ("lost", str(lost.count(">")), str(mistake)),
        ("unfinished", str(mistake - 1), ""),
        ("unfinished", "0", ""),
        ("lost", "0", ""),
    ]
    assert ",".join(rows[0]) == "line,id,player,tier,par,moves,result,lost_at,problem"
    assert (rows[0]["player"], rows[0]["tier"]) == ("Ann", bakers_dozen.rate("bd:0:1").tier)
    assert (rows[4]["tier"], rows[4]["problem"]) == ("", "this deal can never be won")


BAD_ROWS = {
    "move 2 (6H>7C) is illegal": {"id": "pysol:1", "moves": "AD>F 6H>7C"},
    "claims 2 as its count of moves, and has 1": {"id": "pysol:1", "moves": "AD>F", "claimed": 2},
    "claims 0": {"id": "pysol:1", "moves": "AD>F", "claimed": 0},
    "move 1: 'up' is not a move": {"id": "pysol:1", "moves": "up"},
    "no deal 'level 9'": {"id": "level 9", "moves": ""},
    "bd:0:0": {"id": "bd:0:0", "moves": ""},
    "no deal for 1999-01-01": {"date": "1999-01-01", "moves": ""},
    "the deal of 2028-02-21 is not 'pysol:1'": {"date": "2028-02-21", "id": "pysol:1", "moves": ""},
    "'soon' is not a date": {"date": "soon", "moves": ""},
    "no id or date": {"moves": "AD>F"},
    "has no moves": {"id": "pysol:1"},
    "A count goes under claimed": {"id": "pysol:1", "moves": 70},
    "claimed: '1.5' is not a count": {"id": "pysol:1", "moves": "AD>F", "claimed": 1.5},
    "hints: '-1'": {"id": "pysol:1", "moves": "", "hints": -1},
    "seconds: '-3'": {"id": "pysol:1", "moves": "", "seconds": -3},
    "player: expected text": {"id": "pysol:1", "moves": "", "player": {"name": "x"}},
    "is not a move": {"id": "pysol:1", "moves": "AD>F \ud800\0"},
    "invisible": {"id": "a\ud800", "moves": ""},
    "layout: ": {"layout": "AD AD", "moves": ""},
    "over the limit": {"id": "pysol:1", "moves": "AD>F " * 100_000},
}


def test_a_bad_row_is_refused_with_its_cause_and_stops_nothing(judge, win):
    good = json.dumps({"id": "bd:0:1", "moves": win})
    bad = {cause: json.dumps(row) for cause, row in BAD_ROWS.items()}
    bad |= {"JSON object": '{"id": "pys', "whole JSON": "[" * 5000, "not a whole": "\0\0"}
    bad["given twice"] = '{"id": "pysol:1", "moves": "", "claimed": 0, "Claimed": 9}'
    rows = judge("".join(f"{good}\n{line}\n" for line in bad.values()))
    assert [int(row["line"]) for row in rows] == list(range(1, 2 * len(bad) + 1))
    assert {row["result"] for row in rows[::2]} == {"won"}
    for cause, row in zip(bad, rows[1::2], strict=True):
        assert row["result"] == "refused" and cause in row["problem"], row
    assert [row["moves"] for row in rows[1:4:2]] == ["1", "1"]


def test_a_date_names_its_deal_with_the_tier_and_par_that_players_saw(judge, first_day):
    dates = ["2028-02-21", "2028-02-21T18:30:00+01:00", "21.02.2028", "2/21/2028", "21 Feb 2028"]
    rows = judge([{"date": date, "moves": ""} for date in dates])
    shown = {(row["id"], row["tier"], row["par"]) for row in rows}
    assert shown == {(first_day["id"], first_day["tier"], first_day["par"])}


def test_a_date_with_two_meanings_is_refused_unless_its_id_settles_it(judge, tmp_path):
    run = tmp_path / "spring"
    bakers_dozen.screen(run, deals=300, days=33, start="2028-03-03", workers=1)
    fourth_of_march = bakers_dozen.schedule(run)[1].id
    games = [{"date": "04/03/2028", "moves": ""}, {"date": "04/03/2028", "id": fourth_of_march}]
    doubtful, settled = judge([game | {"moves": ""} for game in games], run=run)
    assert "2028-03-04 or 2028-04-03" in doubtful["problem"]
    assert settled["result"] == "unfinished"


def test_a_game_on_a_deal_that_was_then_pulled_still_counts(judge, run, first_day, tmp_path):
    bakers_dozen.schedule(run, pull="2028-02-21", today="2028-02-21", workers=1)
    (row,) = judge([{"date": "2028-02-21", "id": first_day["id"], "moves": ""}], run=run)
    assert (row["id"], row["result"]) == (first_day["id"], "unfinished")


def test_a_backup_will_do_for_a_run(judge, master_run, tmp_path, win, first_day):
    backup = tmp_path / "backup"
    backup.mkdir()
    for name in ("calendar.json", "schedule.csv"):
        shutil.copy(master_run / name, backup)
    games = [{"id": "bd:0:1", "moves": win}, {"date": "2028-02-21", "moves": ""}]
    assert judge(games, run=backup) == judge(games)


def test_an_owners_own_ids_and_a_custom_board_are_known(judge, tmp_path, win):
    won, lost = (bakers_dozen.deal(each).layout for each in ("bd:0:1", "pysol:417"))
    (tmp_path / "deals.tsv").write_text(f"id\tlayout\n7\t{won}\nlevel 2\t{lost}\n")
    run = tmp_path / "own"
    bakers_dozen.screen(run, from_file=tmp_path / "deals.tsv", days=0, workers=1)
    games = [{"id": 7, "moves": win}, {"id": "level 2", "moves": ""}, {"layout": won, "moves": win}]
    rows = judge(games, run=run)
    assert [(row["id"], row["result"]) for row in rows] == [
        ("'7", "won"),
        ("level 2", "lost"),
        ("", "won"),
    ]


def test_a_game_that_the_solver_cannot_decide_is_never_called_lost(judge):
    (row,) = judge([{"id": "bd:0:1", "moves": ""}], node_limit=1)
    assert row["result"] == "unfinished" and "node limit" in row["problem"]


@pytest.mark.parametrize(
    ("template", "encoding", "lines"),
    [
        ("id,moves,player\nbd:0:1,{win},Zoë\n", "utf-8-sig", [2]),
        (
            "sep=;\r\nMy games\r\n\r\n Player ;x;MOVES;ID\r\nZoë;;{win};bd:0:1\r\n;;;\r\n",
            "cp1252",
            [5],
        ),
        ("moves\tid\tplayer\tclaimed\n{loose}\tBD:0:1\tZoë\tNULL", "utf-16", [2]),
        ('player,id,moves\n"Zoë",bd:0:1,"{tall}"\nplayer,id,moves\n', "utf-8", [2]),
        ('\n{{"ID": "bd:0:1", "moves": "{win}", "player": "Zoë"}}\n\n', "utf-8-sig", [2]),
    ],
)
def test_a_log_is_read_as_people_save_it(judge, win, template, encoding, lines):
    loose, tall = win.lower().replace("t", "10").replace(" ", ", "), win.replace(" ", "\n")
    rows = judge(template.format(win=win, loose=loose, tall=tall).encode(encoding))
    assert [(row["id"], row["player"], row["result"]) for row in rows] == [("bd:0:1", "Zoë", "won")]
    assert [int(row["line"]) for row in rows] == lines


def test_a_stray_quotation_mark_or_comma_in_a_name_hides_no_other_game(judge, win):
    names = ['"open', "plain", 'shut"', "a,b", '"again', 'end"', "last"]
    rows = judge("player,id,moves\n" + "".join(f"{name},bd:0:1,{win}\n" for name in names))
    results = [row["result"] for row in rows]
    assert results == ["refused", "won", "won", "refused", "refused", "won", "won"]


def test_names_stay_text_in_a_spreadsheet_and_in_the_page(judge, tmp_path):
    names = ["=1+1", "@x", "+4", "007", "x;=2", "<script>alert(1)</script>", "\x1b[2J", "名前"]
    rows = judge([{"id": "=cmd", "moves": "", "player": name} for name in names])
    expected = ["'=1+1", "'@x", "'+4", "'007", "x;=2", f"'{names[5]}", "'\\x1b[2J", "名前"]
    assert [row["player"] for row in rows] == expected and rows[0]["id"] == "'=cmd"
    assert '"x;=2"' in (tmp_path / "out/plays.csv").read_text("utf-8")
    page = (tmp_path / "out/plays.html").read_text("utf-8")
    assert "&lt;script&gt;alert" in page and "<script" not in page


def test_any_workers_and_any_batches_give_the_same_files(judge, tmp_path, monkeypatch):
    games = []
    for number in range(1, 91):
        moves = simulated_game(bakers_dozen.deal(f"bd:0:{number}").layout, 0, 1000, 0)
        games.append({"id": "nothing" if 20 < number < 45 else f"bd:0:{number}", "moves": moves})
    judge(games)
    first = {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    monkeypatch.setattr(batches, "_GAMES_A_BATCH", 10)
    monkeypatch.setattr(batches, "_GAMES_A_JOB", 3)
    judge(games, workers=2)
    assert {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()} == first


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"player,score\nann,3\n", "names the columns moves, and id or date"),
        (b"id,moves,Moves\n", "line 1: two columns are headed moves"),
        (b'[\n  {"id": "pysol:1", "moves": ""}\n]', "one JSON array"),
        (b"PK\x03\x04\x14\0\0\0", "binary"),
        (None, "cannot be read"),
    ],
)
def test_a_file_that_is_no_log_is_refused_and_nothing_is_written(
    master_run, tmp_path, refused, content, cause
):
    if content:
        (tmp_path / "log").write_bytes(content)
    error = refused("plays", master_run, tmp_path / "log", "--out", tmp_path / "out")
    assert cause in error and str(tmp_path / "log") in error and not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["plays.csv", "plays.json", "plays.html"])
def test_a_file_of_the_users_is_left_alone(master_run, tmp_path, refused, name):
    (tmp_path / name).write_text("id,moves\n")
    (tmp_path / "log").write_text("id,moves\n")
    assert "did not write" in refused("plays", master_run, tmp_path / "log", "--out", tmp_path)
    assert name in refused("plays", master_run, tmp_path / name, "--out", tmp_path)
    assert (tmp_path / name).read_text() == "id,moves\n"


def test_one_bad_byte_spoils_no_other_players_name(judge):
    names = ("Zoë".encode(), b"\xff", "Zoë".encode())
    rows = judge(
        b"".join(b'{"player": "%s", "id": "bd:0:1", "moves": ""}\n' % name for name in names)
    )
    assert [row["player"] for row in rows] == ["Zoë", "ÿ", "Zoë"]


@pytest.mark.parametrize("start", [b"", codecs.BOM_UTF8], ids=["no BOM", "a BOM"])
@pytest.mark.parametrize("name", [b"\x01" * 500, b"\xff\xfe\xd8", b"\x81", b"\x1b"], ids=range(4))
def test_no_bytes_in_one_name_stop_a_log(judge, start, name):
    rows = judge(start + b"player,id,moves\n%s,bd:0:1,\nAnn,bd:0:1,\n" % name)
    assert (rows[-1]["player"], rows[-1]["result"]) == ("Ann", "unfinished")
