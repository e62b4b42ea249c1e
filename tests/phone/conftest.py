from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from phones import Host, Phone, chromium, find_chromium

PATIENCE = 30_000


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("the phone's page is tested in Chromium, which is not on PATH")
    expect.set_options(timeout=PATIENCE)
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def host_home(tmp_path_factory):
    """Shared, so that the cards are drawn once. Each test's options make a table of its own."""
    return tmp_path_factory.mktemp("host") / "十三支 game"


@pytest.fixture
def serve(browser, host_home):
    with ExitStack() as hosts:

        def start(seeds, options):
            host = Host(host_home, seeds, *options.split())
            hosts.callback(host.kill)
            return host

        yield start


@pytest.fixture
def phone(browser):
    """Makes phones, none of whose pages may throw or log an error."""
    made = []

    def make(*arguments, **options):
        made.append(Phone(browser, *arguments, **options))
        return made[-1]

    yield make
    for one in made:
        one.context.close()
    assert [fault for one in made for fault in one.faults] == []
