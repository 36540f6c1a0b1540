package dev.fabricbench.engine.module.packages;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs apt-get without questions, and waits for its locks, which a freshly booted image often holds. */
record Apt(TaskHost node, Duration lockPatience) {
    private static final Map<String, String> NO_QUESTIONS =
            Map.of("DEBIAN_FRONTEND", "noninteractive", "DEBIAN_PRIORITY", "critical");
    private static final Pattern CHANGE = Pattern.compile(
            "(?m)^(?=\\d+ upgraded).*\\b[1-9]\\d* (upgraded|newly installed|reinstalled|downgraded|to remove)|^Del |^Setting up ");
    private static final List<String> STAMPS =
            List.of("/var/lib/apt/periodic/update-success-stamp", "/var/lib/apt/lists");
    private static final Duration LOCK_PAUSE = Duration.ofSeconds(2);
    private static final long LONGEST_RETRY_PAUSE = 12;

    /** In check mode apt-get only simulates. */
    ModuleResult transaction(List<String> words) {
        CommandResult ended = run(
                CommandWords.of("--yes").addIf(node.checkMode(), "--simulate").add(words));
        return PackageManager.outcome(ended, ended.succeeded(), CHANGE);
    }

    /** Fetches the lists unless they are younger than that, and says whether it did. */
    boolean update(Duration validity, long tries) {
        if (!validity.isZero() && age().compareTo(validity) < 0) {
            return false;
        }
        for (int attempt = 1; !node.checkMode(); attempt++) {
            // Without this, a mirror that cannot be reached is only a warning.
            CommandResult ended = run(CommandWords.of("-o", "APT::Update::Error-Mode=any", "update"));
            if (ended.succeeded()) {
                break;
            }
            if (attempt >= tries || ended.stderr().text().contains("Permission denied")) {
                throw failed("Failed to update apt cache: " + TaskHost.complaint(ended));
            }
            node.context()
                    .cancellation()
                    .sleep(Duration.ofSeconds(Math.min(LONGEST_RETRY_PAUSE, 1L << Math.min(attempt - 1, 4))));
        }
        return true;
    }

    private Duration age() {
        long now = Long.parseLong(
                node.output(TaskHost.tool("date", "+%s"), "read the time").strip());
        return STAMPS.stream()
                .flatMap(path -> node.inspect(Inspection.of(path)).status().stream())
                .findFirst()
                .map(status -> Duration.ofSeconds(now - (long) status.modified()))
                .orElse(Duration.ofSeconds(now));
    }

    private CommandResult run(CommandWords words) {
        Command command =
                CommandWords.of("apt-get", "--quiet").add(words.list()).tool().withEnvironment(NO_QUESTIONS);
        Instant deadline = Instant.now().plus(lockPatience);
        for (boolean told = false; ; told = true) {
            CommandResult ended =
                    node.run(command.withListener(node.context().console().liveOutput()));
            if (ended.succeeded()
                    || !ended.stderr().text().contains("Could not get lock")
                    || Instant.now().isAfter(deadline)) {
                return ended;
            }
            if (!told) {
                node.context().console().say("waiting for another program to finish with apt");
            }
            node.context().cancellation().sleep(LOCK_PAUSE);
        }
    }
}
