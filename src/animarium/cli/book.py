"""This module defines `animarium book`. Its commands only print, so they overwrite no file."""

from pathlib import Path
from typing import Annotated, Any

import typer

app = typer.Typer(no_args_is_help=True, help="Write, read and study the Books of cells.")

Source = Annotated[str, typer.Argument(help="A description, a specimen, or a shipped Book's name.")]
Folder = Annotated[Path, typer.Argument(help="Of a run or an evolution of cells.")]
Cell = Annotated[int, typer.Argument(help="A cell's number, as the census gives it.")]
FieldNumber = Annotated[int, typer.Option("--field", help="Which of an evolution's fields.")]


def _specimen(source: str) -> Any:
    from animarium.core.settings import Origin, parse
    from animarium.creatures.cells.settings import BookFile

    return parse(BookFile, source, "", Origin(Path())).specimen


def _print_table(rows: list[dict[str, Any]]) -> None:
    from animarium.core.storage import table_text

    print(table_text(rows) if rows else "", end="")


@app.command()
def write(source: Source) -> None:
    """Turn a description into a specimen, which holds its Book letter for letter."""
    from animarium.core.documents import dump_yaml

    print(dump_yaml(_specimen(source).document()), end="")


@app.command()
def read(
    source: Source,
    bookmarker: Annotated[
        str | None, typer.Option(help="With this, SOURCE is the Book's text.")
    ] = None,
) -> None:
    """Describe what the first cell's Book does, in the form that `write` and scenarios take."""
    from animarium.core.documents import dump_yaml
    from animarium.core.settings import parse
    from animarium.creatures.cells import reading
    from animarium.creatures.cells.description import WrittenCell

    given = {"book": source, "bookmarker": bookmarker}
    described, notes = reading.read(
        _specimen(source).cells[0] if bookmarker is None else parse(WrittenCell, given, "")
    )
    print(dump_yaml(described) + "".join(f"# {note}\n" for note in notes), end="")


@app.command()
def census(folder: Folder, field: FieldNumber = 0) -> None:
    """Count the bodies by shape, as CSV, with the number of one cell of each."""
    from animarium.creatures.cells import bodies
    from animarium.viz.cells.stored import stored_field

    stored = stored_field(folder, field)
    _print_table(bodies.census(stored.cells, stored.tribes))


@app.command()
def lineage(folder: Folder, cell: Cell, field: FieldNumber = 0) -> None:
    """List the latest changes to a cell's Book, and how many living cells share each."""
    from animarium.creatures.cells import specimens
    from animarium.viz.cells.stored import stored_field

    stored = stored_field(folder, field)
    rows = specimens.lineage(stored.cells, cell)
    tribe, divisions, changes = stored.cells.pedigree[cell].tolist()
    print(f"# {divisions} divisions and {changes} changes of Book from the {stored.tribes[tribe]}")
    _print_table(rows)


@app.command()
def lift(folder: Folder, cell: Cell, field: FieldNumber = 0) -> None:
    """Take out the body that a cell belongs to, as a specimen to edit and release."""
    from animarium.core.documents import dump_yaml
    from animarium.creatures.cells import specimens
    from animarium.viz.cells.stored import stored_field

    label = f"Cell {cell} of field {field} in {folder.name}"
    print(
        dump_yaml(specimens.lift(stored_field(folder, field).cells, cell, label).document()), end=""
    )


@app.command()
def sample(
    folder: Folder, number: Annotated[int, typer.Argument(help="A type's id in phylogeny.csv.")]
) -> None:
    """Take out the body that was kept of a type, as a specimen to edit and release."""
    from animarium.core.documents import dump_yaml
    from animarium.viz.cells.stored import stored_phylogeny

    print(dump_yaml(stored_phylogeny(folder).specimen(number).document()), end="")
