package dev.fabricbench.cli.stack;

import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Optional;

/** Where the installed Pulumi CLI keeps its stacks. */
public final class Backend {
    private final Pulumi pulumi = Pulumi.find(new StackName(Optional.empty()));

    public static boolean hasPassphrase() {
        return System.getenv("PULUMI_CONFIG_PASSPHRASE") != null
                || !System.getenv()
                        .getOrDefault("PULUMI_CONFIG_PASSPHRASE_FILE", "")
                        .isEmpty();
    }

    /** Such as {@code 3.125.0}. */
    public String cliVersion() {
        return pulumi.ask(List.of("version")).output().strip().replaceFirst("^v", "");
    }

    /** Empty if Pulumi is logged in nowhere. */
    public Optional<String> url() {
        LocalProgram.Answer answer = pulumi.ask(List.of("whoami", "--json"));
        if (answer.errors().contains("PULUMI_ACCESS_TOKEN must be set")) {
            return Optional.empty();
        }
        return Optional.of(Stack.json(require(answer, "whoami")).path("url").asText());
    }

    /** Keeps the state in the user's home folder from now on. */
    public void logInLocally() {
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        require(pulumi.ask(List.of("login", "file://" + home)), "login");
    }

    private static String require(LocalProgram.Answer answer, String command) {
        if (!answer.succeeded()) {
            throw ProblemException.cannotStart(
                    "`pulumi " + command + "` failed:\n" + answer.errors().strip());
        }
        return answer.output();
    }
}
