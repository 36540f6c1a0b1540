package dev.fabricbench.engine.module.system;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.UnreachableException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

final class RebootModule implements HostModule {
    private static final Option<Long> TIMEOUT = Option.integer(
                    "reboot_timeout", "Seconds to wait for the host, and again for the test.")
            .orElse(600L);
    private static final Option<Long> PRE_DELAY = Option.integer(
                    "pre_reboot_delay", "Seconds before it goes down, in whole minutes.")
            .orElse(0L);
    private static final Option<Long> POST_DELAY = Option.integer(
                    "post_reboot_delay", "Seconds before the first try to connect.")
            .orElse(0L);
    private static final Option<Long> CONNECT_TIMEOUT = Option.integer(
                    "connect_timeout", "Seconds to wait for each answer.")
            .orElse(10L);
    private static final Option<String> MSG =
            Option.text("msg", "What users who are logged in are told.").orElse("Reboot initiated by fabricbench");
    private static final Option<String> COMMAND = Option.text("reboot_command", "A command instead of `shutdown -r`.");
    private static final Option<String> BOOT_COMMAND = Option.text(
                    "boot_time_command", "A command whose output differs after each boot.")
            .orElse("cat /proc/sys/kernel/random/boot_id");
    private static final Option<String> TEST_COMMAND = Option.text(
                    "test_command", "A command that succeeds once the host is ready.")
            .orElse("whoami");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("reboot", "Reboots the host and waits until it is back.")
            .options(TIMEOUT, PRE_DELAY, POST_DELAY, CONNECT_TIMEOUT, MSG, COMMAND, BOOT_COMMAND, TEST_COMMAND)
            .unsupported("search_paths")
            .returns("rebooted", "elapsed")
            .build();
    private static final int SIGNALLED = 128;

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        if (context.isLocal()) {
            return ModuleResult.failed("Running reboot with local connection would reboot the control node.")
                    .with("rebooted", false);
        }
        ModuleResult result =
                ModuleResult.changedIf(true).with("rebooted", true).with("elapsed", 0);
        if (context.checkMode()) {
            return result;
        }
        TaskHost node = TaskHost.of(context);
        Duration patience = Duration.ofSeconds(arguments.get(CONNECT_TIMEOUT));
        Command bootId = Command.shell(arguments.get(BOOT_COMMAND)).withTimeout(patience);
        String before = node.output(bootId, "tell one boot from the next");
        Instant start = Instant.now();
        shutDown(node, arguments);
        context.connection().reset();
        context.cancellation().sleep(Duration.ofSeconds(arguments.get(POST_DELAY)));

        Waiting waiting = Waiting.seconds(context, arguments.get(TIMEOUT), 1);
        Optional<String> obstacle = waiting.untilAnswering(() -> {
                    CommandResult now = node.run(bootId);
                    boolean rebooted = now.succeeded()
                            && !now.stdout().text().isBlank()
                            && !now.stdout().text().equals(before);
                    return rebooted ? Optional.empty() : Optional.of("it has not rebooted");
                })
                .or(() -> waiting.untilAnswering(() -> {
                    CommandResult test = node.run(Command.shell(arguments.get(TEST_COMMAND))
                            .withTimeout(Duration.ofSeconds(arguments.get(TIMEOUT))));
                    return test.succeeded()
                            ? Optional.empty()
                            : Optional.of("the test command fails: " + TaskHost.complaint(test));
                }));
        result = result.with("elapsed", Waiting.secondsSince(start));
        return obstacle.isEmpty()
                ? result
                : result.withChanged(false)
                        .failing("Timed out after " + arguments.get(TIMEOUT) + " s waiting for " + context.host()
                                + " to come back: " + obstacle.get());
    }

    private static void shutDown(TaskHost node, ModuleArguments arguments) {
        Command command = arguments
                .findFilled(COMMAND)
                .map(line -> TaskHost.tool("sh", "-c", line))
                .orElseGet(() -> TaskHost.tool(
                        "shutdown", "-r", "+" + Math.max(0, arguments.get(PRE_DELAY)) / 60, arguments.get(MSG)));
        try {
            CommandResult result = node.run(command);
            if (!result.succeeded() && result.exitCode() <= SIGNALLED) {
                throw failed("Reboot command failed: " + TaskHost.complaint(result));
            }
        } catch (UnreachableException e) {
            // A quick host goes down before it has answered.
            if (e.step() != UnreachableException.Step.SESSION) {
                throw e;
            }
        }
    }
}
