"""Stands in for PDS-H on a real Ray: one actor a GPU notes its environment, and two move data with real UCX.

The name of the data set chooses what goes wrong. The times are made by hand.
"""

import argparse
import json
import os
import pathlib
import signal
import socket
import subprocess
import sys
import time

import ray

parser = argparse.ArgumentParser()
parser.add_argument("query")
parser.add_argument("--iterations", type=int)
parser.add_argument("--output", type=argparse.FileType("at"))
parser.add_argument("--path")
parser.add_argument("--connect")
args, _ = parser.parse_known_args()
trouble = args.path.rsplit("/", 1)[-1]


def note(name, arguments):
    lines = [f"arguments={' '.join(arguments)}"] + [f"{key}={value}" for key, value in os.environ.items()]
    (pathlib.Path.home() / "records" / name).write_text("\n".join(lines) + "\n")


@ray.remote(num_gpus=1, num_cpus=0)
class Rank:
    def place(self):
        note(f"worker.{os.environ['UCX_NET_DEVICES']}.{os.environ['CUDA_VISIBLE_DEVICES']}", [])
        return socket.gethostname()

    def exchange(self, *server):
        command = ["ucx_perftest", "-t", "tag_lat", "-s", "1048576", "-n", "20", "-w", "1", *server]
        # A client that comes before its server prints an error, which would fail the launch.
        while (attempt := subprocess.run(command, capture_output=True, text=True)).returncode != 0:
            time.sleep(0.2)
        print(attempt.stdout, flush=True)

    def refusal(self):
        token, key = (os.environ.get(name) for name in ("AWS_SESSION_TOKEN", "AWS_ACCESS_KEY_ID"))
        return f"<Error><Token-0>{token}</Token-0><AWSAccessKeyId>{key}</AWSAccessKeyId>x-amz-security-token:{token}\n"

    def hang(self, stubborn):
        if stubborn:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
        print("stand-in hangs", flush=True)
        (pathlib.Path.home() / "records" / "hangs").touch()
        time.sleep(600)


note("driver", sys.argv[1:])
ray.init(address=args.connect)
assert ray.available_resources()["GPU"] == ray.cluster_resources()["GPU"], "the real engine wants every GPU free"
ranks = [Rank.remote() for _ in range(int(ray.cluster_resources()["GPU"]))]
by_host = dict(zip(ray.get([rank.place.remote() for rank in ranks]), ranks))
if trouble in ("hang", "stubborn"):
    ray.get([rank.hang.remote(trouble == "stubborn") for rank in ranks])
ray.get([by_host["node2"].exchange.remote(), by_host["node1"].exchange.remote("node2")])
# S3's errors quote credentials, and the real tool records any variable that --capture-env-vars names.
print(*ray.get([rank.refusal.remote() for rank in ranks]), file=sys.stderr)
captured = {name: value for name, value in os.environ.items() if name.startswith("AWS_")}
(pathlib.Path.home() / "records" / "processes").write_bytes(subprocess.check_output(["ps", "-e", "-ww", "-o", "args="]))

wrong = trouble == "wrong"
validation = {"status": "Failed" if wrong else "Passed", "message": "DataFrames differ" if wrong else None}
records = {
    query: [
        {
            "query": int(query),
            "iteration": iteration,
            "duration": 5.25 if iteration else 8.0,
            "validation_result": validation,
            "status": "success",
        }
        for iteration in range(args.iterations)
    ]
    for query in args.query.split(",")
}
with args.output:
    print(json.dumps({"n_workers": len(ranks), "records": records, "extra_info": captured}), file=args.output)
