import gzip
import json
import os
import resource
import shutil
import signal
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from threading import Thread

import pytest
from archives import crawl, html, page_record, sentence
from command_line import environment, finish, outputs_in, records_in, run, set_traps, spawn
from hypothesis import given, settings
from hypothesis import strategies as st

from streamx.batch import directory, task
from streamx.extractor import Extractor

OUT = Path("out")
COMMAND = ("in", "--output-dir", OUT, "--jobs", 1)
WRITING_CALLS = {"write", "flush", "fsync", "replace", "unlink", "truncate", "mkdir"}


@pytest.fixture(autouse=True, scope="module")
def _checkpoint_at_every_record():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(task, "CHECKPOINT_SECONDS", 0)
        # A killed process loses nothing that the system has been given.
        patch.setattr(os, "fsync", lambda _: None)
        yield


@pytest.fixture
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_inputs()


def make_inputs():
    Path("in/sub").mkdir(parents=True)
    repeated = f"<p>{'The same long notice stands on each page of this site. ' * 3}</p>"
    records = b"".join(page_record(number, repeated) for number in range(5))
    Path("in/a.warc.gz").write_bytes(crawl(range(3)) + b"junk" + crawl([3]))
    Path("in/sub/a.warc.gz").write_bytes(gzip.compress(records))
    Path("in/a.html").write_bytes(html(9))


def texts():
    return sorted(r["text"] for data in outputs_in(OUT).values() for r in records_in(data))


def run_and_kill(command, step):
    """Kill a run just before its `step`th call that changes a file."""
    if pid := os.fork():
        return os.waitpid(pid, 0)

    def count(_frame, event, function):
        nonlocal step
        if event == "c_call" and function.__name__ in WRITING_CALLS and (step := step - 1) < 0:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.setprofile(count)
        run(*command)
    finally:
        os._exit(0)


def test_inputs_of_one_name_get_their_own_outputs(inputs):
    ran = run("in/a.html", *COMMAND)
    assert len(outputs_in(OUT)) == 3
    assert texts() == sorted(record["text"] for record in run("in").records)
    assert (ran.status, ran.out) == (1, b"")


def test_files_that_are_not_pages_get_no_output(inputs):
    Path("in/logo.png").write_bytes(b"\x89PNG\r\n")
    assert "not-html 1" in run("in", "--output-dir", "in", "-j1").err
    run("in", "--output-dir", "in", "-j1")
    assert len(list(Path("in").glob("*.jsonl"))) == 3


def test_several_jobs_give_the_same_outputs(inputs):
    alone = run(*COMMAND, "--rejects", "rejects1")
    assert run("in", "--output-dir", "other", "--jobs", 2, "--rejects", "rejects2") == alone
    assert outputs_in(Path("other")) == outputs_in(OUT)
    assert Path("rejects1").read_bytes() == Path("rejects2").read_bytes()


def test_a_second_run_skips_finished_inputs_and_remembers_damage(inputs, monkeypatch):
    first = run(*COMMAND)
    monkeypatch.delattr(Extractor, "extract_all")
    second = run(*COMMAND)
    assert "3 inputs finished in an earlier run" in second.err
    assert (second.status, second.err.splitlines()[-1]) == (1, first.err.splitlines()[-1])


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@settings(max_examples=25)
@given(
    st.lists(st.integers(0, 130), min_size=1, max_size=3),
    st.sampled_from([(), ("--compress", "gz"), ("--format", "json"), ("--dedupe",)]),
)
def test_kills_at_any_moment_change_nothing(steps, flags):
    def finished():
        unpack = gzip.decompress if "gz" in flags else bytes
        return {name: unpack(data) for name, data in outputs_in(OUT).items()}

    command = (*COMMAND, "--rejects", "rejects", *flags)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        make_inputs()
        whole = run(*command)
        expected, rejects = finished(), Path("rejects").read_bytes()
        shutil.rmtree(OUT)
        OUT.mkdir()
        for step in steps:
            run_and_kill(command, step)
            assert finished().items() <= expected.items()
        last = run(*command)
        assert (finished(), Path("rejects").read_bytes()) == (expected, rejects)
        assert (last.status, last.err.splitlines()[-1]) == (1, whole.err.splitlines()[-1])


