"""The game in real Chromium, against the real server."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.runs import serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address(browser, master_run):
    with serving() as ready:
        yield ready


def open_deal(page, deal_id):
    expect(page.locator("#title")).to_contain_text("Daily")
    page.fill("#deal-id", deal_id)
    page.press("#deal-id", "Enter")
    expect(page.locator("#title")).to_contain_text(deal_id)
    return page


@pytest.fixture
def page(open_page, address):
    return open_deal(open_page(address), "pysol:1")


def card(page, name):
    return page.locator(f"[data-card='{name}']")


def click_move(page, move):
    name, onto = str(move).split(">")
    card(page, name).click()
    (page.locator(".foundation").first if onto == "F" else card(page, onto)).click()


def expect_moves(page, count):
    expect(page.locator("#score")).to_contain_text(f"{count} move")


def test_a_daily_deal_is_won_by_following_hints(open_page, address):
    page = open_page(address)
    expect(page.locator("#title")).to_contain_text("Daily")
    for _ in range(400):
        if not page.locator(".column .card").count():
            break
        page.keyboard.press("h")
        page.wait_for_selector(".hint-from")
        page.dispatch_event(".hint-from", "click")
        page.dispatch_event(".hint-to", "click")
    expect(page.locator("#win")).to_contain_text("par")
    page.click("#another")
    expect(page.locator(".column .card")).to_have_count(52)


def test_an_illegal_move_is_refused(page):
    for move, why in (("5S>7C", "one rank higher"), ("2D>F", "can't go home")):
        click_move(page, move)
        expect(page.locator("#message")).to_contain_text(why)
    expect_moves(page, 0)


def test_undo_restart_and_reload(page):
    for move in ("5S>6S", "AD>F", "5C>6S"):
        click_move(page, move)
    expect_moves(page, 2)
    page.reload()
    expect(page.locator(".foundation [data-card='AD']")).to_be_visible()
    page.click("#undo")
    expect(page.locator(".column").first).to_have_attribute("data-top", "AD")
    expect_moves(page, 1)
    page.click("#restart")
    expect_moves(page, 0)


def test_games_saved_in_format_1_open(open_page, address):
    """The fixture is a browser's storage after two moves and a hint. It is never made again."""
    page = open_page(address)
    expect(page.locator("#title")).to_contain_text("Daily")
    stored = Path(__file__).with_name("format-1-storage.json").read_text()
    page.evaluate(
        "(text) => (localStorage.clear(), Object.assign(localStorage, JSON.parse(text)))", stored
    )
    page.reload()
    expect(page.locator("#title")).to_contain_text("pysol:1")
    expect(page.locator(".column").nth(3)).to_have_attribute("data-top", "5S")
    expect_moves(page, 2)


def test_dragging(page):
    card(page, "5S").drag_to(card(page, "6S"))
    expect(page.locator(".column").nth(3)).to_have_attribute("data-top", "5S")
    click_move(page, "AD>F")
    expect_moves(page, 2)


def test_the_keyboard(page):
    for key in ("ArrowRight", "f", "ArrowRight", "Enter", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".column").nth(3)).to_have_attribute("data-top", "5S")
    expect_moves(page, 2)
    page.keyboard.press("u")
    expect_moves(page, 1)


def test_a_lost_game_is_noticed_and_can_be_rewound(open_page, address):
    page = open_deal(open_page(address), "bd:0:4")
    for move in ("6C>7S", "9S>TC"):
        click_move(page, move)
    expect(page.locator("#lost")).to_contain_text("can no longer be won")
    page.click("#rewind")
    expect_moves(page, 1)
    expect(page.locator("#lost")).to_be_hidden()


def test_new_game_by_tier_and_back_to_the_daily_one(open_page, address):
    page = open_page(address)
    expect(page.locator("#title")).to_contain_text("Daily")
    for target in ("#hint", ".hint-from", ".hint-to"):
        page.click(target)
    page.select_option("#tier", "expert")
    page.click("#new-game button")
    expect_moves(page, 0)
    expect(page.locator("#title")).to_contain_text("expert")
    page.click("#daily")
    expect_moves(page, 1)


def test_it_fits_a_phone_and_takes_taps(open_page, address):
    page = open_deal(open_page(address, width=360, has_touch=True), "pysol:1")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert card(page, "AD").bounding_box()["width"] >= 44
    card(page, "AD").tap()
    card(page, "AD").tap()
    expect_moves(page, 1)
