import subprocess
import sys

import pytest
from pages import CORPORA, PARAGRAPHS, article, text_of

pytest.importorskip("lightgbm")


def train(output, *flags):
    command = [sys.executable, "-m", "bench.train", CORPORA, "-o", output, *flags]
    return subprocess.run(command, cwd=CORPORA.parent, capture_output=True, text=True, check=True)


def test_training_is_seeded_prints_scores_and_gives_a_usable_model(tmp_path):
    assert "cross-validated F1" in train(tmp_path / "a.bin").stdout
    train(tmp_path / "b.bin", "--no-scores")
    assert (tmp_path / "a.bin").read_bytes() == (tmp_path / "b.bin").read_bytes()
    assert PARAGRAPHS[1] in text_of(article(), model=tmp_path / "a.bin")
