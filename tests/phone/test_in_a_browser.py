import re

import pytest
from playwright.sync_api import expect

from phones import NAME

# What these seeds deal the first seat.
FULL_HOUSE_AND_STRAIGHT = "15"  # As Ah Ad Kh Qs 7d 7c 6s 5h 4s 3s 3h 2h
SIX_PAIRS = "46"  # As Ad Kd Kc Qs Qd 9s 9c 7d 7c 6s 6d 2c
MARKUP = "<img src=x onerror=alert(1)>{n}"
SIZES = [(320, 454), (320, 568), (390, 844), (568, 320), (844, 390), (1024, 768)]
COME_INTO_VIEW = "document.dispatchEvent(new Event('visibilitychange'))"
OUT_OF_REACH = """() => [...document.querySelectorAll("main button")].filter((button) => {
    const box = button.getBoundingClientRect();
    if (!box.width || button.closest(".scroll, .list")) return false;
    const isCovered = [7, 22].some((down) => !button.contains(document.elementFromPoint(box.x + 14, box.y + down)));
    const spills = !button.dataset.card && button.scrollWidth > button.clientWidth + 1;
    return isCovered || spills || box.x < 0 || box.right > innerWidth || box.bottom > innerHeight;
}).map((button) => button.dataset.key)"""


def made(phone):
    return phone.page.locator(".row .made")


def taking_no_turns(phone):
    """Has the phone join without `watch`, as a released client does. Its seat is then kept when it leaves."""

    def relay(line):
        to_host = line.connect_to_server()
        line.on_message(lambda message: to_host.send(message.replace('"watch":true,', "")))

    phone.page.route_web_socket("**/ws", relay)
    return phone


@pytest.mark.long
def test_two_phones_play_to_the_winner_through_a_reload_and_a_killed_host(serve, phone):
    host = serve([FULL_HOUSE_AND_STRAIGHT, SIX_PAIRS], "--seats guest,guest --rules taiwan --rounds 2")
    mei, other = phone((320, 568)), phone(locale="zh-HK")
    page, fetched, frames = mei.page, [], []
    page.on("requestfinished", lambda request: fetched.append(request))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(len(frame))))
    mei.join(host.link, "Mei")
    expect(page.locator(".hero h2")).to_have_text("Waiting for one more player")
    other.join(host.link, MARKUP, "tiger")
    expect(page.locator(".dressed .hand [data-card]")).to_have_count(13)
    expect(mei.button("full_house")).to_be_enabled()

    weight = sum(frames) + sum(sum(request.sizes().values()) for request in fetched)
    assert 200_000 < weight <= 500_000
    assert {re.match("http://([^:]*)", request.url)[1] for request in fetched} == {NAME}
    assert page.evaluate("isSecureContext") is False
    expect(page.locator(".chip .name")).to_have_text(["Mei", MARKUP])
    expect(other.page.locator("h1")).to_have_text("第 1 局，共 2 局")

    mei.drag(mei.button("As"), mei.button("Ah"), mei.button("Ad"))
    expect(page.locator("main [aria-pressed=true]")).to_have_count(3)
    mei.put("middle", "7d 7c")
    mei.drag(mei.button("Kh"), page.locator(".message"), page.locator(".row[data-key=front] .slot").first)
    expect(made(mei)).to_have_text(["High card", "Full house", "strongest"])
    mei.press("straight")
    expect(page.locator("main [aria-pressed=true]")).to_have_count(5)
    mei.put("back")
    foul = "Foul: the middle (full house) may not be stronger than the back (straight)."
    expect(page.locator(".message")).to_have_text(foul)
    expect(mei.button("primary")).to_be_disabled()
    mei.press("swap", "Kh", "2h")
    expect(made(mei)).to_have_text(["High card", "High card", "Full house"])
    mei.press("undo")
    page.reload()
    expect(made(mei)).to_have_text(["High card", "Straight", "Full house"])

    host.kill()
    expect(page.locator(".bar")).to_contain_text("Reconnecting…")
    mei.press("primary")
    expect(page.locator(".message")).to_have_text("Sending your hand…")
    host.start()
    expect(other.page.locator(".chip .mark.ready")).to_have_count(1)
    mei.press("nudge")
    expect(other.page.locator("#spoken")).to_contain_text("Mei 在等你喔！")
    other.press("emotes", "luck")
    expect(page.get_by_role("log")).to_contain_text(f"{MARKUP}: Good luck!")
    other.take_the_hint()

    expect(page.locator(".shown.own .made")).to_have_text(["High card", "Straight", "Full house"])
    expect(page.locator(".coach")).to_contain_text("Coach · ")
    won = int(page.locator(".verdict .points").inner_text().replace("−", "-"))
    expect(other.page.locator(".verdict .points")).to_have_text(f"{-won:+}".replace("-", "−"))
    mei.press("primary")
    other.page.reload()
    other.press("primary")
    mei.press("declare", "primary")
    other.take_the_hint()
    expect(page.locator(".verdict")).to_have_text("You win the round!+4")
    mei.press("primary")
    other.press("primary")
    expect(other.page.locator(".hero h2")).to_have_text("Mei 獲勝！")
    expect(page.locator(".standings .own .points")).to_have_text(f"+{won + 4}")
    assert page.locator("img").count() == 0


