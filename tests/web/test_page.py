"""The game in real Chromium, from a plain static server."""

import json
import os
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

import bakers_dozen
from bakers_dozen.pipeline.daily import clock
from support.playing import (
    centre,
    change_setting,
    drag,
    expect_message,
    expect_moves,
    expect_title,
    follow_a_hint,
    pile_of,
    win_by_hints,
)
from support.runs import serving


@pytest.fixture
def visit(open_page, address):
    def open_game(place="", title=None, **options):
        page = open_page(address + place, **options)
        expect_title(page, title or place.partition("=")[2] or "Daily #3")
        return page

    return open_game


@pytest.fixture
def page(visit):
    return visit("#deal=pysol:1")


def test_the_daily_is_won_by_hints_and_the_win_is_kept_and_shared(visit):
    page = visit()
    win_by_hints(page)
    page.keyboard.press("Enter")
    expect(page.locator("#win")).to_contain_text("Daily streak: 1 day")
    page.click("#share")
    assert "Daily #3" in page.input_value("#result") and "#day=2028-02-23" in page.input_value(
        "#result"
    )
    page.keyboard.press("Escape")
    page.click("#restart")
    page.reload()
    page.click("#daily")
    expect(page.locator("#days .won")).to_have_text("23✓")
    expect(page.locator("#days a")).to_have_count(3)
    page.click("#days a >> nth=0")
    expect_title(page, "Daily #1")
    page.click("#more")
    expect(page.locator("#statistics")).to_contain_text("1 (100%)")


def test_a_game_is_won_by_hand_in_par(page):
    line = bakers_dozen.shorten("pysol:1", bakers_dozen.solve("pysol:1").solution)
    expect(page.locator("#score")).to_contain_text(f"par {line.par}")
    change_setting(page, "autoFinish")
    for move in line.solution.split():
        if page.locator("#finish").is_visible():
            break
        drag(page, move)
    page.click("#finish")
    expect(page.locator("#win-text")).to_contain_text(f"{line.par} moves · level with par")
    page.click("#another")
    expect_moves(page, 0)


def test_one_tap_makes_the_obvious_move_and_refusals_say_why(visit):
    page = visit("#deal=pysol:1", width=390, height=720, has_touch=True)
    for card in ("AD", "JD", "TC"):
        page.touchscreen.tap(*centre(page, card))
        expect_message(page, {"AD": "", "JD": "nowhere to go", "TC": "Choose where"}[card])
    expect(page.locator(".hint-to")).to_have_count(2)
    page.touchscreen.tap(*centre(page, "JC"))
    expect_moves(page, 2)
    for move, why in (("5S>7C", "one rank higher"), ("5S>F", "can't go home")):
        drag(page, move)
        expect_message(page, why)
    x, y = centre(page, "2D")  # a swipe is no tap
    page.mouse.move(x, y), page.mouse.down(), page.mouse.move(x, y - 40), page.mouse.up()
    expect_moves(page, 2)


def test_a_drop_is_judged_by_where_the_card_lies(page):
    (x, y), (to_x, to_y) = centre(page, "5S"), centre(page, "6S")
    page.mouse.move(x + 35, y), page.mouse.down(), page.mouse.move(to_x + 60, to_y), page.mouse.up()
    expect(page.locator(".column").nth(3)).to_have_attribute("data-top", "5S")


def test_undo_redo_and_a_restart_that_can_be_undone(page):
    drag(page, "5S>6S AD>F")
    follow_a_hint(page)
    for button, moves in (("undo", 2), ("redo", 3), ("restart", 0), ("undo", 3), ("restart", 0)):
        page.click(f"#{button}")
        expect_moves(page, moves)
        expect(page.locator(f"#{button}")).to_be_focused()
        page.reload()
    expect_moves(page, 0)
    (saved,) = page.evaluate("Object.values(localStorage).filter((text) => text.includes('hints'))")
    assert (json.loads(saved)["hints"], json.loads(saved)["restarted"][0]["hints"]) == (0, 1)


