"""A genome file is JSON that holds both chromosomes in hexadecimal."""

import re
from functools import lru_cache
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from animarium.core.documents import parse_json
from animarium.core.errors import brief
from animarium.core.settings import Settings, parse
from animarium.creatures.forager.genome import GENE_BYTES, PARAMETERS, Genome
from animarium.scenario.input_file import InputFile

FORMAT = 1
MAX_GENES = 1000


class GenomeDocument(Settings):
    format: Literal[1]
    controller: Literal["neuromodulated"]
    senses: tuple[str, ...] = Field(min_length=1, max_length=MAX_GENES)
    """These values of the percept feed the afferent neurons, in order."""
    parameters: str
    network: str
    evolved: dict[str, Any] = {}
    """This records how the genome was evolved. No code reads it."""

    @field_validator("parameters", "network")
    @classmethod
    def _whole_genes(cls, digits: str) -> str:
        if not re.fullmatch(rf"([0-9a-fA-F]{{{2 * GENE_BYTES}}}){{1,{MAX_GENES}}}", digits):
            raise ValueError(
                f"found {brief(digits)} ({len(digits)} characters); should be 1 to {MAX_GENES} "
                f"genes of {2 * GENE_BYTES} hexadecimal digits each"
            )
        return digits

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (found := len(self.genome.parameters)) != len(PARAMETERS):
            raise ValueError(f"parameters: found {found} genes; should be {len(PARAMETERS)}")
        return self

    @property
    def chromosomes(self) -> tuple[bytes, bytes]:
        return bytes.fromhex(self.parameters), bytes.fromhex(self.network)

    @property
    def genome(self) -> Genome:
        return Genome.from_bytes(*self.chromosomes)


@lru_cache(maxsize=64)
def parse_genome(text: str, source: str) -> GenomeDocument:
    return parse(GenomeDocument, parse_json(text, source), source)


class GenomeFile(InputFile):
    shipped_as = ("config/brains", ".json")

    @property
    def content(self) -> GenomeDocument:
        return parse_genome(self.text, self.name)

    @model_validator(mode="after")
    def _check(self) -> Self:
        parse_genome(self.text, self.name)
        return self
