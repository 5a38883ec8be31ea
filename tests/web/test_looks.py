"""The table fits, and moves as it should."""

import pytest
from playwright.sync_api import expect

from support.playing import expect_message, expect_notice, face_of, pile_of, press

LONGEST = ["KC", "KD", "KH", *(rank + "S" for rank in "KQJT98765432A")]
REST = [rank + suit for suit in "CDH" for rank in "A23456789TJQ"]

OUTSIDE_THE_WINDOW = """
  [...document.querySelectorAll(".card, :is(header, main) button, #message, #score")]
  .filter((node) => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
  }).map((node) => node.outerHTML)"""


def board_of(columns):
    return "#board=" + "/".join(map("+".join, columns))


@pytest.mark.parametrize(
    "size", [(390, 720), (844, 340), (1366, 650), (640, 300), (320, 480)], ids=str
)
def test_all_fits_the_screen_even_the_longest_column(visit, size):
    columns = [*(REST[start::12] for start in range(12)), LONGEST]
    columns[:2] = ["AC", "2C", "AH"], ["AD", "2D", "2H"]  # or it is ready to finish
    page = visit(board_of(columns), "custom", width=size[0], height=size[1])
    page.locator("#feed-notice .close").press("Enter")
    press(page, "h")
    expect_message(page, "Hint: ")
    assert page.evaluate(OUTSIDE_THE_WINDOW) == []
    assert face_of(page, "AS").bounding_box()["width"] > 36


@pytest.mark.parametrize("size", [(390, 720), (844, 340), (1366, 650), (320, 480)], ids=str)
def test_notices_cover_no_card_and_no_other_notice(visit, size):
    page = visit("#deal=bd:0:3379", width=size[0], height=size[1])
    expect_notice(page, "lost", "stuck")
    expect_notice(page, "feed", "is out")
    overlaps = """[...document.querySelectorAll(".notice")].flatMap((notice) =>
      [...document.querySelectorAll(".card, .notice")].filter((other) => {
        const [a, b] = [notice, other].map((node) => node.getBoundingClientRect());
        const isInLine = a.left < b.right && b.left < a.right;
        return other !== notice && isInLine && a.top < b.bottom && b.top < a.bottom;
      })).length === 0"""
    page.wait_for_function(f"() => {overlaps}", timeout=5000)
    expect(page.locator(".notice")).to_have_count(2)


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_cards_glide_unless_asked_not_to(visit, motion, glides):
    page = visit("#deal=pysol:1", reduced_motion=motion)
    page.wait_for_function("() => document.getAnimations().length === 0")
    tap = "(pile) => (pile.click(), document.getAnimations().length > 0)"
    assert pile_of(page, "AD").evaluate(tap) == glides
