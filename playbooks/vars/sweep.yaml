# What one launch of a sweep runs, in acceptance and burn-in. Each sends about 8 GB, or for a second.
# A lasting sweep makes them longer, so that the adapters are not idle for most of it while programs start.
memory: "{{ 'cuda' if all_have_gpus and not gpus_lack_rdma | default(false) and not ucx_lacks_cuda | default(false) else 'host' }}"
launch_length: "{{ 4 if duration is defined else 1 }}"
short_launches:
  ucx_perftest: -t tag_bw -m {{ memory }} -s 8388608 -n {{ 1000 * launch_length | int }} -w 20
  perftest: ib_write_bw -s 8388608 -n {{ 250 * launch_length | int }}
  iperf3: -t {{ launch_length | int }}
  imb: pingpong -msglog 26:26 -iter {{ 50 * launch_length | int }} -zero_size off
sweep_args: "{{ short_launches[sweep_tool | default('ucx_perftest')] | mandatory('give sweep_args with this sweep_tool') }}"