def test_each_deal_has_its_own_save_and_address(page):
    drag(page, "AD>F")
    page.click("#daily"), page.click("#today")
    expect_title(page, "Daily #3")
    follow_a_hint(page)
    seen = set()
    for title in ("expert", "expert", "bd:"):  # the pool has two
        page.click("#new"), page.click("[value=expert]")
        page.wait_for_function(
            "(seen) => !seen.includes(location.hash)", arg=[*seen, "#day=2028-02-23"]
        )
        expect_title(page, title)
        seen.add(page.evaluate("location.hash"))
    page.evaluate("history.go(-3)")
    expect_title(page, "Daily #3")
    expect_moves(page, 1)
    for typed in ("PYSOL:#1", "pysol:1", "<b>x</b>"):
        page.click("#new"), page.fill("#deal-id", typed), page.keyboard.press("Enter")
        expect_title(page, "pysol:1")
        expect_moves(page, 1)
    expect_message(page, "There is no deal “<b>x</b>”")
    page.evaluate("location.hash = '#day=2028-02-24'")
    expect_message(page, "no daily deal for 2028-02-24")


@pytest.mark.parametrize("hears", [True, False], ids=["awake", "asleep"])
def test_a_stale_tab_never_overwrites_a_newer_one(visit, hears):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    stale = visit("#deal=pysol:1", prepare=lambda page: hears or page.add_init_script(deaf))
    drag(stale, "5S>6S")
    newer = stale.context.new_page()
    newer.goto(stale.url)
    drag(newer, "AD>F 2D>F")
    stale.wait_for_function("Object.values(localStorage).some((text) => text.includes('2D>F'))")
    stale.click("#hint")
    expect_moves(stale, 3)
    newer.reload()
    expect_moves(newer, 3)


def test_after_midnight_the_new_daily_is_offered_and_the_old_one_kept(
    visit, master_site, site, monkeypatch
):
    page = visit(
        prepare=lambda page: page.clock.install(time=datetime(2028, 2, 23, 23, 58, tzinfo=UTC))
    )
    follow_a_hint(page)
    page.clock.fast_forward("00:01")
    expect(page.locator("#timer")).not_to_have_text("0:00")
    monkeypatch.setattr(clock, "now", lambda: datetime(2028, 2, 24, 0, 1, tzinfo=UTC))
    run = shutil.copytree(master_site.with_name("run"), site.parents[2] / "run")
    bakers_dozen.export(run, site, pool_size=2, ahead=1)
    os.utime(site / "index.json", (2**31, 2**31))  # this server dates files to the second
    page.clock.fast_forward("04:00")
    expect_message(page, "A new daily deal is out")
    page.click("#offer")
    expect_title(page, "Daily #4")
    page.go_back()
    expect_moves(page, 1)
    page.clock.fast_forward("24:00:00")  # no export has run, but this day went out ahead
    page.click("#offer")
    expect_title(page, "Daily #5")


def test_a_failed_load_says_so_and_can_be_tried_again(open_page, address, site):
    hidden = [site / "2028-02-23.json", site / "bakers-dozen/solver/solver.wasm"]
    contents = [path.read_bytes() for path in hidden]
    hidden[0].write_text("<html>"), hidden[1].unlink()
    page = open_page(address)
    expect_message(page, "could not be loaded")
    hidden[0].write_bytes(contents[0])
    os.utime(hidden[0], (2**31, 2**31))
    page.click("#offer")
    expect_title(page, "Daily #3")
    page.click("#hint")
    expect_message(page, "The solver could not be loaded")
    hidden[1].write_bytes(contents[1])
    page.click("#hint")
    expect_message(page, "Hint: ")


def test_a_slow_deal_says_so_and_does_not_replace_a_later_one(page):
    held = []
    page.route("**/pool.json", lambda route: held.append(route))
    page.click("#new"), page.click("[value=easy]")
    expect_message(page, "Dealing")
    page.evaluate("location.hash = '#deal=kpat:1'")
    expect_title(page, "kpat:1")
    with page.expect_request_finished():
        held[0].continue_()
    follow_a_hint(page)
    expect_title(page, "kpat:1")


def test_with_storage_off_it_plays_and_says_so(visit):
    off = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('off'); } })"
    page = visit(prepare=lambda page: page.add_init_script(off))
    expect_message(page, "not saving")
    follow_a_hint(page)
    page.evaluate("location.hash = '#deal=pysol:1'")
    expect_moves(page, 0)
    page.go_back()
    expect_moves(page, 1)


def test_games_saved_in_format_1_open(open_page, address):
    """The fixture is a browser's storage after two moves and a hint. It is never made again."""
    stored = Path(__file__).with_name("format-1-storage.json").read_text()
    script = f"Object.assign(localStorage, {stored}, {{ 'bakers-dozen:2:game:x': '{{' }})"
    page = open_page(address, prepare=lambda page: page.add_init_script(script))
    expect_title(page, "pysol:1")
    expect(page.locator(".column").nth(3)).to_have_attribute("data-top", "5S")
    expect_moves(page, 2)
    page.click("#new"), page.click("#unfinished a:has-text('Daily')")
    expect_moves(page, 1)


