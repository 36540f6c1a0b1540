# nccl-tests' own lines. The messages are in the failures.yaml of bench.parse.

- code: wrong-data
  patterns: ['Out of bounds values : \d+ FAILED']

- code: gpu-too-few
  patterns: ['Invalid number of GPUs: \d+ requested but only']

- code: collective-timeout
  patterns: [': Test timeout \(\d+s\)']

- code: nccl-failed
  patterns: [': Test (?:NCCL|CUDA) failure ']
