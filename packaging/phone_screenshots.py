"""Renews the pictures of the phone's page from the real one: python packaging/phone_screenshots.py"""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen

from phones import Host, Phone, chromium
from run import ROOT

SEED = "15"
SCREEN = (390, 760)
MARGIN, CORNER, WIDTH = 60, 44, 1280
FAMILIES = {"en": ("Mei", "Bo", "Lan"), "zh_TW": ("小美", "阿公", "阿蘭")}


def screens(browser: Browser, host: Host, language: str) -> list[QImage]:
    phones = [Phone(browser, SCREEN, language.replace("_", "-")) for _ in FAMILIES[language]]
    own, *others = phones
    shots = []

    def shoot(once_there_is: str) -> None:
        own.page.locator(f".dressed {once_there_is}").first.wait_for()
        shots.append(QImage.fromData(own.page.screenshot()))

    own.page.goto(host.link)
    own.page.locator("input").fill(FAMILIES[language][0])
    own.press("cat")
    shoot(".welcome")
    for phone, name, avatar in zip(phones, FAMILIES[language], ("cat", "buffalo", "tiger"), strict=True):
        phone.join(host.link, name, avatar)
    others[0].take_the_hint()
    own.put("back", "As Ah Ad 7d 7c")
    own.press("straight")
    shoot("[aria-pressed=true]")
    own.take_the_hint()
    others[1].take_the_hint()
    shoot(".coach")
    for phone in phones:
        phone.context.close()
    return shots


def side_by_side(shots: list[QImage]) -> QImage:
    width, height = shots[0].width(), shots[0].height()
    picture = QImage((width + MARGIN) * len(shots) + MARGIN, height + 2 * MARGIN, QImage.Format.Format_RGB32)
    picture.fill(QColor("#f8f1de"))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(MARGIN, MARGIN)
        for shot in shots:
            screen = QRectF(shot.rect())
            painter.setPen(QPen(QColor("#14171a"), 32))
            painter.drawRoundedRect(screen, CORNER, CORNER)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QBrush(shot))
            painter.drawRoundedRect(screen, CORNER, CORNER)
            painter.translate(width + MARGIN, 0)
    return picture.scaledToWidth(WIDTH, Qt.TransformationMode.SmoothTransformation)


def main() -> None:
    with chromium() as browser:
        for language in FAMILIES:
            with tempfile.TemporaryDirectory() as home:
                options = ("--seats", "guest,guest,guest,casual", "--rules", "taiwan", "--rounds", "4")
                host = Host(Path(home), [SEED], *options)
                try:
                    picture = side_by_side(screens(browser, host, language))
                finally:
                    host.kill()
            picture.save(str(ROOT / "docs" / "images" / f"phone-{language}.jpg"), quality=90)


if __name__ == "__main__":
    main()
