- hosts: all
  connection: local
  gather_facts: false
  ignore_errors: true
  tasks:
    - {include_vars: {dir: vars/all, name: loaded, ignore_files: [skip.yaml]}, register: included}
    - {include_vars: missing.yaml, register: missing}
    - {set_fact: {flag: "yes", number: "5"}, register: facts}
    - {set_fact: {"not-valid": 1}, register: invalid}
    - {debug: {var: number}, register: shown}
    - {debug: {var: no_such_variable}, register: undefined_shown}
    - {debug: {msg: quiet, verbosity: 2}, register: hidden}
    - {assert: {that: "{{ [true, 1 == 1] }}"}, register: listed}
    - {assert: {that: [true, number == 5], msg: [a, b]}, register: asserted}
    - {add_host: {name: "extra:2222", groups: "g1, g2", rack: 7}, register: added}
    - {group_by: {key: "rack a"}, register: grouped}
    - {ping: , register: pinged}
    - {raw: "echo a; exit 2", register: raw_result}
    - {wait_for: {path: "{{ playbook_dir }}/inventory.ini", search_regex: 'n(\d)'}, register: waited}
    - {shell: sleep 30, async: 1, poll: 1, register: late}
    - {command: "true", args: {creates: "{{ out }}"}, async: 20, poll: 1, register: needless}
    - copy:
        dest: "{{ out }}/values.json"
        content: "{{ [outcomes, values] | to_json }}"
      vars:
        results: "{{ [included, missing, facts, invalid, shown, undefined_shown, hidden, listed, asserted, added, grouped, pinged, raw_result, waited, late, needless] }}"
        outcomes: "{{ results | map(attribute='changed', default=false) | zip(results | map(attribute='failed', default=false)) }}"
        values: "{{ [loaded, flag, shown.number, hidden.skipped, asserted.msg, asserted.assertion, groups.g2, hostvars.extra.rack,
          group_names, pinged.ping, raw_result.stdout, raw_result.rc, waited.match_groups, needless.rc] }}"
