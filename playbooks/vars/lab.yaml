# A lab's nodes share this machine's processors, so the benchmarks do less there.
in_lab: "{{ target | default('') == 'lab' }}"
default_launches: "{{ 6 if in_lab else 10 }}"
