"""Real cards, tapped in on phones."""

import threading
from concurrent.futures import Future
from functools import partial

import pytest
from playwright.sync_api import expect

from phones import NAME
from tests.net.test_real_cards import BOS, BOS_WITH_MEIS_ACE, FIRST_SEAT_SWEEPS, MEIS, SIX_PAIRS, totals_of
from tests.phone.test_big_table import numbers
from tests.tables import PATIENCE, Room
from thirteen_qt.match.commands import EnterRound
from thirteen_qt.net.host.server import names_a_table
from thirteen_qt.net.page.serving import PhonePage
from thirteen_qt.store.rows import now

TOO_SMALL = """() => [...document.querySelectorAll("main .screen > :not(.bar) *")].filter((one) => {
    const {width, height, right} = one.getBoundingClientRect();
    const hasText = [...one.childNodes].some((part) => part.nodeType === Node.TEXT_NODE && part.data.trim());
    const isSmallText = hasText && !one.closest(".mark") && parseFloat(getComputedStyle(one).fontSize) < 14;
    return isSmallText || (one.matches("button") && (Math.min(width, height) < 44 || right > innerWidth));
}).map((one) => one.outerHTML)"""


def tap_in(phone, play):
    phone.press(*play.replace("|", "").split())


def press_deliberately(phone, key):
    """By the keyboard, since a test can tap one spot twice sooner than the page takes for a double tap."""
    expect(phone.button(key)).to_be_enabled()
    phone.button(key).press("Enter")


def test_two_phones_enter_three_hands_through_a_reload_and_a_clash_while_a_third_watches(serve, phone):
    host = serve(["0"], "--seats guest,guest,guest --rules taiwan --real-cards")
    mei, bo = phone((320, 568)), phone((390, 745), "zh-TW")
    mei.join(host.link, "Mei")
    mei.press("no_phone")
    mei.page.locator("dialog input").fill("Gran")
    mei.page.locator("dialog [type=submit]").tap()
    bo.join(host.link, "Bo", "tiger")

    mei.button("4c").dblclick()
    tap_in(mei, "3d 2h 9s")
    assert mei.page.evaluate(TOO_SMALL) == []
    mei.page.reload()
    expect(mei.page.locator(".prompt")).to_have_text("Middle: tap 4 more cards")
    tap_in(mei, MEIS.partition("9s")[2])
    expect(mei.page.locator(".checked p")).to_have_text(["FrontHigh card", "MiddlePair", "BackTwo pair"])
    assert mei.page.evaluate(TOO_SMALL) == []
    press_deliberately(mei, "primary")
    tap_in(bo, BOS_WITH_MEIS_ACE)
    press_deliberately(bo, "primary")
    expect(mei.page.locator(".advice")).to_contain_text("Bo also entered the A of spades")
    expect(bo.page.locator(".advice")).to_contain_text("Mei 也輸入了黑桃 A")
    press_deliberately(bo, "4 As")
    tap_in(bo, "6s")
    press_deliberately(bo, "primary")

    onlooker = phone((320, 568))
    onlooker.join(host.link, "Cy", "panda")
    expect(onlooker.page.locator(".turn-note")).to_have_text("You play the next round")
    expect(onlooker.page.locator(".tile small")).to_have_text(["Ready", "Has no phone", "Ready"])
    assert onlooker.page.evaluate(TOO_SMALL) == []
    mei.page.get_by_role("button", name="Enter Gran's cards").press("Enter")
    tap_in(mei, SIX_PAIRS)
    press_deliberately(mei, "declare")
    expect(onlooker.page.locator(".shown")).to_have_count(3)
    assert numbers(onlooker.page.locator(".shown .who > .points")) == totals_of(MEIS, SIX_PAIRS, BOS)
    onlooker.press("who")
    expect(onlooker.page.locator("dialog .versus")).to_have_count(2)
    for player in (mei, bo):
        press_deliberately(player, "primary")
    expect(onlooker.page.locator("#spoken")).to_contain_text("It is your turn to play!")
    expect(onlooker.page.locator(".prompt")).to_have_text("Front: tap 3 more cards")


@pytest.fixture
def room(tmp_path, plugins):
    """A table of real cards on a thread of its own, since only a host at a screen can enter a round by its order."""
    opened, is_done = Future(), threading.Event()

    def run():
        room = Room(tmp_path / "host.sqlite3", plugins, "taiwan", real_cards=True, starts_when_full=True)
        page = PhonePage(partial(names_a_table, [room.table]))
        opened.set_result(room.listen(pages=page, public_url=f"http://{NAME}"))
        room.loop.until(is_done.is_set)
        room.close()
        page.close()

    (thread := threading.Thread(target=run)).start()
    yield opened.result(PATIENCE)
    is_done.set()
    thread.join()


def test_a_round_that_the_host_entered_by_order_is_told_before_the_next_hand(room, phone):
    mei, bo = phone((320, 568)), phone((390, 745), "zh-TW")
    link = room.link.replace("127.0.0.1", NAME)
    mei.join(link, "Mei")
    bo.join(link, "Bo", "tiger")
    expect(bo.button("4c")).to_be_visible()
    room.loop.post(lambda: room.table.runner.send(EnterRound(FIRST_SEAT_SWEEPS, now())))
    expect(mei.page.locator(".last-round li")).to_have_text(["Mei+10", "Bo−10"])
    expect(mei.page.locator(".last-round")).to_contain_text("Three of a kind in front!")
    expect(bo.page.locator(".last-round")).to_contain_text("打槍")
    press_deliberately(mei, "begin")
    expect(mei.button("4c")).to_be_visible()
