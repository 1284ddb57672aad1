import pytest
from hypothesis import given
from hypothesis import strategies as st

from animarium.core.documents import dump_yaml, parse_json, parse_yaml, read_text
from animarium.core.errors import InputError

PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
    | st.sampled_from(["no", "1e3", "010", "1_000", "2020-01-01", "~", "<<", "=", "0x10", "1:30"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=12,
)  # fmt: skip


@pytest.mark.parametrize(
    ("text", "value"),
    [("1e-3", 0.001), ("no", "no"), ("010", 10), ("1:30", "1:30"), ("TRUE", True), ("", None)],
)
def test_scalars_read_as_their_authors_meant(text, value):
    assert parse_yaml(f"key: {text}", "file") == {"key": value}


@given(PLAIN)
def test_what_is_dumped_reads_back(document):
    assert parse_yaml(dump_yaml({"key": document}), "file") == {"key": document}


@given(st.text(alphabet="ab1: -\n\t[]{},&*!<|>'\"#%?", max_size=30))
def test_any_text_parses_or_is_refused_by_name(text):
    try:
        parse_yaml(text, "file")
    except InputError as error:
        assert str(error).startswith("file: ")


def test_a_merged_mapping_may_be_overridden():
    assert parse_yaml("a: &a {x: 1, y: 1}\nb: {<<: *a, y: 2}", "file")["b"] == {"x": 1, "y": 2}


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seed: 1\nseed: 2", "line 2: the key 'seed' appears twice"),
        (BOMB, "counting aliases"),
        ("a: &a [*a]", "contains itself"),
        ("- " * 5000, "nested deeper"),
        ("a:\n\tb: 1", "not tabs"),
        ("a: !!python/object/apply:os.getcwd []", "constructor"),
    ],
    ids=lambda text: text[:12],
)
def test_bad_yaml_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        parse_yaml(text, "file")


def test_json_refuses_a_repeated_key():
    with pytest.raises(InputError, match="'a' appears twice"):
        parse_json('{"a": 1, "a": 2}', "file")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_survives_common_encodings(tmp_path, encoding):
    (tmp_path / "file").write_bytes("label: crème\r\n".encode(encoding))
    assert parse_yaml((tmp_path / "file").read_bytes(), "file") == {"label": "crème"}


def test_another_encoding_is_named_with_its_line(tmp_path):
    (tmp_path / "file").write_bytes("seed: 1\nlabel: crème".encode("latin-1"))
    with pytest.raises(InputError, match="line 2 is not UTF-8"):
        read_text(tmp_path / "file")
    with pytest.raises(InputError, match="line 2 is not UTF-8"):
        parse_yaml((tmp_path / "file").read_bytes() + b"s\n", "file")
