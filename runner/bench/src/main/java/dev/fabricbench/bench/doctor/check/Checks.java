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
            new RdmaModules(),
            new RdmaDevices(),
            new PortState(),
            new LinkLayer(),
            new LinkRate(),
            new ErrorCounters(),
            new PartitionKeys(),
            new FabricAddresses(),
            new FabricMtu(),
            new FabricReachability(),
            new FabricRoutes(),
            new UcxDevices(),
            new UcxTransports(),
            new EfaProvider(),
            new EfaSecurityGroup(),
            new Memlock(),
            new PeerMemory(),
            new Deregistrations(),
            new GpuCount(),
            new LeftoverProcesses(),
            new BusyProcessors(),
            new Versions());

    private Checks() {}
}
