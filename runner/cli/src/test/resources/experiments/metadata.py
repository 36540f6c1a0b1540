"""A mock of IMDSv2 on a lab node's loopback. Its keys are markers that name the node, and expire as ~/expires says."""

import http.server
import json
import pathlib
import socket
import sys

ROLES = "/latest/meta-data/iam/security-credentials/"
TOKEN = "MARKER-imds-token"


class Metadata(http.server.BaseHTTPRequestHandler):
    def do_PUT(self):
        wanted = self.path == "/latest/api/token" and "X-aws-ec2-metadata-token-ttl-seconds" in self.headers
        self.answer(200 if wanted else 400, TOKEN)

    def do_GET(self):
        if self.headers["X-aws-ec2-metadata-token"] != TOKEN:
            self.answer(401, "")
        elif self.path == ROLES:
            self.answer(200, "reader")
        elif self.path == ROLES + "reader":
            keys = {key: f"MARKER-{key}-{socket.gethostname()}" for key in ("AccessKeyId", "SecretAccessKey", "Token")}
            self.answer(200, json.dumps({**keys, "Expiration": (pathlib.Path.home() / "expires").read_text().strip()}))
        else:
            self.answer(404, "")

    def do_HEAD(self):
        """Stands in for S3, where only the data set "pdsh" has answers."""
        signed = f"Credential=MARKER-AccessKeyId-{socket.gethostname()}/" in self.headers.get("Authorization", "")
        found = signed and self.headers["x-amz-security-token"] and self.path == "/bucket/pdsh/expected/q_09.parquet"
        self.answer(200 if found else 403, "")

    def answer(self, status, text):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(text.encode())


server = http.server.HTTPServer(("127.0.0.1", int(sys.argv[1])), Metadata)
print("listening", flush=True)
server.serve_forever()
