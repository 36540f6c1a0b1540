package dev.fabricbench.cli.run;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.engine.config.AnsibleConfig;
import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.inventory.InventoryWriter;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.variables.Hosts;
import dev.fabricbench.remote.connection.HostVariables;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.host.Endpoints;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.ssh.SshEndpoint;
import dev.fabricbench.remote.ssh.SshEnvironment;
import dev.fabricbench.remote.terminal.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints a target's hosts for Ansible itself, which then checks their keys against the same pins as the runner. */
public record InventoryExport(Target target, Templates templates, AnsibleConfig config) {
    private static final String SSH_ARGS = "ansible_ssh_args";

    /** Ansible's own default, which the variable replaces. */
    private static final String SHARED_CONNECTION = "-C -o ControlMaster=auto -o ControlPersist=60s";

    /** Ansible reads these itself, and passes them to sftp in another form than to ssh. */
    private static final Pattern LOGIN = Pattern.compile("ansible_(ssh_)?(user|port|private_key_file|timeout)");

    private static final Pattern PASSWORD = Pattern.compile("ansible_(\\w+_)?pass(word)?");

    public ExitCode run(Terminal screen) {
        return Lifecycle.run(screen, this::print);
    }

    private void print(Lifecycle life) {
        if (target instanceof OwnedStack || target instanceof Target.TemporaryLab) {
            throw ProblemException.cannotStart(
                    "inventory prints nodes that exist already, so it takes neither --up, --destroy nor --lab. For a lab, run `lab up N DIR` and give -i DIR/inventory.ini.");
        }
        if (target instanceof SlurmAllocation) {
            throw ProblemException.cannotStart(
                    "Ansible cannot reach nodes through Slurm, so inventory does not take --slurm.");
        }
        Inventory inventory = target.openUnchanged(life);
        Hosts scopes = new Hosts(inventory, Scope.data(Map.of()));
        Map<String, Map<String, @Nullable Object>> hosts = new LinkedHashMap<>();
        for (String host : inventory.hosts()) {
            Map<String, @Nullable Object> variables = new LinkedHashMap<>(inventory.variables(host));
            if (variables.keySet().removeIf(PASSWORD.asMatchPredicate())) {
                life.screen().warn("passwords are left out of the inventory. Give them to Ansible with -e @FILE.");
            }
            pinHostKey(host, requireNonNull(scopes.scopeOf(host)), variables);
            hosts.put(host, variables);
        }
        InventoryWriter.write(hosts, inventory.groups()).lines().forEach(life.screen()::styled);
    }

    /** All options go into ansible_ssh_args, which comes first for ssh and replaces that of the user's ansible.cfg. */
    private void pinHostKey(String host, Scope scope, Map<String, @Nullable Object> variables) {
        HostVariables known = name -> LOGIN.matcher(name).matches() ? Optional.empty() : rendered(host, name, scope);
        SshEnvironment environment = SshEnvironment.ofUser();
        if (!known.flag("fabricbench_managed").orElse(false)) {
            known = known.orElse(SSH_ARGS, Optional.ofNullable(config.login().get(SSH_ARGS)));
        }
        if (!(new Endpoints(Path.of(""), environment).of(host, ManagedHosts.withDefaults(known))
                instanceof SshEndpoint ssh)) {
            return;
        }
        String arguments = ShellWords.join(ssh.arguments());
        if (arguments.contains(environment.pinFile().toString())) {
            createFolderOf(environment.pinFile());
        }
        variables.replace("ansible_ssh_common_args", "");
        variables.replace("ansible_ssh_extra_args", "");
        variables.put(SSH_ARGS, (arguments + " " + SHARED_CONNECTION).strip());
        variables.putIfAbsent("ansible_host_key_checking", true);
    }

    private Optional<String> rendered(String host, String name, Scope scope) {
        try {
            return PASSWORD.matcher(name).matches()
                    ? Optional.empty()
                    : templates.variable(name, scope).map(Object::toString);
        } catch (TemplateException e) {
            throw ProblemException.cannotStart(host + ": " + e.getMessage());
        }
    }

    /** ssh would not, and would then accept any key again at each login. */
    private static void createFolderOf(Path file) {
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot create the folder of " + file + ": " + e, e);
        }
    }
}
