"""Serves a folder to this machine alone, and prints the address: serve.py FOLDER

The port is KINEO_PORT, or 8000. A browser keeps a saved game for each address, so another port is taken only if that one
is in use."""
import functools
import http.server
import os
import sys


class Handler(http.server.SimpleHTTPRequestHandler):
    extensions_map = {".wasm": "application/wasm"}

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


def listen(port):
    return http.server.ThreadingHTTPServer(("127.0.0.1", port), functools.partial(Handler, directory=sys.argv[1]))


try:
    server = listen(int(os.environ.get("KINEO_PORT", 8000)))
except OSError:
    server = listen(0)
print(f"Open http://localhost:{server.server_port}/ to play. Ctrl+C stops the server.", flush=True)
try:
    server.serve_forever()
except KeyboardInterrupt:
    pass
