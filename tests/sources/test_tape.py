import random
import re

from archives import Pipe
from hypothesis import given
from hypothesis import strategies as st

from streamx.sources.tape import Tape

DATA = random.Random(0).randbytes(12_000_000)


@given(st.lists(st.tuples(st.integers(0, 3_000_000), st.integers(0, 6_000_000)), max_size=6))
def test_whatever_is_not_released_can_be_read(steps):
    tape = Tape(Pipe(DATA, 1 << 20).read)
    start = 0
    for advance, ahead in steps:
        start += advance
        tape.release(start)
        for position in (start + ahead, start):
            assert tape.read(position, 100) == DATA[position : position + 100]
    tape.close()


@given(st.integers(0, 600_000) | st.integers(32_750, 32_780))
def test_search_finds_a_match_wherever_it_lies(place):
    tape = Tape(Pipe(bytes(place) + b"needle" + bytes(10)).read)
    assert tape.search(re.compile(b"needle"), 0) == place
    assert tape.read(place, 6) == b"needle"
    assert tape.search(re.compile(b"needle"), place + 1) is None
