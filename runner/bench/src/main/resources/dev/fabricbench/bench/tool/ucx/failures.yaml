# ucx_perftest's own lines. The messages are in the failures.yaml of bench.parse.

- code: benchmark-unknown
  patterns: ['Invalid option argument for -t']

- code: server-unreachable
  patterns: ['UCX +ERROR +(?:client failed\. )?connect\(\) failed']

- code: port-in-use
  patterns: ['bind\(\) failed: Address already in use']
