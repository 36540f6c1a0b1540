package dev.fabricbench.lab;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How to reach the nodes of a running lab, and what playbooks need to know about them. */
public record LabInventory(LabSpec spec, LabFiles files, List<Host> hosts, Optional<Path> mpiHome) {
    public static final String ADDRESS = "127.0.0.1";

    /** A node as seen from the host. */
    public record Host(Node node, int port, String instanceId, String hostKey) {
        public String fabricAddress() {
            return Network.fabric(0).address(node);
        }
    }

    public LabInventory {
        hosts = List.copyOf(hosts);
    }

    /** The variables that all nodes have, and that depend on this lab. */
    public Map<String, String> sharedVariables() {
        Map<String, String> variables = new LinkedHashMap<>();
        variables.put("ansible_user", Accounts.USER);
        variables.put("ansible_ssh_private_key_file", files.privateKey().toString());
        variables.put("ansible_ssh_common_args", "-F /dev/null -o IdentitiesOnly=yes -o " + knownHostsOption());
        mpiHome.ifPresent(home -> variables.put("mpi_home", home.toString()));
        if (!spec.rates().isEmpty()) {
            variables.put("lab_rates", spec.ratesAsText());
        }
        return Collections.unmodifiableMap(variables);
    }

    void write() throws IOException {
        Files.writeString(
                files.knownHosts(),
                hosts.stream().map(LabInventory::knownHostsLine).collect(joining()));
        Files.writeString(
                files.sshConfig(), hosts.stream().map(this::sshConfigEntry).collect(joining("\n")));
        Files.writeString(files.inventory(), ini());
    }

    private String ini() {
        StringBuilder ini = new StringBuilder("[nodes]\n");
        for (Host host : hosts) {
            ini.append(host.node().name() + " ansible_host=" + ADDRESS + " ansible_port=" + host.port() + " fabric_ip="
                    + host.fabricAddress() + " instance_id=" + host.instanceId());
            spec.leafOf(host.node()).ifPresent(leaf -> ini.append(" fabric_switch=" + leaf.name()));
            ini.append("\n");
        }
        ini.append("\n[nodes:vars]\ntarget=lab\nfabricbench_managed=True\n");
        sharedVariables().forEach((name, value) -> ini.append(name + "=" + value + "\n"));
        return ini.toString();
    }

    /** A path with a space is quoted twice: Ansible splits the arguments, then OpenSSH splits the list of files. */
    private String knownHostsOption() {
        String file = files.knownHosts().toString();
        return file.contains(" ") ? "'UserKnownHostsFile=\"" + file + "\"'" : "UserKnownHostsFile=" + file;
    }

    private static String knownHostsLine(Host host) {
        return "[" + ADDRESS + "]:" + host.port() + " " + host.hostKey() + "\n";
    }

    private String sshConfigEntry(Host host) {
        return """
                Host %s
                  HostName %s
                  Port %s
                  User %s
                  IdentitiesOnly yes
                  IdentityFile "%s"
                  UserKnownHostsFile "%s"
                """.formatted(
                host.node().name(), ADDRESS, host.port(), Accounts.USER, files.privateKey(), files.knownHosts());
    }
}
