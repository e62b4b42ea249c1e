"""The page at tables of six and eight, with jokers."""

from playwright.sync_api import expect

from tests.phone.test_in_a_browser import OUT_OF_REACH, made

FIVE_SEVENS = "187"  # At a table of six it deals the first seat Jk Jd 9h 8s 8d 7s 7h 7d 7c 5s 3s 3s 2s.
FIVE_KINGS = "42"  # At a table of eight: Jk Ac Ks Ks Kd Kc 8h 7h 7d 5d 3s 3h 3d.
BOTS = ["casual", "regular", "safe", "beginner", "big-back", "pair-lover", "even-keel"]
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((one) => {
    const {x, y, width, height} = one.getBoundingClientRect();
    return [2, height - 2].some((down) => !one.contains(document.elementFromPoint(x + width / 2, y + down)));
}).map((one) => one.textContent)"""


def numbers(figures):
    return [int(text.replace("−", "-")) for text in figures.all_inner_texts()]


def test_six_play_with_jokers_from_the_lobby_to_the_winner(serve, phone):
    seats = ",".join(["guest", "guest", *BOTS[:4]])
    host = serve([FIVE_SEVENS], f"--seats {seats} --rules fujian-jokers --rounds 1")
    mei, other = phone((320, 568), still=False), phone(locale="zh-TW")
    page, fetched, frames = mei.page, [], []
    page.clock.install()
    page.on("requestfinished", lambda request: fetched.append(request))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(len(frame.encode()))))
    mei.join(host.link, "Mei")
    expect(page.locator(".deck")).to_contain_text("80 cards")
    other.join(host.link, "阿公", "tiger")
    expect(page.locator(".dressed .hand [data-card]")).to_have_count(13)
    expect(mei.button("five_of_a_kind")).to_be_enabled()
    assert sum(frames) + sum(sum(request.sizes().values()) for request in fetched) <= 500_000

    mei.press("five_of_a_kind")
    expect(page.locator("main [aria-pressed=true]")).to_have_count(5)
    mei.put("back")
    mei.put("middle", "8s 5s 3s 3s2 2s")
    expect(made(mei)).to_have_text(["High card", "Paired flush", "Five of a kind"])
    expect(mei.button("Jk")).to_have_accessible_name("Joker as 7 of spades")
    expect(mei.button("Jk").locator(".stands-for")).to_be_visible()
    mei.press("primary")
    expect(page.locator(".waiting .name")).to_have_text(["阿公"])

    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 2"))
    other.take_the_hint()
    expect(page.locator(".rung.own .made")).to_have_text("High card")
    page.clock.run_for(2700)
    expect(page.locator(".rung.own .made")).to_have_text("Paired flush")
    in_the_middle = numbers(page.locator(".rung .points"))
    assert len(in_the_middle) == 6 and sum(in_the_middle) == 0 and in_the_middle == sorted(in_the_middle, reverse=True)
    page.clock.run_for(2700)
    expect(page.locator(".story")).to_have_text("Five of a kind!Mei")
    expect(page.locator(".rung.top.own .points")).to_have_text("+50")
    page.clock.run_for(2700)
    expect(page.locator(".call.grand")).to_contain_text("Five of a kind!")
    page.clock.run_for(2200)
    expect(page.locator(".result.told")).to_be_visible()
    page.clock.resume()

    gains = numbers(page.locator(".rung .points"))
    assert gains == sorted(gains, reverse=True) == numbers(other.page.locator(".rung .points"))
    other.press("middle")
    expect(other.page.locator("[data-key=seat-0] .made")).to_have_text("對子同花")
    bots_gain = numbers(mei.button("seat-3").locator(".points"))
    mei.press("seat-3")
    duels = numbers(page.locator(".versus .who .points"))
    assert (len(duels), [sum(duels)]) == (5, bots_gain)
    mei.press("close", "primary")
    other.press("primary")
    expect(page.locator(".finale .standings .points")).to_have_count(6)
    assert numbers(page.locator(".standings .points")) == gains


def test_all_of_eight_seats_are_in_sight_with_large_text(serve, phone):
    seats = ",".join(["guest", *BOTS])
    host, mei = serve([FIVE_KINGS], f"--seats {seats} --rules fujian-jokers --rounds 1"), phone()
    page = mei.page
    mei.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})

    def check(selector, count):
        expect(page.locator(selector)).to_have_count(count)
        for width, height in ((320, 568), (390, 745), (844, 390)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(OUT_OF_SIGHT, selector) == page.evaluate(OUT_OF_REACH) == [], (width, height)

    mei.join(host.link, "Grandmother Wilhelmina the Great")
    check(".chip, .categories button:not([aria-disabled])", 8 + 7)
    mei.take_the_hint()
    check(".rung", 8)
    mei.press("back")
    check(".rung", 8)
    mei.press("primary")
    check(".standings .seat-line", 8)
