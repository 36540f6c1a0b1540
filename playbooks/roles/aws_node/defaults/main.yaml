# What the playbook that follows will run. Set-up alone installs for all of them.
needs: [imb, conda]
aws_packages: [jq, numactl]
# Seconds to wait for apt's locks.
aws_apt_wait: 600
# Seconds to wait for the GPUs to join their NVLink fabric.
aws_nvlink_wait: 120
aws_ptrace_scope: 0

cudf_polars_version: "26.10"
cudf_polars_channels: [rapidsai, rapidsai-nightly, conda-forge]
# cuDF-Polars asks for the lower bound. The upper one keeps out releases whose changes nobody here has read.
ray_version: ">=2.55.1,<2.61"
cudf_polars_packages:
  - cudf
  - cudf-polars={{ cudf_polars_version }}
  - ray-default{{ ray_version }}
  - ray-data{{ ray_version }}
  - duckdb
  - librapidsmpf-tests
  - libcudf-streaming-tests
# For ucx_perftest on types without GPUs. Ubuntu's own UCX is too old for EFA.
ucx_channels: [conda-forge]
ucx_packages: ["ucx>=1.19"]
rapidsmpf_from_source: false
