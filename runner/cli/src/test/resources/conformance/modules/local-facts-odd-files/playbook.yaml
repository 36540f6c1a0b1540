# Files of local facts that cannot be run or read as JSON or INI.
- hosts: all
  gather_facts: false
  tasks:
    - shell: |
        cd {{ out }}; rm -rf f; mkdir f; cd f
        printf '#!/bin/sh\necho "{\\"a\\": 1}"; exit 1\n' > json_then_fails.fact
        printf '#!/bin/sh\necho words\n' > words.fact
        printf '#!/bin/sh\n' > silent.fact
        printf '#!/bin/sh\necho "[s]"; echo k=v; echo noise >&2\n' > ini.fact
        chmod +x *
        printf 'words\n' > text.fact; : > empty.fact; echo '[1, 2]' > list.fact; echo 7 > number.fact
        printf '[S]\nKey: Value\n' > upper.fact; printf '[s]\na=1\na=2\n' > twice.fact; echo '{}' > other.txt
        printf '[DEFAULT]\nd=1\n[s]\na=%%(d)s\n' > default.fact; echo '{}' > .hidden.fact; echo '{}' > a.b.fact
        ln -s nowhere dangling.fact; printf '[s]\na = 1\n  2\nb=100%%%%\n' > lines.fact
    - setup: {fact_path: "{{ out }}/f", gather_subset: ["!all", "!min", local]}
    - copy:
        dest: "{{ out }}/local.json"
        content: "{{ dict(ansible_local | dict2items | map(attribute='key') | zip(ansible_local.values() | map('type_debug'))) | combine(ansible_local | dict2items | rejectattr('value', 'string') | items2dict) | to_json }}"
    - file: {path: "{{ out }}/f", state: absent}