def test_one_seat_has_one_tab_and_a_dead_line_is_replaced(serve, phone):
    host = serve([FULL_HOUSE_AND_STRAIGHT], "--seats guest,casual --no-hints")
    mei, late = phone(), phone()
    first, lines, dead = mei.page, [], []

    def relay(line):
        """Like a locked phone's socket, a dead one stays open and carries nothing."""
        to_host = line.connect_to_server()
        line.on_message(lambda message: line in dead or to_host.send(message))
        to_host.on_message(lambda message: line in dead or line.send(message))
        lines.append(line)

    first.clock.install()
    first.route_web_socket("**/ws", relay)
    mei.join(host.link, "Mei")
    expect(mei.button("pair")).to_be_enabled()
    expect(mei.button("wand")).to_have_count(0)
    # The page's clock stands still, so only what the page does within that much of its time counts.
    first.clock.pause_at(first.evaluate("Date.now() / 1000 + 1"))
    dead.extend(lines)
    first.locator("[data-card=As]").dispatch_event("click")
    first.keyboard.press("3")
    first.evaluate(COME_INTO_VIEW)
    first.clock.run_for(2000)
    expect(made(mei).last).to_have_text("High card")
    first.clock.resume()
    mei.put("back", "Ah")
    expect(made(mei).last).to_have_text("Pair")

    mei.page = mei.context.new_page()
    mei.page.goto(host.link)
    expect(made(mei).last).to_have_text("Pair")
    expect(first.locator(".told")).to_contain_text("open in another tab")
    opened = len(lines)
    first.evaluate(COME_INTO_VIEW)
    first.clock.run_for(4000)
    mei.put("back", "Ad")
    expect(made(mei).last).to_have_text("Three of a kind")
    assert len(lines) == opened
    first.get_by_role("button", name="Play here").tap()
    expect(first.locator(".row .made").last).to_have_text("Three of a kind")
    expect(mei.page.locator(".told")).to_contain_text("open in another tab")

    mei.page = first
    # Chromium hardly draws a tab in the background, and each tap waits for it to draw.
    first.bring_to_front()
    mei.put("back", "7d 7c")
    mei.put("middle", "6s 5h 4s 3s 2h")
    expect(first.locator(".message")).to_contain_text("Ready to confirm")
    dead.extend(lines)
    mei.press("primary")
    first.evaluate(COME_INTO_VIEW)
    expect(first.locator(".shown.own .made")).to_have_text(["High card", "Straight", "Full house"])

    late.join(host.link, "Lan")
    expect(late.page.locator(".verdict h2")).to_have_text("Mei wins the round")
    late.page.goto("about:blank")
    late.page.goto(f"{host.link}x")
    expect(late.page.locator(".told")).to_contain_text("There is no table at this link")
    late.page.goto(f"http://{NAME}:{host.port}")
    expect(late.page.locator(".told")).to_contain_text("Scan the host's QR code")


