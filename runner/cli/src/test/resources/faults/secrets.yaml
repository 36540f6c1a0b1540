# Every value with MARKER in it is a secret. The pauses give the test time to see each process.
- hosts: nodes
  become: true
  environment: {AWS_SECRET_ACCESS_KEY: "{{ role_credential }}"}
  tasks:
    - shell: sleep 0.5; echo in-plain-sight
    - shell: test -n "$AWS_SECRET_ACCESS_KEY"
    - no_log: true
      block:
        - shell: sleep 0.5; echo {{ hidden }} | tee /root/shell
        - {shell: "sleep 0.5; echo {{ hidden }} > /root/async", async: 60, poll: 1}
        - command: {cmd: sh -c 'sleep 0.5; tee /root/input', stdin: "{{ hidden }}"}
        - copy: {content: "{{ stack_secret }}\n", dest: /root/copy, mode: "0600", validate: "sh -c 'sleep 0.5' %s"}
        - lineinfile: {path: /root/copy, line: "{{ item }}"}
          loop: ["{{ hidden }}"]
    - user: {name: visitor, create_home: false, password: "{{ hidden }}"}
    - get_url:
        url: http://node1:22/
        dest: /root/never
        url_username: me
        url_password: "{{ role_credential }}"
        headers: {Authorization: "Bearer {{ role_credential }}"}
      ignore_errors: true

- hosts: nodes
  gather_facts: false
  environment: {AWS_SECRET_ACCESS_KEY: "{{ role_credential }}"}
  tasks:
    - fabricbench.benchmark: {tool: imb, args: pingpong -msglog 19:20 -iter 10, paths: fabric-tcp, launches: 1}
    - fabricbench.benchmark: {tool: ucx_perftest, args: -t tag_bw -s 1048576 -n 20 -w 1, paths: fabric-tcp, launches: 1}
