package dev.fabricbench.cli;

import dev.fabricbench.cli.run.InventoryExport;
import dev.fabricbench.cli.run.Target;
import dev.fabricbench.engine.config.AnsibleConfig;
import dev.fabricbench.engine.template.jinja.Jinja;
import dev.fabricbench.remote.terminal.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** Prints the nodes for Ansible itself. */
@Command(
        name = "inventory",
        footer = "%nExample: fabricbench inventory --stack azure > nodes.yaml",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        sortOptions = false,
        description = "Print the nodes as a YAML inventory for ansible-playbook, with their pinned host keys.")
final class InventoryCommand implements Callable<Integer> {
    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @SuppressWarnings("NullAway.Init")
    @ParentCommand
    private PlaybookCommand parent;

    @Mixin
    private WhereOptions where = new WhereOptions();

    @Override
    public Integer call() {
        Surroundings surroundings = parent.surroundings();
        Terminal screen = new Terminal(
                spec.commandLine().getOut(),
                spec.commandLine().getErr(),
                surroundings.terminal(),
                surroundings.environment());
        AnsibleConfig config = surroundings.ansibleConfig();
        Target target = where.target(surroundings.environment(), config);
        return new InventoryExport(target, new Jinja(surroundings.environment()), config)
                .run(screen)
                .number();
    }
}
