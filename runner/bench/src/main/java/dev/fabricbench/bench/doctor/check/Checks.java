package dev.fabricbench.bench.doctor.check;

import java.util.List;

/** All checks, from what everything else depends on to what only disturbs a measurement. */
public final class Checks {
    public static final List<Check> ALL = List.of(
            new NameResolution(),
            new SshLogins(),
            new HostList(),
            new Firewall(),
            new ProgramPaths(),
            new SlurmPmi(),
            new KnownSize(),
            new RdmaModules(),
            new LeftOutPorts(),
            new RdmaDevices(),
            new PortState(),
            new LinkLayer(),
            new LinkRate(),
            new BondMembers(),
            new AdapterPcieLinks(),
            new ErrorCounters(),
            new TrafficCounters(),
            new PartitionKeys(),
            new RoceGids(),
            new FabricAddresses(),
            new FabricMtu(),
            new FabricReachability(),
            new FabricRoutes(),
            new UcxDevices(),
            new UcxTransports(),
            new EfaProvider(),
            new EfaSecurityGroup(),
            new Memlock(),
            new SharedMemory(),
            new Deregistrations(),
            new GpuCount(),
            new GpuDriver(),
            new GpuPcieLinks(),
            new FabricManager(),
            new XidErrors(),
            new EccErrors(),
            new GpuDirectSupport(),
            new PeerToPeer(),
            new LeftoverProcesses(),
            new BusyProcessors(),
            new Versions());

    private Checks() {}
}
