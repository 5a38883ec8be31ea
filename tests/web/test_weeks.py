"""Whole weeks of play, in which the page's records are held to a plain model's.

WEEKS=100 plays that many, in place of the usual two.
"""

import os
import random
from datetime import timedelta

import pytest

from support.plain_records import DAY
from support.simulated_site import Site, short_win

pytestmark = pytest.mark.weeks

# Each of these once found a fault: a link to a day's new deal offline, and a win before its day.
HARD_WEEKS = [5, 53]
WEEKS = range(int(os.environ["WEEKS"])) if "WEEKS" in os.environ else HARD_WEEKS
TILES = "[...document.querySelectorAll('dialog[open] [data-figure]')]"
FIGURES = (
    f"Object.fromEntries({TILES}.map((tile) => [tile.dataset.figure, tile.lastChild.textContent]))"
)


def as_clock(seconds):
    return "None yet" if seconds is None else f"{seconds // 60}:{seconds % 60:02}"


def as_days(count):
    return f"{count} day{'s' * (count != 1)}"


def compare_records(device):
    """Open the statistics and the calendar. Their sentences are judged as they are shown."""
    records = device.records
    device.run("$('#daily').click()")
    ticks = device.page.evaluate("[...document.querySelectorAll('#days .won')].map((a) => a.hash)")
    device.run("$('dialog[open]').close(); $('#statistics').click()")
    shown = device.page.evaluate(FIGURES)
    device.close_dialog()

    expected = records.statistics()
    for name in ("played", "unaided", "inPar"):
        assert shown[name] == str(expected[name]), name
    for name in ("fastest", "average"):
        assert shown[name] == as_clock(expected[name]), name
    if device.was_answered:
        assert shown["current"] == as_days(records.streak(device.today, device.had_no_deal)[0])
        assert shown["longest"] == as_days(records.longest_streak(device.had_no_deal))
        month = min(device.today, device.site.last_public).month  # the one that the calendar shows
        days = [day for day in device.site.schedule if day.month == month]
        assert ticks == [f"#day={day}" for day in days if records.is_ticked(day)]


def compare_result(device):
    dismiss_all = "while ($('#strip .close')) $('#strip .close').click()"
    show_result = "$('[data-notice=won] .primary').click()"
    device.run(f"if (!$('dialog[open]')) {{ {dismiss_all}; {show_result} }}")
    win, shown = device.records.result_of(device.game), device.page.evaluate(FIGURES)
    time = as_clock(win.seconds)
    assert shown == {"moves": str(win.moves), "time": time, "hintsTaken": str(win.hints)}
    device.close_dialog()


def play_on(rng, device, wins):
    """Play some of a win from here, or all of it, with a little time and help."""
    line = short_win(device.game.position)
    if not line:
        return
    if rng.random() < 0.4:
        device.hint()
    cut = rng.randrange(1, min(len(line), 9) + 1)
    for moves in (line[:cut], line[cut:] if wins else []):
        if moves:
            device.play(moves)
            if device.game.position.is_won:
                compare_result(device)
            device.think(rng.randrange(1, 30))


def meddle(rng, device):
    """Do one of the things by which a record might be lost, or had for nothing."""
    game = device.game
    is_won = game.position.is_won
    acts = [device.visit]
    if game.table.moves:
        acts += [device.undo, device.restart, device.restart]
    if game.table.undone:
        acts += [device.redo] * 4
    if game.earlier:
        acts += [lambda: device.bring_back(rng.randrange(len(game.earlier)))] * 4
    if not is_won:
        acts += [device.hint, lambda: device.show_me(2), lambda: play_on(rng, device, wins=True)]
    rng.choice(acts)()
    if device.game.position.is_won:
        compare_result(device)


def sit_down(rng, device, other, linked):
    site, today = device.site, device.site.now.date()
    device.is_online = rng.random() < 0.7 or not device.index
    device.clock_error = rng.choice([timedelta()] * 12 + [365 * DAY, -2 * DAY])
    day = today + rng.choice([0, 0, 0, -1, 1, 2]) * DAY
    if day in site.schedule and rng.random() < 0.3:
        linked.add(day)
        device.visit(device.link_to(day))
    else:
        device.visit()
        if device.is_online and not device.game.is_begun and device.day == device.today:
            assert device.said["cards"] == site.cards_of(device.day) or device.game.earlier

    for _ in range(rng.choice([1, 1, 2])):
        if rng.random() < 0.9 and not device.game.position.is_won:
            play_on(rng, device, wins=rng.random() < 0.75)
        for _ in range(rng.choice([0, 0, 1, 4])):
            meddle(rng, device)
        if "Play today's deal" in device.said["shown"] and rng.random() < 0.8:
            device.run("$('#strip .primary').click()")
    if other.game and rng.random() < 0.3:
        device.load_file_of(other)
    if device.clock_error:
        device.pass_time(lambda: setattr(device, "clock_error", timedelta()))
    compare_records(device)


def live_a_week(rng, site, devices):
    linked = set()  # a day whose cards have been passed round is not pulled

    def go_to(hour, minute, days=0):
        site.now = site.now.replace(hour=hour, minute=minute) + days * DAY

    def someone_sits_down():
        device, other = devices if rng.random() < 0.75 else devices[::-1]
        sit_down(rng, device, other, linked)
        return device

    for _ in range(7):
        go_to(12, 0)
        if rng.random() < 0.85:
            last = someone_sits_down()
            if rng.random() < 0.25 and site.now.date() not in linked and last.index:
                site.pull(site.now.date())
                go_to(18, 0)
                last = someone_sits_down()
            last.pass_time(lambda: go_to(0, 2, days=1))
            compare_records(last)
            if rng.random() < 0.4 and not last.game.position.is_won:
                play_on(rng, last, wins=True)
        else:
            go_to(0, 2, days=1)
        if rng.random() < 0.8:
            go_to(0, 20)
            site.export()


@pytest.mark.parametrize("seed", WEEKS)
def test_records_follow_the_plain_model(new_device, seed):
    site = Site(ahead=seed % 3 // 2 + seed % 2)
    devices = new_device(site), new_device(site)
    try:
        live_a_week(random.Random(seed), site, devices)
    except Exception as error:
        last_acts = sorted(act for each in devices for act in each.acts[-9:])
        error.add_note("The last acts:\n" + "\n".join(str(act)[:170] for act in last_acts))
        raise
