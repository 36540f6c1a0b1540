- set_fact: {four: fact, five: fact}
- set_fact: {trail: "{{ trail + [zero, one, two, three, four, five, inventoried, lookup('file', 'note.txt'), lookup('template', 'page.j2')] }}"}
- import_tasks: sub/more.yml
- debug: {msg: change}
  changed_when: true
  notify: first changed
