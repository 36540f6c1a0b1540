package dev.fabricbench.lab;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A running lab. Closing it ends its processes and removes its files. */
public final class Lab implements AutoCloseable {
    private final LabInventory inventory;

    private Lab(LabInventory inventory) {
        this.inventory = inventory;
    }

    /** Starts a lab that runs until {@link #down}. */
    public static Lab up(LabSpec spec, Path folder) {
        return start(spec, folder, false);
    }

    /** Starts a lab that also goes away when this process ends, however it ends. */
    public static Lab temporary(LabSpec spec) {
        return start(spec, unusedFolder(), true);
    }

    public static Path unusedFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"), "fabricbench-lab-" + UUID.randomUUID());
    }

    /** Makes the running lab in a folder remove itself at a time, or never. */
    public static void setDeadline(Path folder, Optional<Instant> deadline) {
        try {
            Deadline.write(new LabFiles(folder).state(), deadline);
        } catch (IOException e) {
            throw new LabException("cannot set the deadline of the lab in " + folder + ": " + reason(e), e);
        }
    }

    /** Ends the lab in a folder, if it still runs, and removes what {@link #up} wrote there. */
    public static void down(Path folder) {
        if (!existsIn(folder)) {
            throw new LabException("`lab up` did not mark " + folder + " as a lab, so nothing was removed.");
        }
        LabFiles files = new LabFiles(folder.toAbsolutePath());
        if (Files.exists(files.state()) && !Files.isReadable(files.state())) {
            throw new LabException("the lab in " + folder + " belongs to another user. Run `lab down` as that user.");
        }
        new LabProcesses(files).stop();
        try {
            LabFolder.release(files);
        } catch (IOException e) {
            throw new LabException("the lab has stopped, but files remain in " + folder + ": " + reason(e), e);
        }
    }

    public static boolean existsIn(Path folder) {
        return LabFolder.isMarked(folder);
    }

    /** The ancestor of all processes on the nodes of the lab in a folder, while that lab runs. */
    public static Optional<ProcessHandle> supervisorIn(Path folder) {
        return new LabProcesses(new LabFiles(folder)).supervisor();
    }

    public LabInventory inventory() {
        return inventory;
    }

    public LabFiles files() {
        return inventory.files();
    }

    @Override
    public void close() {
        if (existsIn(files().folder())) {
            down(files().folder());
        }
    }

    private static Lab start(LabSpec requested, Path folder, boolean endsWithOwner) {
        Optional<ToolCache> cache = ToolCache.find();
        LabSpec spec = cache.map(found -> requested.withShare(found.folder())).orElse(requested);
        Requirements.check(spec);
        LabFiles files = claim(folder);
        try {
            List<LabInventory.Host> hosts = boot(spec, files, endsWithOwner);
            LabInventory inventory = new LabInventory(spec, files, hosts, cache.flatMap(ToolCache::intelMpi));
            inventory.write();
            return new Lab(inventory);
        } catch (IOException e) {
            down(files.folder());
            throw new LabException("the lab did not start: " + reason(e), e);
        }
    }

    private static LabFiles claim(Path folder) {
        try {
            return LabFolder.claim(folder);
        } catch (IOException e) {
            throw new LabException("cannot make a lab in " + folder + ": " + reason(e), e);
        }
    }

    private static List<LabInventory.Host> boot(LabSpec spec, LabFiles files, boolean endsWithOwner)
            throws IOException {
        StateFolder state = new StateFolder(spec, files);
        state.write();
        LabProcesses processes = new LabProcesses(files);
        List<Integer> ports = processes.awaitPorts(processes.start(spec, endsWithOwner));
        List<LabInventory.Host> hosts = new ArrayList<>();
        for (Node node : spec.nodes()) {
            int port = ports.get(node.number() - 1);
            hosts.add(new LabInventory.Host(node, port, "lab-" + state.machineId(node), state.hostKey(node)));
        }
        return hosts;
    }

    private static String reason(IOException e) {
        return e.getMessage() + (e instanceof AccessDeniedException ? ": permission denied" : "");
    }
}
