"""http(s) inputs. Only the URL that was given is fetched, and those that it redirects to."""

import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING

from streamx.sources import cache
from streamx.sources.headers import parse_length
from streamx.sources.payload import CHUNK_SIZE
from streamx.sources.retry import Resuming, Transient
from streamx.sources.streams import Access, Stream, describe
from streamx.version import VERSION

if TYPE_CHECKING:
    from requests import Response

_MOST_REDIRECTS = 10
_TRANSIENT_STATUSES = (408, 429, 500, 502, 503, 504)
_RANGE_START = re.compile(r"bytes (\d+)-")
# A server that drips bytes never trips a socket's timeout. Any real link is faster than this.
_FEWEST_BYTES_PER_SECOND = 256


@contextmanager
def open_url(url: str, access: Access) -> Iterator[Stream]:
    if access.cache and (entry := cache.find(url)):
        access.log(f"{url}: read from the cache")
        with entry.file:
            yield entry.stream
        return
    download = _Download(url, access)
    with closing(Resuming(download, url, access)) as reader:
        headers = download.first.headers
        stream = Stream(
            read=reader.read,
            seek=reader.seek,
            size=parse_length(headers.get("Content-Length")),
            version=_version(download.first),
            url=download.first.url,
            content_type=headers.get("Content-Type"),
            encodings=headers.get("Content-Encoding", "").lower(),
        )
        if access.cache:
            stream.keep = partial(
                cache.store, url, stream, headers.get("Cache-Control", ""), access
            )
        yield stream


class _Download:
    first: Response

    def __init__(self, url: str, access: Access) -> None:
        self._url = url
        self._access = access
        self._response: Response | None = None
        self._debt = 0.0  # seconds spent waiting, beyond what the bytes received account for

    def connect(self, offset: int) -> None:
        # Unencoded, so that offsets mean the same in every reply.
        headers = {"User-Agent": f"streamx/{VERSION}", "Accept-Encoding": "identity"}
        if offset:
            headers["Range"] = f"bytes={offset}-"
        response = self._response = self._get(headers)
        status = f"HTTP {response.status_code} {response.reason or ''}".strip()
        self._access.log(f"{response.url}: {status}")
        if response.status_code in _TRANSIENT_STATUSES:
            pause = parse_length(response.headers.get("Retry-After")) or 0
            raise Transient(status, answered=True, pause=pause)
        if not 200 <= response.status_code < 300:
            self.close()
            raise OSError(status)
        if not offset:
            self.first = response
        elif _version(response) is None:
            raise OSError("the connection was dropped, and the server gives no way to go on")
        elif _version(response) != _version(self.first):
            raise OSError("it changed on the server while it was being read")
        self._skip_to(offset, response)

    def read(self, size: int) -> bytes:
        from urllib3.exceptions import HTTPError

        assert self._response is not None
        started = time.monotonic()
        try:
            data: bytes = self._response.raw.read1(size, decode_content=False)
        except (HTTPError, OSError) as error:
            raise Transient(_cause(error)) from None
        waited = time.monotonic() - started
        self._debt = max(0.0, self._debt + waited - len(data) / _FEWEST_BYTES_PER_SECOND)
        if self._debt > self._access.timeout:
            raise OSError("timed out: the server sends too slowly")
        return data

    def close(self) -> None:
        if self._response is not None:
            self._response.close()

    def _get(self, headers: dict[str, str]) -> Response:
        import requests

        with requests.Session() as session:
            session.max_redirects = _MOST_REDIRECTS
            try:
                return session.get(
                    self._url,
                    headers=headers,
                    stream=True,
                    timeout=self._access.timeout,
                    hooks={"response": self._drop_redirect_body},
                )
            except requests.exceptions.SSLError as error:
                raise OSError(_cause(error)) from None
            except (requests.ConnectionError, requests.Timeout) as error:
                raise Transient(_cause(error)) from None
            except requests.TooManyRedirects:
                raise OSError(f"more than {_MOST_REDIRECTS} redirects") from None
            except (requests.RequestException, ValueError) as error:
                raise OSError(str(error)) from None

    def _drop_redirect_body(self, response: Response, **_: object) -> None:
        """requests would read it whole, however large it is."""
        if response.is_redirect:
            self._access.log(f"{response.url}: redirects to {response.headers['Location']}")
            response.raw.close()

    def _skip_to(self, offset: int, response: Response) -> None:
        """A server without ranges starts from the top again."""
        start = _RANGE_START.match(response.headers.get("Content-Range", ""))
        at = int(start[1]) if start and response.status_code == HTTPStatus.PARTIAL_CONTENT else 0
        while at < offset and (data := self.read(min(CHUNK_SIZE, offset - at))):
            at += len(data)
        if at != offset:
            raise OSError(f"the server cannot go on from byte {offset:,}")


def _version(response: Response) -> str | None:
    headers = response.headers
    size = headers.get("Content-Range", "").partition("/")[2] or headers.get("Content-Length")
    validator = headers.get("ETag") or headers.get("Last-Modified")
    return f"{size} {validator}" if size or validator else None


def _cause(error: BaseException) -> str:
    """The innermost error's words: the outer ones describe connection pools."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return describe(error) if isinstance(error, OSError) else "the connection was dropped"
