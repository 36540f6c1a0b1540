package dev.fabricbench.remote.host;

import dev.fabricbench.remote.connection.Endpoint;
import dev.fabricbench.remote.connection.HostVariables;
import dev.fabricbench.remote.connection.LocalEndpoint;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.slurm.NodeAllocation;
import dev.fabricbench.remote.slurm.SlurmEndpoint;
import dev.fabricbench.remote.slurm.SlurmJob;
import dev.fabricbench.remote.ssh.SshEndpoint;
import dev.fabricbench.remote.ssh.SshEnvironment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Decides from a host's variables how it is reached. Make one for each run. */
public final class Endpoints {

    private static final int DAY_SECONDS = 86_400;

    private final Path localDirectory;
    private final SshEnvironment environment;

    /** Commands on a host with {@code ansible_connection: local} start in the given directory. */
    public Endpoints(Path localDirectory) {
        this(localDirectory, SshEnvironment.ofUser());
    }

    public Endpoints(Path localDirectory, SshEnvironment environment) {
        this.localDirectory = localDirectory;
        this.environment = environment;
    }

    /** Touches no file and no host. Throws {@link ProblemException} if a variable has a bad value. */
    public Endpoint of(String host, HostVariables variables) {
        String kind = variables.first("ansible_connection").orElse("ssh");
        return switch (kind.replace("ansible.builtin.", "").replace("ansible.legacy.", "")) {
            case "local" -> new LocalEndpoint(host, localDirectory);
            case "ssh", "smart", "paramiko", "paramiko_ssh" -> ssh(host, variables);
            case NodeAllocation.CONNECTION ->
                SlurmEndpoint.of(
                        host,
                        variables,
                        variables.first(SlurmJob.ID_VARIABLE).or(() -> environment.variable(SlurmJob.ID)));
            default ->
                throw ProblemException.failed(
                        "the connection '" + kind + "' of " + host + " is not supported. Use ssh or local.");
        };
    }

    private SshEndpoint ssh(String host, HostVariables variables) {
        int bootSeconds =
                variables.number(0, DAY_SECONDS, "fabricbench_boot_wait").orElse(0);
        List<String> arguments = arguments(variables);
        variables.first("host_key_alias").ifPresent(alias -> pin(alias, arguments));

        return new SshEndpoint(
                host,
                variables.first("ansible_ssh_host", "ansible_host").orElse(host),
                arguments,
                variables.first("ansible_ssh_password", "ansible_ssh_pass", "ansible_password"),
                variables.first("ansible_ssh_executable"),
                Duration.ofSeconds(bootSeconds),
                environment);
    }

    /** In Ansible's order, which matters because ssh takes the first value of each option. */
    private List<String> arguments(HostVariables variables) {
        List<String> arguments = new ArrayList<>(words(variables, "ansible_ssh_args"));
        HostVariables withProcess =
                variables.orElse("ansible_host_key_checking", environment.variable("ANSIBLE_HOST_KEY_CHECKING"));
        if (!withProcess
                .flag("ansible_ssh_host_key_checking", "ansible_host_key_checking")
                .orElse(true)) {
            arguments.add("-oStrictHostKeyChecking=no");
        }
        variables
                .number(1, 65_535, "ansible_ssh_port", "ansible_port")
                .ifPresent(port -> arguments.add("-oPort=" + port));
        variables
                .first("ansible_private_key_file", "ansible_ssh_private_key_file")
                .ifPresent(file -> arguments.add("-oIdentityFile=\"" + file + "\""));
        variables.first("ansible_ssh_user", "ansible_user").ifPresent(user -> arguments.addAll(List.of("-l", user)));
        variables
                .number(1, DAY_SECONDS, "ansible_ssh_timeout", "ansible_timeout")
                .ifPresent(seconds -> arguments.add("-oConnectTimeout=" + seconds));
        arguments.addAll(words(variables, "ansible_ssh_common_args"));
        arguments.addAll(words(variables, "ansible_ssh_extra_args"));
        return arguments;
    }

    /** Clouds reuse addresses, so the key is kept under the instance's name, unless the inventory has a file for it. */
    private void pin(String alias, List<String> arguments) {
        if (arguments.stream().anyMatch(word -> word.toLowerCase(Locale.ROOT).contains("userknownhostsfile"))) {
            return;
        }
        if (!alias.matches("[\\w.:/@+=-]+")) {
            throw ProblemException.failed("the host key alias '" + alias
                    + "' cannot stand in a known_hosts file. Set host_key_alias to letters, digits and dashes.");
        }
        arguments.add("-oHostKeyAlias=" + alias);
        arguments.add("-oUserKnownHostsFile=\"" + environment.pinFile() + "\"");
        arguments.add("-oStrictHostKeyChecking=accept-new");
        arguments.add("-oCheckHostIP=no");
    }

    private static List<String> words(HostVariables variables, String name) {
        try {
            return variables.first(name).map(ShellWords::split).orElse(List.of());
        } catch (IllegalArgumentException e) {
            throw ProblemException.failed(name + " cannot be split into words: " + e.getMessage() + ".");
        }
    }
}
