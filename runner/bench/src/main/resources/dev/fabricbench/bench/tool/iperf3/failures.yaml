# iperf3's own lines. The messages are in the failures.yaml of bench.parse.

- code: server-unreachable
  patterns: ['unable to connect (?:to server|stream)']

- code: port-in-use
  patterns: ['unable to start listener[\w ]*: Address already in use|the server is busy running a test']

- code: peer-lost
  patterns: ['(?<!interrupt - )the (?:server|client) has (?:unexpectedly closed|terminated)|control socket has closed unexpectedly']
