import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import BODY, Dribble, article, blocks_of, tag_soup, text_of

import streamx

FRENCH = (
    "L’été dernier, les élèves ont planté des pommiers à côté de l’école, près du vieux château."
)
CHINESE = "今年夏天，学生们在学校旁边种下了一排苹果树，树下还立了一块刻着“囍”字的石头。"


@pytest.mark.parametrize(
    ("text", "declared", "codec", "mark"),
    [
        (FRENCH, "", "utf-8", b""),
        (FRENCH, "", "cp1252", b""),
        (FRENCH, "ISO-8859-1", "cp1252", b""),
        (FRENCH, "latin1", "utf-8", codecs.BOM_UTF8),
        (FRENCH, "utf-8", "utf-16-le", codecs.BOM_UTF16_LE),
        (FRENCH, "", "utf-16-be", codecs.BOM_UTF16_BE),
        (CHINESE + "𠮷", "gb2312", "gb18030", b""),
    ],
)
def test_encodings(text, declared, codec, mark):
    meta = f'<meta charset="{declared}">' if declared else ""
    assert blocks_of(mark + f"{meta}<p>{text}</p>".encode(codec)) == [text]


def test_a_legacy_encoding_is_noticed_after_a_long_ascii_head():
    html = f"<style>{'a{b:c}' * 40_000}</style><p>{FRENCH}</p>"
    assert blocks_of(html.encode("cp1252")) == [FRENCH]


def test_an_invalid_byte_loses_nothing_else():
    html = b'<meta charset="shift_jis"><p>before \x81\x20</p><p>after</p>'
    assert blocks_of(html)[-1] == "after"


def test_text_is_not_decoded_again():
    assert text_of(f'<meta charset="koi8-r"><p>{FRENCH}</p>') == FRENCH


@given(tag_soup, st.sampled_from(["utf-8", "gb18030"]), st.lists(st.integers(1, 40), min_size=1))
def test_chunk_boundaries_never_change_a_record(soup, codec, sizes):
    html = (f'<meta charset="{codec}">' + article(BODY + soup)).encode(codec, "replace")
    assert streamx.extract(Dribble(html, sizes)) == streamx.extract(html)


@pytest.mark.parametrize("codec", ["utf-8", "gb18030"])
def test_nor_do_the_parsers_own_buffers(codec):
    content = f"<p>{CHINESE} a&amp;b  c</p><script>'</p>'</script><pre> x\r\n  y</pre>"
    expected = [f"{CHINESE} a&b c", " x\n  y"]
    for boundary in (4000, 65536):
        for shift in range(0, 200, 3):
            html = f'<meta charset="{codec}"><!--{"-" * (boundary - 30 - shift)}-->{content}'
            assert blocks_of(html.encode(codec)) == expected
