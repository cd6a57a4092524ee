import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from streamx import build


def run(folder, code):
    command = [sys.executable, "-c", f"import streamx; print({code})"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


@pytest.mark.skipif(build.describe() != "compiled", reason="needs the compiled modules")
def test_an_edited_module_runs_from_its_source(tmp_path):
    package = Path(shutil.copytree(build.PACKAGE, tmp_path / "streamx"))
    assert run(tmp_path, "streamx.build.describe()") == "compiled\n"
    words = package / "render" / "words.py"
    words.write_text(words.read_text() + "\ndef count_words(text): return 12345\n")
    assert "render/words.py has changed" in run(tmp_path, "streamx.build.describe()")
    assert run(tmp_path, "streamx.extract('<p>One').word_count") == "12345\n"
