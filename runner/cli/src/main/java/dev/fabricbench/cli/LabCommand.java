package dev.fabricbench.cli;

import dev.fabricbench.cli.run.ExitCode;
import dev.fabricbench.lab.Lab;
import dev.fabricbench.remote.connection.ShellWords;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** Starts and removes a lab that outlives the command. */
@Command(
        name = "lab",
        footer = "%nExample: fabricbench lab up 4 /tmp/lab --rate ib0=80mbit",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Version.class,
        description = "Start or remove a cluster of SSH nodes on this machine.")
final class LabCommand {
    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @Command(description = "Start N nodes and write DIR/inventory.ini, which is for -i.")
    int up(
            @Parameters(paramLabel = "N", description = "The number of nodes, up to 250.") int nodes,
            @Parameters(paramLabel = "DIR", description = "The folder for the lab's files.") Path folder,
            @Mixin LabOptions options) {
        Lab lab = Lab.up(options.spec(nodes), folder);
        PrintWriter out = spec.commandLine().getOut();
        out.println("Started a lab of " + lab.inventory().spec().describe() + ".");
        out.println("  Inventory: " + lab.files().inventory());
        out.println("  Log in:    ssh -F " + quoted(lab.files().sshConfig()) + " node1");
        out.println("  Remove:    java -jar runner.jar lab down "
                + quoted(lab.files().folder()));
        return ExitCode.DONE.number();
    }

    @Command(
            footer = "%nExample: fabricbench lab down /tmp/lab",
            description = "End the lab in DIR and remove the files that `lab up` wrote there.")
    int down(@Parameters(paramLabel = "DIR", description = "The folder given to `lab up`.") Path folder) {
        Lab.down(folder);
        spec.commandLine().getOut().println("Removed the lab in " + folder + ".");
        return ExitCode.DONE.number();
    }

    private static String quoted(Path path) {
        return ShellWords.quote(path.toString());
    }
}
