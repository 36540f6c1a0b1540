package dev.fabricbench.cli.faults;

import dev.fabricbench.testing.Exec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file system on this machine that a test can fill. It is mounted in a namespace, and reached through /proc. */
record SmallDisk(Exec.Running holder, Path root) implements AutoCloseable {
    private static final String MOUNT = "mount -t tmpfs -o size=32m small \"$0\" && echo mounted && exec cat";

    static SmallDisk at(Path folder) throws IOException {
        Exec.Running holder = Exec.of("unshare", "-rm", "sh", "-c", MOUNT, Files.createDirectory(folder))
                .silentInput()
                .start();
        holder.awaitOutput("mounted");
        return new SmallDisk(holder, Path.of("/proc/" + holder.process().pid() + "/root" + folder));
    }

    void fill() {
        Exec.of("cp", "/dev/zero", root.resolve("filler")).run().assertExit(1);
    }

    void free() {
        Exec.of("rm", root.resolve("filler")).run().assertSuccess();
    }

    @Override
    public void close() {
        holder.close();
    }
}
