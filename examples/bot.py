"""Run `python bot.py 9000`, and then `ludo arena http://127.0.0.1:9000 easy`."""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Bot(BaseHTTPRequestHandler):
    def do_POST(self) -> None:  # captures, or else enters a piece, or else moves the one in front
        turn = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        best = max(turn["legal_moves"], key=lambda m: (len(m["captures"]), m["from"] < 0, m["to"]))
        answer = {"best_piece": best["piece"], "best_die": best.get("die")}
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Bot)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
