from pathlib import Path

import pytest
from pages import article

import streamx
from streamx.selection.learned import model

SHIPPED = Path(model.SHIPPED).read_bytes()


def test_a_model_is_saved_as_it_was_loaded(tmp_path):
    path = tmp_path / "copy.bin"
    with path.open("wb") as file:
        model.save(model.load(None), file)
    assert path.read_bytes() == SHIPPED
    assert streamx.extract(article(), model=path) == streamx.extract(article())


def test_the_shipped_model_is_small():
    assert len(SHIPPED) < 2_000_000


@pytest.mark.parametrize("content", [b"", b"[]\n", b"\x80\x04pickle", SHIPPED[:-9]], ids=len)
def test_another_file_is_refused_by_name(tmp_path, content):
    path = tmp_path / "other.bin"
    path.write_bytes(content)
    with pytest.raises(streamx.UsageError, match=r"other\.bin: not a whole streamx-model"):
        streamx.extract("", model=path)


def test_a_missing_file_is_refused_by_name(tmp_path):
    with pytest.raises(streamx.UsageError, match=r"none\.bin: No such file"):
        streamx.extract("", model=tmp_path / "none.bin")
