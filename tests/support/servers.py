"""A web server on loopback that misbehaves on request."""

import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Resource:
    """`mishaps` are used up one for each request: a status, "stall", or where to drop the line."""

    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    mishaps: list = field(default_factory=list)
    ranges: bool = True


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-")[len("bytes=") : -1])
        self.server.requests.append((self.path, start))
        resource = self.server.resources.get(self.path, Resource(status=404))
        mishap = resource.mishaps.pop(0) if resource.mishaps else None
        if mishap == "stall":
            self.server.stopping.wait(5)
            return
        if isinstance(mishap, str):
            self.send_error(int(mishap))
            return
        size = len(resource.body)
        start = start if resource.ranges else 0
        self.send_response(206 if start else resource.status)
        headers = {"Content-Length": size - start} | resource.headers
        if start:
            headers["Content-Range"] = f"bytes {start}-{size - 1}/{size}"
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(resource.body[start:mishap])

    def log_message(self, *_):
        pass


@contextmanager
def web_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.resources, server.requests = {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.stopping = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()
