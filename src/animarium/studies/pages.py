"""A study's claims stand on a page of the manual, as tables that are made from its claims.csv.

`python -m animarium.studies.pages STUDIES DOCS` takes the claims from each folder in STUDIES.
"""

import re
import shutil
import sys
from pathlib import Path

from animarium.viz.recorded import read_rows

_HEADINGS = {"paper": "The paper", "target": "Our own target"}
_VERDICTS = {"True": "yes", "False": "no", "": "no claim"}
_PLACE = re.compile(r"(<!-- claims/(\w+)\.csv -->\n).*?(<!-- end -->)", re.DOTALL)


def claim_tables(path: Path) -> str:
    """Return the rows of a claims.csv as Markdown: the paper's, and then our own targets."""
    claims, tables = list(read_rows(path)), []
    for source, heading in _HEADINGS.items():
        rows = [
            (row["statement"], row["test"], row["measured"], _VERDICTS[row["agrees"]])
            for row in claims
            if row["source"] == source
        ]
        lines = [(heading, "Test", "Measured", "Holds"), ("---",) * 4, *rows]
        tables += ["\n".join(f"| {' | '.join(line)} |" for line in lines)] * bool(rows)
    return "\n\n".join(tables)


def filled_in(page: Path) -> str:
    """Return a page's text, with the tables of the files that its comments name."""

    def fill(place: re.Match[str]) -> str:
        return f"{place[1]}{claim_tables(page.parent / 'claims' / f'{place[2]}.csv')}\n\n{place[3]}"

    return _PLACE.sub(fill, page.read_text(encoding="utf-8"))


def publish(studies: Path, docs: Path) -> None:
    for claims in studies.glob("*/claims.csv"):
        shutil.copyfile(claims, docs / "claims" / f"{claims.parent.name}.csv")
    for page in docs.glob("*.md"):
        page.write_text(filled_in(page), encoding="utf-8")


if __name__ == "__main__":
    publish(*map(Path, sys.argv[1:3]))