def test_keys_confirm_a_priced_foul_in_plain_cards_and_the_showdown_is_told(serve, phone):
    host = serve([FULL_HOUSE_AND_STRAIGHT], "--seats guest,casual --rules pusoy")
    mei = phone(still=False)
    page = mei.page
    page.clock.install()
    page.route("**/art.json", lambda route: route.fulfill(status=204))
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('storage is off'); }")
    mei.join(host.link, "Mei")
    expect(page.get_by_role("log")).to_contain_text("Your hand: A of spades, A of hearts")
    assert page.locator(".card").first.evaluate("card => getComputedStyle(card, '::before').content").startswith('"A')

    for key in ("ArrowRight", "Space", "ArrowRight", "Space", "1"):
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text("Front, Pair: A of spades, A of hearts.")
    expect(page.get_by_role("group", name="Front").get_by_role("button", name="A of hearts")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(page.locator(".rows [data-card]")).to_have_count(0)
    page.keyboard.press("a")
    expect(mei.button("primary")).to_be_enabled()
    page.keyboard.press("w")
    expect(mei.button("primary")).to_have_text("Foul…")
    mei.button("primary").press("Enter")
    expect(page.get_by_role("dialog", name="This setting is a foul")).to_contain_text("It loses all three rows")

    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 2"))
    mei.button("anyway").press("Enter")
    expect(page.locator(".shown .card.back")).to_have_count(26)
    page.clock.run_for(600)
    expect(page.locator(".shown .card.back")).to_have_count(20)
    page.clock.run_for(3300)
    expect(page.locator(".call")).to_contain_text("Foul!Mei set the middle stronger than the back")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_have_text("You lose this round−2")
    expect(mei.button("primary")).to_have_text("Next round")
    page.clock.resume()
    expect(mei.button("primary")).to_be_enabled()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Round 2")


def test_every_control_is_within_reach_and_the_clock_sends_a_finished_hand(serve, phone):
    host = serve([SIX_PAIRS], "--seats guest,master,casual,regular --rules taiwan --clock 600")
    mei = phone()
    page = mei.page
    page.clock.install()
    mei.join(host.link, "Mei")

    def check():
        for language in ("zh_CN", "zh_TW", "en"):
            mei.press("menu", language)
            expect(page.locator("html")).to_have_attribute("lang", language.replace("_", "-"))
            page.set_viewport_size({"width": 568, "height": 320})
            expect(mei.button("en")).to_be_in_viewport(ratio=1)
            mei.press("close")
            for width, height in SIZES:
                page.set_viewport_size({"width": width, "height": height})
                assert page.evaluate(OUT_OF_REACH) == [], (language, width, height)

    expect(mei.button("pair")).to_be_enabled()
    check()
    mei.put("back", "As Ad Kd Kc 2c")
    mei.put("middle", "Qs Qd 9s 9c 6d")
    expect(made(mei)).to_have_text(["Pair", "Two pair", "Two pair"])
    page.clock.set_system_time(page.evaluate("Date.now() / 1000 + 599"))
    expect(page.locator(".shown.own .made")).to_have_text(["Pair", "Two pair", "Two pair"])
    check()


def test_two_different_votes_leave_a_button_on_each_phone_and_the_rest_play_again(serve, phone):
    host = serve([FULL_HOUSE_AND_STRAIGHT], "--seats guest,guest,guest,guest --rounds 1")
    mei, bo, gone = phones = [phone((320, 568)), phone(), taking_no_turns(phone())]
    for one, name in zip(phones, ("Mei", "Bo", "Lan"), strict=True):
        one.join(host.link, name)
    for one in phones:
        one.press("start")
    for one in phones:
        one.take_the_hint()
    expect(gone.page.locator(".result")).to_be_visible()
    gone.press("menu", "next", "leave")
    mei.press("primary"), bo.press("primary")
    mei.press("free"), bo.press("stand_in")
    expect(mei.button("free")).to_be_disabled()
    expect(bo.button("stand_in")).to_be_disabled()
    expect(bo.button("free")).to_be_enabled()
    mei.press("stand_in")
    for one in (mei, bo):
        expect(one.page.locator(".finale")).to_be_visible()
        one.press("primary")
    expect(mei.page.locator(".setting .rows")).to_be_visible()


def test_a_result_names_those_who_played_it_after_a_seat_has_changed_hands(serve, phone):
    host = serve([FULL_HOUSE_AND_STRAIGHT], "--seats guest,guest --rounds 3")
    mei, gone, lan = phone(), taking_no_turns(phone()), phone()
    mei.join(host.link, "Mei"), gone.join(host.link, "Bo")
    mei.take_the_hint(), gone.take_the_hint()
    expect(gone.page.locator(".result")).to_be_visible()
    totals = gone.page.locator(".shown .total").all_inner_texts()
    gone.press("menu", "next", "leave")
    mei.press("primary", "free")
    expect(mei.button("free")).to_have_count(0)
    lan.join(host.link, "Lan")
    expect(lan.page.locator(".shown .name")).to_have_text(["Bo", "Mei"])
    expect(lan.page.locator(".shown .total")).to_have_text(totals)
    expect(lan.page.locator(".turn-note")).to_have_text("You play the next round")
    expect(mei.page.locator(".waiting .name")).to_have_text(["Lan"])
    expect(mei.page.locator(".shown .name")).to_have_text(["Mei", "Bo"])