def test_games_saved_in_format_2_open(open_page, address):
    """Three moves, a restart, two moves and an undo. It is never made again either."""
    stored = Path(__file__).with_name("format-2-storage.json").read_text()
    script = f"Object.assign(localStorage, {stored})"
    page = open_page(address, prepare=lambda page: page.add_init_script(script))
    expect_title(page, "pysol:1")
    for button, moves in (("redo", 2), ("undo", 1), ("undo", 0), ("undo", 3)):
        page.click(f"#{button}")
        expect_moves(page, moves)


def test_by_keyboard_and_screen_reader(page):
    for key in ("ArrowRight", "f", "ArrowRight", "Space", "ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#spoken")).to_have_text(
        "5 of spades (column 2) onto 6 of spades (column 4)."
    )
    expect(page.locator(":focus")).to_have_accessible_name(
        re.compile("^Column 4: 5 of spades, on 6")
    )
    for key, said in (("u", "Undone: 5 of spades"), ("r", "5 of spades (column 2)")):
        page.keyboard.press(key)
        expect(page.locator("#spoken")).to_contain_text(said)
    page.keyboard.press("h")
    expect_message(page, "Hint: 2 of diamonds (column 12) to its foundation")
    page.focus("#new")
    page.keyboard.press("Enter"), page.keyboard.press("Enter")
    expect_title(page, "easy")
    expect(page.locator("#new")).to_be_focused()


def test_a_lost_game_is_noticed_unless_that_is_turned_off(visit):
    page = visit("#deal=bd:0:4")
    drag(page, "6C>7S 9S>TC")
    expect_message(page, "Move 2 lost the game")
    page.click("#offer")
    expect_moves(page, 1)
    expect(page.locator(".pile:focus")).to_have_count(1)
    change_setting(page, "warnOfLoss")
    page.click("#redo")
    page.reload()
    expect(page.locator("#score")).to_contain_text("par")  # so the solver has had its turn
    expect(page.locator("#message")).not_to_contain_text("lost")
    page.click("#hint")
    expect_message(page, "lost the game")


@pytest.mark.parametrize(
    "size", [(390, 720), (844, 340), (1366, 650), (640, 300), (320, 480)], ids=str
)
def test_all_fits_the_screen_even_the_longest_column(open_page, address, site, size):
    longest = ["KC", "KD", "KH", *(rank + "S" for rank in "KQJT98765432A")]
    rest = [rank + suit for suit in "CDH" for rank in "A23456789TJQ"]
    day = json.loads((site / "2028-02-23.json").read_text())
    day["columns"] = [*(rest[start::12] for start in range(12)), longest]
    (site / "2028-02-23.json").write_text(json.dumps(day))
    page = open_page(address, *size)
    expect(pile_of(page, "AS")).to_be_visible()
    page.keyboard.press("h")
    expect_message(page, "Hint: ")
    outside = page.evaluate("""
        [...document.querySelectorAll(".card, body > :not(dialog) button, #message, #score")]
        .filter((node) => {
          const { left, top, right, bottom } = node.getBoundingClientRect();
          return left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
        }).map((node) => node.outerHTML)""")
    assert outside == [] and page.locator("[data-card=AS]").bounding_box()["width"] > 38


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_cards_glide_unless_asked_not_to(visit, motion, glides):
    page = visit("#deal=pysol:1", reduced_motion=motion, forced_colors="active")
    tap = "(pile) => (pile.click(), document.getAnimations().length > 0)"
    assert pile_of(page, "AD").evaluate(tap) == glides
    page.click("#hint")
    expect(page.locator(".hint-from")).to_have_css("outline-style", "solid")


def test_a_knot_is_marked_until_another_game_is_opened(visit):
    page = visit("#deal=bd:0:3379")
    expect_message(page, "This deal cannot be won. The marked cards are stuck.")
    marked = page.locator(".knotted").evaluate_all("(all) => all.map((face) => face.dataset.card)")
    assert marked == ["QC", "QD", "QS"]
    page.evaluate("location.hash = '#deal=pysol:1'")
    expect(page.locator(".knotted")).to_have_count(0)


def test_play_serves_the_same_page(open_page, run):
    with serving(run, "--today", "2028-02-22") as served:
        page = open_page(served)
        expect_title(page, "Daily #2")
        follow_a_hint(page)
        expect_moves(page, 1)
        assert page.request.get(served + "2028-02-23.json").status == 404
