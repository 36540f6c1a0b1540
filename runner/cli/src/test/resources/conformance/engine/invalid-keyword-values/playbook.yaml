# Values of keywords that fail their task.
- hosts: all
  gather_facts: false
  ignore_errors: true
  vars: {marked: !unsafe "1 == 1", minus: -1}
  tasks:
    - shell: echo a >> {{ out }}/{{ inventory_hostname }}.log
      timeout: "{{ minus }}"
    - shell: echo b >> {{ out }}/{{ inventory_hostname }}.log
      timeout: 0
    - shell: echo c >> {{ out }}/{{ inventory_hostname }}.log
      timeout: 100000001
    - shell: echo d >> {{ out }}/{{ inventory_hostname }}.log
      changed_when: !unsafe "true"
    - shell: echo e >> {{ out }}/{{ inventory_hostname }}.log
      failed_when: !unsafe "false"
    - shell: echo f >> {{ out }}/{{ inventory_hostname }}.log
      until: !unsafe "true"
      retries: 1
      delay: 0
    - assert: {that: [!unsafe "1 == 1"]}
    - shell: echo g >> {{ out }}/{{ inventory_hostname }}.log
      when: [true, !unsafe "true"]
    - shell: echo h >> {{ out }}/{{ inventory_hostname }}.log
      when: marked
    - shell: echo i >> {{ out }}/{{ inventory_hostname }}.log
      when: "{{ marked }}"
    - shell: echo j >> {{ out }}/{{ inventory_hostname }}.log
      retries: -1
      until: false
    - shell: echo k >> {{ out }}/{{ inventory_hostname }}.log
      throttle: -1
    - shell: echo l >> {{ out }}/{{ inventory_hostname }}.log
      until: false
      retries: 1
      delay: -1
    - shell: echo m >> {{ out }}/{{ inventory_hostname }}.log
      loop: [1, 2]
      loop_control: {break_when: !unsafe "true"}
    - shell: echo n >> {{ out }}/{{ inventory_hostname }}.log
      when: [false, !unsafe "true"]
