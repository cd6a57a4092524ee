"""What a stream of bytes is, from its first few."""

import re

HEAD_SIZE = 2048
BINARY = "binary data"

_SIGNATURES = {
    "a PDF document": rb"\s*%PDF-",
    "a PNG image": rb"\x89PNG",
    "a JPEG image": rb"\xff\xd8\xff",
    "a GIF image": rb"GIF8[79]a",
    "a WebP image": rb"RIFF....WEBP",
    "a TIFF image": rb"II\*\0|MM\0\*",
    "an AVIF or HEIC image": rb"....ftyp(?:avif|heic)",
    "a video": rb"....ftyp|\x1a\x45\xdf\xa3",
    "a ZIP or Office file": rb"PK\x03\x04",
    "a Parquet file": rb"PAR1[\0\x15]",
    "bzip2 data": rb"BZh\d1AY&SY",
    "xz data": rb"\xfd7zXZ\0",
    "LZ4 data": rb"\x04\x22\x4d\x18",
    "a tar file": rb".{257}ustar[\0 ]",
    "JSON": rb"""\s*(?:\[\s*)?\{\s*"[^"]*"\s*:""",
}
_SIGNATURE = re.compile(b"|".join(b"(%s)" % each for each in _SIGNATURES.values()), re.DOTALL)
_NAMES = tuple(_SIGNATURES)
_UTF8_MARK = b"\xef\xbb\xbf"
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
# The WHATWG's "binary data bytes". Random data has 10% of them; a page may have a stray one.
_BINARY_BYTES = bytes([*range(0x09), 0x0B, *range(0x0E, 0x1B), *range(0x1C, 0x20)])
_MOST_BINARY_SHARE = 0.03
_ROOT = re.compile(rb"\s*(<\?xml)?(?:[^<>]*+>|\s|<!--.*?-->|<[?!](?!--))*+<([\w:.-]+)", re.DOTALL)
_XML_ROOTS = (b"Error", b"rss", b"feed", b"urlset", b"sitemapindex")
_HTML_TAG = re.compile(rb"<(?:!doctype html|html|head|body|meta|div|p|h1|article)[\s>]", re.I)


def starts_with_markup(head: bytes) -> bool:
    return head.removeprefix(_UTF8_MARK).lstrip().startswith(b"<")


def looks_like_html(head: bytes) -> bool:
    """For bytes that nothing else says are a page."""
    if head.startswith(_UTF16_MARKS):
        head = head[2:HEAD_SIZE].replace(b"\0", b"")
    return starts_with_markup(head) and _HTML_TAG.search(head, 0, HEAD_SIZE) is not None


def is_binary(head: bytes) -> bool:
    head = head[:HEAD_SIZE]
    binary = len(head) - len(head.translate(None, _BINARY_BYTES))
    return (
        binary > _MOST_BINARY_SHARE * len(head)
        and not head.startswith(_UTF16_MARKS)
        and not (starts_with_markup(head) and head.count(b">") > 1)
    )


def refusal(kind: str) -> str:
    return f"this is {kind}, not a web page"


def other_kind(head: bytes) -> str | None:
    """What the bytes are, if they are plainly not a web page."""
    head = head[:HEAD_SIZE].removeprefix(_UTF8_MARK)
    if (match := _SIGNATURE.match(head)) and match.lastindex:
        return _NAMES[match.lastindex - 1]
    if is_binary(head):
        return BINARY
    if not starts_with_markup(head) or not (match := _ROOT.match(head)):
        return None
    declared, root = match.groups()
    if root == b"Error":
        code = re.search(rb"<Code>(\w+)</Code>", head)
        return "an XML error reply" + (f" ({code[1].decode()})" if code else "")
    if root in _XML_ROOTS or (declared and not _HTML_TAG.search(head) and b"html" not in root):
        return "an SVG image" if root == b"svg" else f"an XML document (<{root.decode()}>)"
    return None
