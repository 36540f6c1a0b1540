# wait_for returns its search_regex, and the groups of the match.
- hosts: all
  gather_facts: false
  tasks:
    - copy: {content: "starting\nlistening on port 7100\n", dest: "{{ out }}/log"}
    - wait_for: {path: "{{ out }}/log", search_regex: '^listening on (\w+) (\d+)$'}
      register: found
    - wait_for: {path: "{{ out }}/log"}
      register: plain
    - wait_for: {path: "{{ out }}/log", search_regex: ready, timeout: 1}
      register: missing
      ignore_errors: true
    - wait_for: {path: "{{ out }}/log", search_regex: ready, state: absent, timeout: 1}
      register: absent
      ignore_errors: true
    - copy: {dest: "{{ out }}/results.json", content: "{{ [found.search_regex, found.match_groups, plain.search_regex, plain.match_groups, missing is failed, absent is failed] | to_json }}"}
    - copy: {dest: "{{ out }}/keys.json", content: "{{ [found, missing] | map('list') | map('intersect', ['search_regex', 'state', 'port', 'path', 'elapsed']) | map('sort') | to_json }}"}
