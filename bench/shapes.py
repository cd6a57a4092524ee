"""Generated pages of a given size, in shapes that nothing was tuned on."""

from collections.abc import Callable

import orjson

_SENTENCE = "The tide turned at {0}, and the boats came in one after another past the light. "
_CHINESE = "第{0}天早上，渔船一艘接一艘地驶过灯塔，回到了港口。"
_ROW = "<tr><td>Boat {0}</td><td>{0}.5</td><td>in port</td></tr>"
_RUSSIAN = "На {0}-й день лодки одна за другой прошли мимо маяка и вернулись в гавань. "


def _repeat(unit: str, size: int) -> str:
    """`unit`, numbered, until there are about `size` bytes of it."""
    count = size // len(unit.format(size // len(unit)).encode())
    return "".join(unit.format(number) for number in range(count))


def _page(body: str, head: str = "", encoding: str = "utf-8") -> bytes:
    return (
        f'<!DOCTYPE html><html><head><meta charset="{encoding}"><title>Harbour log</title>{head}'
        f"</head><body><nav><a href=/>Home</a></nav><main><h1>Harbour log</h1>{body}</main>"
    ).encode(encoding)


def _typical(size: int) -> bytes:
    """A fifth of it is visible text."""
    unit = (
        '<section class="entry entry-{0}" data-tracking="' + "t" * 500 + '"><h2>Day {0}</h2>'
        f'<p>{_SENTENCE * 2}<a href="/log/{{0}}">Log</a></p><p>{_SENTENCE * 2}</p>'
        "<script>" + "track();" * 90 + "</script></section>\n"
    )
    return _page(_repeat(unit, size))


def _json_ld(size: int) -> bytes:
    nodes = [
        {"@type": "Person", "@id": f"#p{number}", "name": f"Name {number}"}
        for number in range(size // 56)
    ]
    graph = orjson.dumps({"@graph": nodes}).decode()
    script = f'<script type="application/ld+json">{graph}</script>'
    return _page(f"<p>{_SENTENCE.format(1) * 5}</p>", script)


def _nested(size: int) -> bytes:
    tower = "<div><p>Level {0} of the stair.</p>" * 2000 + "</div>" * 2000
    return _page(_repeat(tower, size))


SHAPES: dict[str, Callable[[int], bytes]] = {
    "typical": _typical,
    "one paragraph": lambda size: _page(f"<p>{_repeat(_SENTENCE, size)}</p>"),
    "Chinese, GBK": lambda size: _page(_repeat(f"<p>{_CHINESE * 3}</p>", size), encoding="gbk"),
    "Russian, KOI8-R": lambda size: _page(_repeat(f"<p>{_RUSSIAN}</p>", size), encoding="koi8-r"),
    "one table": lambda size: _page(f"<table>{_repeat(_ROW, size)}</table>"),
    "links": lambda size: _page(f"<p>{_repeat('<a href=/{0}>no. {0}</a> ', size)}</p>"),
    "nested 2,000 deep": _nested,
    "JSON-LD": _json_ld,
    "code": lambda size: _page(
        f"<pre>{_repeat('<span class=k>let</span> x{0} = <span class=n>{0}</span>\n', size)}</pre>"
    ),
}
