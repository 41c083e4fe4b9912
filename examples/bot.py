"""Run `python bot.py 9000`, and then `ludo arena http://127.0.0.1:9000 easy`."""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Bot(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        turn = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        # Capture if possible, or else enter a piece, or else move the one in front.
        best = max(turn["legal_moves"], key=lambda m: (len(m["captures"]), m["from"] < 0, m["to"]))
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(json.dumps({"best_piece": best["piece"]}).encode())


server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Bot)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
