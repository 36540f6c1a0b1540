# What skip_missing passes over, in the lookup and in the filter.
- hosts: all
  gather_facts: false
  tasks:
    - set_fact: {found: "{{ query('subelements', item.0, item.1, {'skip_missing': item.2}) | map('last') }}"}
      loop: &cases
        - [[{a: {b: [1]}}, {a: text}], a.b, true]
        - [[{a: {b: [1]}}, {a: []}], a.b, true]
        - [[{a: {b: [1]}}, {a: null}], a.b, false]
        - [[{a: {b: [1]}}, {a: {b: null}}], a.b, true]
        - [[{a: {b: [1]}}, {a: {}}], a.b, true]
        - [[{a: [1]}, {a: text}], a, true]
        - [[{a: [1]}, text], a, true]
        - [[{a: [1]}, null], a, true]
        - [[{a: [1]}, {skipped: true}], a, false]
        - [{x: {a: [1]}, y: {}}, a, "yes"]
        - [{skipped: true}, a, false]
        - [[{a: {b: {c: [1]}}}, {a: {b: 3}}, {a: 0}], a.b.c, true]
      register: looked_up
      ignore_errors: true
    - set_fact: {found: "{{ item.0 | subelements(item.1, skip_missing=item.2) | map('last') }}"}
      loop: *cases
      register: filtered
      ignore_errors: true
    - copy: {dest: "{{ out }}/lookup.json", content: "{{ looked_up.results | map(attribute='ansible_facts.found', default='failed') | to_json }}"}
    - copy: {dest: "{{ out }}/filter.json", content: "{{ filtered.results | map(attribute='ansible_facts.found', default='failed') | to_json }}"}
