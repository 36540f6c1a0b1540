# One task for each Stage. /srv/work/file must only ever be absent or whole.
- hosts: nodes
  gather_facts: false
  vars:
    url: http://node1:8000/payload
  tasks:
    - when: inventory_hostname == 'node2'
      block:
        - name: Install
          tags: SET_UP
          shell: touch /srv/installing; while [ -e /srv/hold ]; do sleep 0.1; done
        - {tags: COPY, copy: {src: payload, dest: /srv/work/file}}
        - {tags: FETCH, fetch: {src: /srv/payload, flat: true, dest: "{{ controller_disk }}/file"}}
        - {tags: GET_URL, get_url: {url: "{{ url }}", dest: /srv/work/file}}
        - {tags: URI, uri: {url: "{{ url }}"}}
        - {tags: [SET_UP, URI], copy: {src: /srv/payload, remote_src: true, dest: /srv/work/file}}
        - {tags: UNARCHIVE, unarchive: {src: payload.tar, dest: /srv/work}}

    - name: Step
      tags: UCX
      fabricbench.benchmark:
        tool: ucx_perftest
        args: -t tag_bw -s 1048576 -n 15 -w 1
        paths: fabric-tcp
        launches: 3
        timeout: "{{ launch_timeout | default(omit) }}"

    - name: Step
      tags: IMB
      fabricbench.benchmark:
        tool: imb
        args: pingpong -msglog 19:20 -zero_size off -iter 8 -iter_policy off
        paths: fabric-tcp
        launches: 3
