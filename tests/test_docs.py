import re

import pytest

from tests.samples import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"]+)', page.read_text(encoding="utf-8"))
    return [target.partition("#")[::2] for target in targets if not re.match(r"http|[./]+releases", target)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in links(page):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_page_and_picture_is_linked_to():
    linked = {(page.parent / path).resolve() for page in PAGES for path, _ in links(page)}
    assert set(ROOT.glob("docs/**/*.*")) - linked == set()
