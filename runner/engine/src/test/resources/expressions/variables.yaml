cores: 48
gpus: 8
ratio: 2.5
count_text: "16"
nothing: null
enabled: true
blank: ""
cluster: Orion
fqdn: gpu-012.rack3.example.test
version: "23.11.4"
nodes: [cn01, cn02, cn10, gpu01]
numbers: [3, 1, 2]
empty_list: []
limits: {nofile: 65535, memlock: unlimited, core: 0}
by_number: {1: one, 2: two}
awkward: {items: 1, keys: 2, name: x}
parts:
  - {name: debug, nodes: 2, up: true, gres: "gpu:1", users: [ann, bo]}
  - {name: batch, nodes: 40, up: true, users: [cy]}
  - {name: Old, nodes: 6, up: false, users: []}
slurm: {ctl: {host: head, port: 6817}, accounting: false, plugins: [pmix, cgroup]}
text: "one\n  two\n\nthree\n"
root: /shared
apps: "{{ root }}/apps"
ranks: "{{ cores * 2 }}"
layout: {bin: "{{ apps }}/bin", ranks: "{{ ranks }}", dirs: ["{{ root }}/a", "{{ layout.bin }}"]}
half_broken: {good: "{{ cores }}", bad: "{{ missing }}"}
broken: "x-{{ missing }}"
failing: "{{ 1 / 0 }}"
circular: "{{ circular }}"
optional: {a: 1, b: "{{ omit }}", c: [1, "{{ omit }}"]}
unsafe: !unsafe "{{ cores }}"
expression: cores > 1
