package dev.fabricbench.cli.guests;

import static org.awaitility.Awaitility.await;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Two QEMU guests with no route out, joined by eth0 and by ib0, from the disk that testing/vm/build-image.sh makes. */
final class Guests implements AutoCloseable {
    static final List<String> NAMES = List.of("guest1", "guest2");

    private static final Duration PATIENCE = Duration.ofMinutes(15);
    /** In the order of their MAC addresses, by which the guests name them. */
    private static final List<String> NETWORKS = List.of("login", "eth0", "ib0");

    /** The kernel calls the first adapter eth0, and no other can get that name until udev has renamed it. */
    private static final List<String> SLOTS = List.of("eth0", "login", "ib0");

    /** Without no_timer_check, the kernel of a guest on a busy host may find its timer broken, and panic. */
    private static final String KERNEL_OPTIONS = "root=/dev/vda rw console=ttyS0 quiet mitigations=off no_timer_check";

    private final Path folder;
    private final Path image = Programs.cached("vm/disk.raw", "mmdebstrap").getParent();
    private final List<Exec.Running> machines = new ArrayList<>();
    private final List<Integer> ports = new ArrayList<>();
    private int runs;

    Guests(Path folder) {
        this.folder = folder;
    }

    void start() throws IOException {
        StringBuilder inventory = new StringBuilder("[nodes]\n");
        for (String name : NAMES) {
            ports.add(freePort());
            machines.add(boot(name));
            await().atMost(PATIENCE).until(() -> Files.exists(folder.resolve("ib0.socket")));
            inventory.append(name + " ansible_port=" + port(name) + "\n");
        }
        Files.writeString(folder.resolve("inventory.ini"), inventory + """
                [nodes:vars]
                ansible_host=127.0.0.1
                ansible_user=azureuser
                ansible_timeout=300
                ansible_ssh_private_key_file=%s
                ansible_ssh_common_args='-o UserKnownHostsFile=%s'
                """.formatted(key(), knownHosts()));
        NAMES.forEach(name -> await().atMost(PATIENCE)
                .pollInterval(Duration.ofSeconds(2))
                .until(() ->
                        ssh(name, "systemctl is-system-running --wait").run().exit() != 255));
        // Otherwise every login waits for the user's own systemd to start.
        onEach("sudo loginctl enable-linger azureuser");
    }

    /** What a command that must succeed prints, stripped. */
    String output(String guest, String command) {
        return ssh(guest, command).run().assertSuccess().stdout().strip();
    }

    void onEach(String command) {
        NAMES.forEach(guest -> output(guest, command));
    }

    /** Repeats a command until it succeeds. */
    void awaitOnEach(String command) {
        NAMES.forEach(guest -> await().atMost(PATIENCE)
                .pollInterval(Duration.ofSeconds(2))
                .until(() -> ssh(guest, command).run().exit() == 0));
    }

    Exec.Result play(Object... arguments) {
        runs++;
        return Project.runner(arguments)
                .arguments("-i", folder.resolve("inventory.ini"), "--results", lastResults())
                .limit(PATIENCE)
                .run();
    }

    Exec.Result playTasks(String tasks) throws IOException {
        return play(Files.writeString(
                folder.resolve("tasks.yaml"),
                "- hosts: nodes\n  gather_facts: false\n  become: true\n  tasks:\n" + tasks.indent(4)));
    }

    Path lastResults() {
        return folder.resolve("results-" + runs);
    }

    @Override
    public void close() {
        machines.forEach(Exec.Running::close);
    }

    private Exec.Running boot(String name) {
        int number = NAMES.indexOf(name) + 1;
        Path disk = folder.resolve(name + ".qcow2");
        Exec.of(
                        Programs.onPath("qemu-img"),
                        "create",
                        "-f",
                        "qcow2",
                        "-F",
                        "raw",
                        "-b",
                        image.resolve("disk.raw"),
                        disk)
                .run()
                .assertSuccess();
        // Emulation, because KVM is often missing or broken inside the virtual machines that run tests.
        Exec qemu = Exec.of(Programs.onPath("qemu-system-x86_64"), "-accel", "tcg", "-m", 1024, "-nodefaults")
                .arguments("-display", "none", "-serial", "stdio", "-device", "virtio-rng-pci")
                .arguments("-kernel", image.resolve("kernel"), "-initrd", image.resolve("initrd"))
                .arguments("-append", KERNEL_OPTIONS + " systemd.hostname=" + name)
                .arguments("-drive", "if=virtio,cache=unsafe,file=" + disk)
                .directory(folder);
        for (String network : SLOTS) {
            String backend = network.equals("login")
                    ? "user,restrict=on,hostfwd=tcp:127.0.0.1:" + port(name) + "-:22"
                    : "stream,server=" + (number == 1 ? "on" : "off") + ",addr.type=unix,addr.path=" + network
                            + ".socket";
            String address = "52:54:00:00:0" + NETWORKS.indexOf(network) + ":0" + number;
            qemu.arguments("-netdev", backend + ",id=" + network)
                    .arguments("-device", "virtio-net-pci,romfile=,netdev=" + network + ",mac=" + address);
        }
        return qemu.start();
    }

    private Exec ssh(String guest, String command) {
        return Exec.of(Programs.onPath("ssh"), "-F", "none", "-i", key(), "-p", port(guest), "-o", "BatchMode=yes")
                .arguments("-o", "UserKnownHostsFile=" + knownHosts(), "-o", "StrictHostKeyChecking=accept-new")
                .arguments("-o", "ConnectTimeout=60", "azureuser@127.0.0.1", command)
                .limit(PATIENCE);
    }

    private int port(String guest) {
        return ports.get(NAMES.indexOf(guest));
    }

    private Path key() {
        return image.resolve("id_ed25519");
    }

    private Path knownHosts() {
        return folder.resolve("known_hosts");
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
