import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from animarium.core.errors import InputError, RunError
from animarium.core.seeds import stream, stream_seed
from animarium.core.state import pack, unpack
from animarium.core.storage import csv_text, exclusive, new_folder, write_atomically

STATE = {"weights": np.arange(6, dtype=np.float32).reshape(2, 3), "nested": [{"x": 0.1}, np.inf]}


def test_state_round_trips_with_its_precision():
    state = unpack(pack(STATE), "state")
    assert state["weights"].dtype == np.float32
    assert state["weights"].tolist() == STATE["weights"].tolist()
    assert state["nested"] == STATE["nested"]


def test_a_key_that_would_come_back_as_text_is_refused():
    with pytest.raises(TypeError, match=r"table\.0\.1: this key"):
        pack({"table": [{1: 2}]})


@given(st.integers(0, len(pack(STATE)) - 1), st.integers(1, 255), st.booleans())
def test_damaged_state_is_refused_or_still_right(position, flip, cut):
    content = bytearray(pack(STATE))
    content[position] ^= flip
    try:
        state = unpack(bytes(content[:position] if cut else content), "state")
    except InputError as error:
        assert "state: damaged" in str(error)
    else:
        assert state["weights"].tolist() == STATE["weights"].tolist()


def test_a_failed_write_leaves_the_old_file(monkeypatch):
    write_atomically(Path("file"), "old")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(RunError, match="file: cannot be written: No space"):
        write_atomically(Path("file"), "new")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("file", "old")]


def test_results_are_never_overwritten():
    first, second = new_folder(None, "run"), new_folder(None, "run")
    (first / "result").touch()
    assert first != second
    with pytest.raises(InputError, match="not empty"):
        new_folder(first, "run")
    with exclusive(first), pytest.raises(InputError, match="another Animarium"), exclusive(first):
        pass


def test_text_stays_text_in_csv():
    assert csv_text([["=1+1", 'a,"b"', -1.5]]) == '\'=1+1,"a,""b""",-1.5\n'


def test_streams_depend_on_the_seed_and_on_every_name():
    keys = [(0, "a", "servo"), (1, "a", "servo"), (0, "b", "servo"), (0, "a", "controller")]
    assert len({stream_seed(*key) for key in keys}) == len(keys)
    assert stream(*keys[0]).random() == stream(*keys[0]).random()
