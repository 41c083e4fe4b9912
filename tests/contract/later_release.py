"""A proxy on loopback that makes a service look like a later release, whose replies say more."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.contract.reading import REPLIES, objects_in, resolved
from tests.support.client import Api

# Its parts have the names of known fields, to trip a reader that does not skip it whole.
NEW_FIELD, NEW_VALUE = "added_later", {"id": 1, "color": ["pink"], "game": {"version": "next"}}
# The keys of these are data, not fields.
MAPS = {
    name
    for schema in objects_in(REPLIES)
    for name, field in schema.get("properties", {}).items()
    if "additionalProperties" in resolved(field)
}


def with_new_fields(value, is_map=False):
    if isinstance(value, list):
        return [with_new_fields(item) for item in value]
    if not isinstance(value, dict):
        return value
    fields = {name: with_new_fields(inner, name in MAPS) for name, inner in value.items()}
    return fields if is_map else {NEW_FIELD: NEW_VALUE, **fields, f"{NEW_FIELD}_too": NEW_VALUE}


def without_new_fields(fields):
    return {name: value for name, value in fields.items() if not name.startswith(NEW_FIELD)}


class LaterRelease(ThreadingHTTPServer):
    """Adds fields to every object in a reply, and accepts them back in a request."""

    def __init__(self, service_url):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.service = Api(service_url).http
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
        self.service.close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def _relay(self):
        if body := self.rfile.read(int(self.headers.get("Content-Length", 0))):
            body = json.dumps(json.loads(body, object_hook=without_new_fields))
        del self.headers["Content-Length"]
        reply = self.server.service.request(
            self.command, self.path, content=body, headers=self.headers.items()
        )
        content = json.dumps(with_new_fields(reply.json())).encode()
        self.send_response_only(reply.status_code)
        self.send_header("Content-Type", reply.headers["Content-Type"])
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PATCH = _relay
