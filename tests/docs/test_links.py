"""The manual's links lead to files and headings that exist."""
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted(page for pattern in ("*.md", "docs/**/*.md", "examples/*/*.md", "tests/*/*.md")
               for page in ROOT.glob(pattern))


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def links(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))


def anchors(page):
    """As code hosts make them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_the_manual_offers_only_public_c_names():
    headers = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("include/cyanotype/*.h"))
    public = set(re.findall(r"\w+", headers))
    for page in {*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")} - {ROOT / "docs/architecture.md"}:
        assert set(re.findall(r"\b(?:cy|CY)_\w+", prose(page))) <= public, page.name
