"""Playing the game page as a person would."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def pile_of(page, card):
    return (
        page.locator(".foundation").first if card == "F" else page.locator(f"[data-top='{card}']")
    )


def centre(page, card):
    box = (
        pile_of(page, card) if card == "F" else page.locator(f"[data-card='{card}']")
    ).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, moves):
    for card, onto in (move.split(">") for move in moves.split()):
        pile_of(page, card).wait_for()
        page.mouse.move(*centre(page, card))
        page.mouse.down()
        page.mouse.move(*centre(page, onto))
        page.mouse.up()


def expect_moves(page, count):
    expect(page.locator("#score")).to_contain_text(re.compile(f"^{count} move"))


def expect_title(page, text):
    expect(page.locator("#title")).to_contain_text(text)


def expect_message(page, text):
    expect(page.locator("#message")).to_contain_text(text)


def follow_a_hint(page):
    page.keyboard.press("h")
    pile_of(page, page.get_attribute(".hint-from", "data-card")).dispatch_event("click")


def win_by_hints(page):
    while page.locator(".card:not(.home)").count():
        follow_a_hint(page)
    expect(page.locator("#win")).to_be_visible()


def change_setting(page, name):
    page.click("#more")
    page.click(f"[name={name}]")
    page.keyboard.press("Escape")
