"""The page shows what the host says about rules and fouls, in whichever language it is in."""

from playwright.sync_api import expect

TWO_LOW_STRAIGHTS = "1202"  # It deals the first seat As Kc Qs Jc 8h 7d 6h 5s 5d 4s 4c 3s 2s.


def seated(serve, phone, rules):
    host, mei = serve([TWO_LOW_STRAIGHTS], f"--seats guest,beginner --rules {rules}"), phone((320, 568))
    mei.join(host.link, "Mei")
    expect(mei.button("straight")).to_be_enabled()
    return host, mei


def test_a_foul_and_the_rules_are_explained_and_change_language_with_no_host(serve, phone):
    host, mei = seated(serve, phone, "hong-kong")
    mei.put("middle", "As 2s 3s 4c 5s")
    mei.put("back", "8h 7d 6h 5d 4s")
    message, sheet = mei.page.locator(".message"), mei.page.locator("dialog")
    expect(message).to_contain_text("A-2-3-4-5 is the second highest straight here")
    mei.press("menu", "help")
    expect(sheet).to_contain_text("A foul loses all three rows to each legal setting")
    expect(sheet).to_contain_text("Then ranks decide")
    expect(sheet.locator(".naturals li")).to_have_count(4)
    mei.page.wait_for_function("() => performance.getEntries().filter(({name}) => /words.zh/.test(name)).length == 2")

    host.kill()
    expect(mei.page.locator(".bar")).to_contain_text("Reconnecting…")
    mei.press("close", "menu", "zh_TW", "help")
    expect(sheet).to_contain_text("倒水的人對沒倒水的每一家都算三墩全輸")
    expect(message).to_have_text("倒水：中墩不能比尾墩大（這場 A-2-3-4-5 是第二大的順子）。")


def test_five_spades_that_are_no_flush_are_explained(serve, phone):
    _, mei = seated(serve, phone, "classic")
    note, message = "This match has no flush: five of a suit is high card.", mei.page.locator(".message")
    mei.put("back", "As Qs 4s 3s 2s")
    expect(message).to_have_text(note)
    mei.put("middle", "5s 5d 6h 7d 8h")
    expect(message).to_contain_text("(high card: this match has no flush)")
    expect(mei.page.locator(".hand [data-card]")).to_have_count(0)
    expect(mei.page.locator(".hand")).to_have_text(note)
