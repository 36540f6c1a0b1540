# Makes the launches of acceptance and burn-in fit a lab, whose links are slow and whose nodes share the processors.
# It does nothing on a real cluster, and a copy of the playbook can leave it out. Values from -e still win.

- ansible.builtin.import_tasks: find-lab.yaml

- when: lab_links is defined and in_lab | bool
  block:
    - name: Shorten the launches for a lab
      vars:
        # About half a second on the fastest link, or 100 messages where any has a gigabit or no limit.
        megabits: "{{ lab_links | map('regex_search', '(?<= rate )\\d+(?=Mbit)') | map('int', 1600) | max }}"
      ansible.builtin.set_fact:
        lab_is_limited: "{{ lab_links | select('search', ' rate ') | list | length == lab_links | length }}"
        launch_length: 1
        short_launches:
          # By default ucx_perftest polls, and many pairs would then measure how they share the processors.
          ucx_perftest: -t tag_bw -m {{ memory }} -s 1048576 -n {{ [[megabits | int // 16, 4] | max, 100] | min }} -w 1 -E sleep
          perftest: ib_write_bw -s 8388608 -n 250
          iperf3: -t 1
          imb: pingpong -msglog 20:20 -iter 2 -zero_size off
        nccl_args: all_reduce_perf -b 1M -e 1M -n 3
        allreduce_args: allreduce -msglog 20:20 -iter 5
      run_once: true

    # Unless every ib0 has a limit, the pairs show how they share the processors.
    - name: Widen the tolerance for a lab without limits
      when: tolerance is not defined and not lab_is_limited | bool
      ansible.builtin.set_fact:
        tolerance: 60
