import pytest

from tests.ui.together.guests import Phone
from thirteen_qt.net.host import server
from thirteen_qt.net.host.addresses import Address
from thirteen_qt.net.page import serving
from thirteen_qt.ui.together import hosting


@pytest.fixture(autouse=True)
def loopback(monkeypatch):
    """No test listens beyond this computer, or waits for the phones' cards to be drawn."""
    monkeypatch.setattr(hosting, "LISTEN_ON", "127.0.0.1")
    monkeypatch.setattr(server, "USUAL_PORT", 0)
    addresses = [Address("127.0.0.1", "Wi-Fi"), Address("127.0.0.2", "VPN")]
    monkeypatch.setattr(hosting, "own_addresses", lambda: addresses)
    monkeypatch.setattr(serving.PhonePage, "set_art", lambda self, choice: setattr(self, "worn", choice))


@pytest.fixture
def computer(launch, monkeypatch, home):
    """Starts the game on the computer of that name, and goes to its home screen unless it has a table."""

    def start(name="host", **options):
        monkeypatch.setenv("THIRTEEN_HOME", str(home / name))
        driver = launch(**options)
        if driver.window.panels and type(driver.panel).__name__ == "WelcomePanel":
            driver.type("name", name.title())
            driver.keys("Return", "Home")
        return driver

    return start


@pytest.fixture
def lobby(computer):
    driver = computer()
    driver.click(driver.stage.tiles["together"])
    driver.press("primary")
    return driver


@pytest.fixture
def phone():
    phones = []

    def join(*arguments, **keys):
        phones.append(Phone(*arguments, **keys))
        return phones[-1]

    yield join
    for one in phones:
        one.drop()
