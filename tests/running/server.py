"""A loopback stand-in for an OpenAI-compatible endpoint."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import spatialboard as sb


class Reply(NamedTuple):
    body: object
    status: int = 200
    headers: tuple = ()


class Request(NamedTuple):
    body: dict
    headers: dict
    time: float

    @property
    def prompt(self):
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else content[-1]["text"]


def completion(content, finish_reason="stop", **message):
    message |= {"role": "assistant", "content": content}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 0,
        "model": "toy",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18},
    }


def says(content, finish_reason="stop", **message):
    return Reply(completion(content, finish_reason, **message))


def fails(status, message="no", wait="0.01", **error):
    return Reply({"error": {"message": message} | error}, status, (("Retry-After", wait),))


def mini(*tasks):
    return [row for task in tasks for row in sb.load(task, split="mini")]


def row_asked(request, rows):
    return next(row for row in rows if row["question"] in request.prompt)


def solver(rows):
    return lambda request: says("Answer: " + row_asked(request, rows)["answer"])


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(fails(404))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.requests.append(request := Request(body, headers, time.monotonic()))
        found = self.path == "/v1/chat/completions"
        self._send(self.server.respond(request) if found else fails(404))

    def _send(self, reply):
        if reply is None:  # the connection drops
            return
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for header in (("Content-Type", "application/json"), *reply.headers):
                self.send_header(*header)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """Set `respond` to a function from a `Request` to a `Reply`."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.respond = lambda _: says("I cannot tell.")
        self._closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def hang(self):
        self._closing.wait()

    def server_close(self):
        self._closing.set()
        self.shutdown()
        super().server_close()
