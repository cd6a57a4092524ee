import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pages import CORPORA

import streamx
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


@pytest.mark.skipif(build.describe() != "compiled", reason="needs the compiled modules")
def test_compiled_and_interpreted_modules_give_the_same_records(tmp_path):
    ignored = shutil.ignore_patterns(build.MANIFEST)
    shutil.copytree(build.PACKAGE, tmp_path / "streamx", ignore=ignored)
    assert run(tmp_path, "streamx.build.describe()") == "interpreted\n"
    pages = [path.read_text() for path in sorted(CORPORA.glob("*.html"))]
    pages.append('<meta name="keywords" content="pears, plums"><title>a\x1b[1mb</title>')
    options = {"content": "markdown", "links": True, "include": ["blocks", "comments"]}
    expected = [streamx.extract(page, **options) for page in pages]
    assert (expected[-1].tags, expected[-1].title) == (["pears", "plums"], "a[1mb")
    code = f"ascii([streamx.extract(page, **{options}) for page in {pages!a}])"
    assert run(tmp_path, code) == f"{expected!a}\n"
