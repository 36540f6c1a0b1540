#!/bin/sh
# Makes a lab node look as if it had two GPUs and RAPIDS. Ray, mpirun and numactl are real. Usage: install.sh RAY_BIN
here=${0%/*} environment=$HOME/miniforge3/envs/cudf-polars
mkdir -p "$environment/bin" "$HOME/records"
for program in libcudf_streaming_bench_shuffle ucx_perftest; do
    install "$here/bin/$program.sh" "$environment/bin/$program"
done
ln -s /usr/bin/mpirun.openmpi "$environment/bin/mpirun"
ln -s /usr/bin/orted "$environment/bin/orted"
for program in ray python; do
    printf '#!/bin/sh\nPYTHONPATH=%s exec %s "$@"\n' "$here/python" "$1/$program" | install /dev/stdin "$environment/bin/$program"
done

# /usr is read-only, but for what a node mounts over it.
mkdir /opt/local-bin
for program in nvidia-smi dmesg modprobe; do install "$here/bin/$program.sh" "/opt/local-bin/$program"; done
sudo mount --bind /opt/local-bin /usr/local/bin

# A second sysfs has an EFA beside the real interfaces.
efa=/opt/sys/class/infiniband/rdmap40s0
mkdir -p $efa/device $efa/ports/1/hw_counters /opt/sys/module
ln -s /sys/devices /opt/sys/devices
ln -s /sys/class/net /opt/sys/class/net
ln -s ../../drivers/efa $efa/device/driver
echo '4: ACTIVE' >$efa/ports/1/state
echo Unknown >$efa/ports/1/link_layer
echo '400 Gb/sec (4X NDR)' >$efa/ports/1/rate
echo 0 | tee $efa/ports/1/hw_counters/tx_bytes >$efa/ports/1/hw_counters/rx_bytes

# Keeps Ray's head from asking the clouds' metadata addresses, whatever the runner does.
echo '{}' >"$HOME/ray_bootstrap_config.yaml"
