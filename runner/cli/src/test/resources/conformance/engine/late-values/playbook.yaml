# Values that come from variables: a module's defaults, assertions, and what is marked as data.
- hosts: all
  gather_facts: false
  user: nobody
  vars:
    defaults: {content: "default\n", mode: "0600"}
    checks: [1 == 1, "'a' in 'abc'"]
    data: !unsafe 1 == 1
  tasks:
    - copy: {dest: "{{ out }}/defaults.txt"}
      module_defaults: {copy: "{{ defaults }}"}
    - assert: {that: "{{ checks }}"}
    - {assert: {that: [!unsafe 1 == 1]}, ignore_errors: true}
    - {debug: {var: !unsafe defaults}, ignore_errors: true}
    - {debug: {}, when: "{{ data }}", ignore_errors: true}
    - {debug: {}, diff: perhaps, ignore_errors: true}
    - {ping: stray words, ignore_errors: true}
    - {setup: {gather_subset: everything}, ignore_errors: true}
    - {command: "true", timeout: 100000001, ignore_errors: true}
    - copy: !unsafe content=plain dest=/dev/null/none
      ignore_errors: true
    - copy: {content: "{{ data }}", dest: "{{ out }}/data.txt"}