def interrupt_at(number, monkeypatch):
    extract_all, seen = Extractor.extract_all, []

    def interrupted(self, page):
        seen.append(int(page.url.rpartition("/")[2]))
        if seen.count(number) == 1 and seen[-1] == number:
            raise KeyboardInterrupt
        return extract_all(self, page)

    monkeypatch.setattr(Extractor, "extract_all", interrupted)
    return seen


@pytest.mark.parametrize("name", ["in/a.warc.gz", "in/sub/a.warc.gz"])
def test_a_run_resumes_inside_an_input(inputs, monkeypatch, name):
    expected = run(name).out
    seen = interrupt_at(3, monkeypatch)
    assert run(name, *COMMAND[1:]).status == 130
    assert not outputs_in(OUT)
    assert "resuming" in run(f"./{name}", *COMMAND[1:]).err
    assert list(outputs_in(OUT).values()) == [expected]
    assert seen.count(0) == seen.count(1) == 1


@pytest.mark.parametrize("finished", [True, False])
def test_a_changed_input_is_done_again(inputs, monkeypatch, finished):
    interrupt_at(99 if finished else 2, monkeypatch)
    run("in/a.warc.gz", *COMMAND[1:])
    Path("in/a.warc.gz").write_bytes(crawl(range(10, 15)))
    assert "has changed" in run("in/a.warc.gz", *COMMAND[1:]).err
    assert texts() == list(map(sentence, range(10, 15)))


@pytest.mark.parametrize("flags", [["--strategy", "cetd"], ["--compress", "gz"], ["--text", "id"]])
def test_other_options_are_refused(inputs, flags):
    run(*COMMAND)
    before = outputs_in(OUT)
    ran = run(*COMMAND, *flags)
    assert (ran.status, outputs_in(OUT)) == (2, before)
    assert "other options" in ran.err


def test_lost_outputs_and_damaged_checkpoints_are_made_again(inputs):
    run(*COMMAND)
    before = outputs_in(OUT)
    first, second, _ = before
    (OUT / first).unlink()
    (OUT / ".streamx" / second).with_suffix(".json").write_text("{")
    assert "1 input finished" in run(*COMMAND).err
    assert outputs_in(OUT) == before


def test_a_checkpoint_of_a_later_format_is_refused(inputs):
    run(*COMMAND)
    for path in (OUT / ".streamx").glob("a-*.json"):
        path.write_text(json.dumps({"format": 99}))
    ran = run(*COMMAND)
    assert ran.status == 2
    assert "later release" in ran.err


def test_an_unreadable_input_is_tried_again(inputs):
    command = ("late.html", "--output-dir", OUT, "--rejects", "rejects")
    assert run(*command).status == 1
    assert records_in(Path("rejects").read_bytes())[0]["reason"] == "unreadable"
    Path("late.html").write_bytes(html(7))
    assert (run(*command).status, texts()) == (0, [sentence(7)])


def test_a_full_disk_loses_nothing(inputs):
    Path("long.warc.gz").write_bytes(crawl(range(100)))
    command = ("long.warc.gz", *COMMAND[1:])
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        full = run(*command)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (full.status, full.err.count("\n"), outputs_in(OUT)) == (1, 1, {})
    assert "out: cannot write" in full.err
    assert "resuming" in run(*command).err
    assert texts() == sorted(map(sentence, range(100)))


def test_a_killed_run_with_workers(inputs, tmp_path):
    Path("long.warc.gz").write_bytes(crawl(range(300)))
    command = ("long.warc.gz", "--output-dir", OUT, "--jobs", 2)
    traps = set_traps(tmp_path / "traps", "250.parent")
    assert finish(spawn(*command, env=environment(traps))).status == -9
    # Two runs at once share the work safely.
    both = [spawn(*command), spawn(*command)]
    assert [finish(process).status for process in both] == [0, 0]
    assert texts() == sorted(map(sentence, range(300)))


@pytest.mark.parametrize(("large_size", "threads"), [(1, 0), (10**9, 2)], ids=["large", "small"])
def test_only_small_inputs_need_a_reader_for_each_worker(inputs, monkeypatch, large_size, threads):
    started = []

    def counted(**arguments):
        started.append(Thread(**arguments))
        return started[-1]

    monkeypatch.setattr(directory, "Thread", counted)
    monkeypatch.setattr(directory, "_LARGE_FILE_SIZE", large_size)
    run("in", "--output-dir", OUT, "--jobs", 2)
    run("in", "--output-dir", "alone", "--jobs", 1)
    assert len(started) == threads
    assert outputs_in(OUT) == outputs_in(Path("alone")) != {}
