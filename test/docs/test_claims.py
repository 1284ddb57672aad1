import pytest
from manual import ROOT

from animarium.studies.pages import filled_in

PAGES = sorted((ROOT / "docs").glob("*.md"))


@pytest.mark.parametrize(
    "claims", sorted((ROOT / "docs/claims").glob("*.csv")), ids=lambda p: p.stem
)
def test_one_page_has_a_studys_claims_as_they_were_measured(claims):
    (page,) = (page for page in PAGES if f"<!-- claims/{claims.name} -->" in page.read_text())
    assert page.read_text() == filled_in(page)
