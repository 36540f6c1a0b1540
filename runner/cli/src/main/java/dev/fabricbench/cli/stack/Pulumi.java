package dev.fabricbench.cli.stack;

import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The {@code pulumi} program. It runs apart from the terminal, and never waits for input. */
record Pulumi(Path program, StackName stack) {
    private static final Script DETACH = Script.resource(Pulumi.class, "detach.sh");

    static Pulumi find(StackName stack) {
        return LocalProgram.find("pulumi")
                .map(found -> new Pulumi(found.path(), stack))
                .orElseThrow(() -> ProblemException.cannotStart("the `pulumi` CLI is not on PATH; install it from"
                        + " https://www.pulumi.com/docs/install/, or name the hosts with -i, --outputs or --lab 2."));
    }

    ProcessBuilder command(List<String> arguments) {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", DETACH.text(), "detach", program.toString()));
        command.addAll(arguments);
        command.addAll(List.of("--non-interactive", "--color=never"));
        ProcessBuilder builder = new ProcessBuilder(command).redirectInput(new File("/dev/null"));
        builder.environment().put("PULUMI_SKIP_UPDATE_CHECK", "true");
        if (StackFile.takesEmptyPassphrase(stack, Backend.hasPassphrase())) {
            builder.environment().put("PULUMI_CONFIG_PASSPHRASE", "");
        }
        // The Azure provider cannot read az's version if the user prefers another format.
        builder.environment().put("AZURE_CORE_OUTPUT", "json");
        return builder;
    }

    LocalProgram.Answer ask(List<String> arguments) {
        return LocalProgram.answerOf(command(arguments), program);
    }
}
