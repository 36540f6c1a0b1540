package dev.fabricbench.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Starts and ends a lab's processes. The supervisor is process 1 of them all, so they end when it does. */
record LabProcesses(LabFiles files) {
    private static final Duration STOP_LIMIT = Duration.ofMinutes(2);
    private static final Duration STOP_POLL = Duration.ofMillis(10);

    /** Starts the keeper, in a session of its own so that a Ctrl-C leaves its owner time to tidy the nodes. */
    Process start(LabSpec spec, boolean endsWithOwner) throws IOException {
        List<String> command = new ArrayList<>(List.of("setsid", "env", "--default-signal", "sh", "keeper.sh"));
        command.addAll(Namespaces.unshare(spec));
        command.addAll(List.of("sh", "confine.sh"));
        command.addAll(new SupervisorCommand(spec, endsWithOwner).words());
        return HostCommand.builder(command)
                .directory(files.state().toFile())
                .redirectError(log().toFile())
                .start();
    }

    /** Waits for the nodes to boot, and gives their ports. */
    List<Integer> awaitPorts(Process keeper) throws IOException {
        String line = keeper.inputReader(UTF_8).readLine();
        if (line == null) {
            throw new IOException(new String(Files.readAllBytes(log()), UTF_8).strip());
        }
        return Stream.of(line.split(" ")).map(Integer::valueOf).toList();
    }

    Optional<ProcessHandle> supervisor() {
        return recorded("supervisor.stat").flatMap(ProcessIdentity::handle);
    }

    void stop() {
        // The keeper outlasts the supervisor, which in turn outlasts every process on the nodes.
        Optional<ProcessIdentity> keeper = recorded("keeper.stat");
        long deadline = System.nanoTime() + STOP_LIMIT.toNanos();
        do {
            supervisor().ifPresent(ProcessHandle::destroyForcibly);
            if (System.nanoTime() > deadline) {
                throw new LabException("the lab in " + files.folder() + " has processes that do not end.");
            }
            LockSupport.parkNanos(STOP_POLL.toNanos());
        } while (supervisor().isPresent()
                || keeper.filter(ProcessIdentity::isAlive).isPresent());
    }

    private Optional<ProcessIdentity> recorded(String name) {
        return ProcessIdentity.read(files.state().resolve(name));
    }

    private Path log() {
        return files.state().resolve("log");
    }
}
