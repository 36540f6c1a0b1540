# IMB's own lines. The messages are in the failures.yaml of bench.parse.

- code: benchmark-unknown
  patterns: ['Invalid benchmark name']

- code: too-few-ranks
  patterns: ['Benchmark \S+ invalid for +\d+ processes']

- code: size-skipped
  patterns: ['\b\d+ +(?:out-of-mem|time-out|int-overflow)\.;']
