"""Show me, pointing out a card, and the settings."""

import pytest
from playwright.sync_api import expect

import bakers_dozen
from support.playing import (
    change_setting,
    drag,
    expect_message,
    expect_moves,
    expect_no_notice,
    expect_notice,
    face_of,
    figures,
    follow_hints,
    middle,
    press,
    shared_result,
    take_offer,
    tap,
)


def step_on(page, moves):
    """The page's clock is stopped, so the show waits for each step."""
    expect(page.locator(".hinted")).to_have_count(1)
    page.clock.run_for(1300)
    expect_moves(page, moves)


def test_show_me_plays_a_move_at_a_time_until_it_is_stopped(page_with_clock):
    page = page_with_clock
    page.clock.pause_at("2028-02-23T13:00Z")
    page.dblclick("#showMe")
    step_on(page, 1)
    step_on(page, 2)
    take_offer(page, "showMe")
    page.clock.run_for(5000)
    expect_moves(page, 2)
    page.click("#showMe")
    step_on(page, 3)
    page.click("#undo")
    page.clock.run_for(5000)
    expect_moves(page, 2)
    expect_no_notice(page, "showMe")


def test_show_me_wins_and_counts_as_help(visit):
    page = visit("#board=KC+TS+JS+QD/KD+QS/KH+KS+QH", "custom")
    page.click("#showMe")
    expect(page.locator("#win-dialog")).to_be_visible()
    press(page, "Escape")
    assert "no hints" not in shared_result(page) and figures(page)["unaided"] == "0"


def test_show_me_says_so_when_the_game_is_lost(visit):
    page = visit("#deal=pysol:417")
    page.click("#showMe")
    expect_message(page, "No move wins from here")
    expect_no_notice(page, "showMe")


def test_a_foundation_points_out_the_card_that_it_wants(page):
    drag(page, "AD>F")
    page.mouse.move(*middle(page.locator(".foundation").nth(1)))
    expect(face_of(page, "2D")).to_contain_class("wanted")
    page.mouse.move(0, 0)
    expect(page.locator(".wanted")).to_have_count(0)
    page.locator(".foundation").nth(2).press("Enter")
    expect_message(page, "wants the Ace of hearts (column 4) next")
    expect(face_of(page, "AH")).to_contain_class("wanted")


def test_safe_cards_go_home_by_themselves_and_come_back_in_one_undo(page):
    change_setting(page, "autoPlay")
    tap(page, "5S")
    expect_moves(page, 3)
    assert bakers_dozen.hint("pysol:1", "5S>6S AD>F 2D>F").move
    expect(face_of(page, "2D")).to_contain_class("home")
    press(page, "u")
    expect_moves(page, 0)
    follow_hints(page, 500)
    expect_notice(page, "won", "You won")


def test_the_clock_can_be_hidden_and_the_suits_given_four_colours(page):
    def colours():
        aces = page.locator("[data-card^=A]")
        return set(aces.evaluate_all("(all) => all.map((ace) => getComputedStyle(ace).color)"))

    assert len(colours()) == 2
    change_setting(page, "hideClock")
    change_setting(page, "fourColours")
    page.reload()
    expect_moves(page, 0)
    expect(page.locator("#timer")).to_be_hidden()
    assert len(colours()) == 4


@pytest.mark.parametrize(
    ("device", "chosen", "is_dark"),
    [("dark", "device", True), ("dark", "light", False), ("light", "dark", True)],
)
def test_the_theme_follows_the_device_unless_chosen(visit, device, chosen, is_dark):
    page = visit(color_scheme=device)
    page.click("#settings")
    page.select_option("[name=theme]", chosen)
    paper = "rgb(28, 38, 41)" if is_dark else "rgb(255, 253, 247)"
    expect(page.locator("#settings-dialog")).to_have_css("background-color", paper)
