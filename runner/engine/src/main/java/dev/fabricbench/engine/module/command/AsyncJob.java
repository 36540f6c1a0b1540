package dev.fabricbench.engine.module.command;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.util.Objects.requireNonNull;

import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.OptionType;
import dev.fabricbench.engine.template.python.JsonDumps;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.UnreachableException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A command that runs on a node without the connection. Its state is in files there, so a later run can ask about it. */
record AsyncJob(TaskHost node, String id) {
    private static final Script JOB = Script.resource(AsyncJob.class, "job.sh");
    private static final Pattern ID = Pattern.compile("\\w[\\w.-]*");
    private static final int UNKNOWN = 3;
    private static final int RUNNING = 4;
    private static final Duration FIRST_POLL = Duration.ofMillis(100);
    /** How long after its limit a job may take to be stopped, or its host to answer again. */
    private static final Duration GRACE = Duration.ofSeconds(15);

    AsyncJob {
        if (!ID.matcher(id).matches()) {
            throw failed("'" + id + "' is not the id of a job. Give the 'ansible_job_id' that its task registered.");
        }
    }

    static AsyncJob create(TaskHost node) {
        return new AsyncJob(node, "j" + ThreadLocalRandom.current().nextLong(100_000_000_000L, 1_000_000_000_000L));
    }

    void start(ProgramModule.Program program, String folder, String input, boolean stripEnds, Duration limit) {
        String note = JsonDumps.compact(Map.of("cmd", program.shown(), "strip", stripEnds));
        CommandWords words = CommandWords.of("start", id, note, String.valueOf(limit.toSeconds()), folder)
                .add(program.words());
        node.require(
                JOB.call(words.list()).withEnvironment(program.environment()).withInput(input),
                "start the background job");
    }

    /** Stores the result of a command that had no need to run. */
    void record(ModuleResult result) {
        node.require(JOB.call("record", id, JsonDumps.compact(result.registered())), "record the background job");
    }

    ModuleResult started() {
        return ModuleResult.ok()
                .with("ansible_job_id", id)
                .with("results_file", "~/.ansible_async/" + id)
                .with("started", true)
                .with("finished", false);
    }

    ModuleResult status() {
        CommandResult status = node.run(JOB.call("status", id));
        if (status.exitCode() == RUNNING) {
            return started().with("stdout", "").with("stderr", "");
        }
        if (status.exitCode() == UNKNOWN) {
            return started().with("finished", true).failing("could not find job");
        }
        return started()
                .with("finished", true)
                .and(outcome(List.of(status.stdout().text().split("\0", -1))));
    }

    void remove() {
        node.run(JOB.call("remove", id));
    }

    /** Waits for the end, also across a broken connection. An interrupted run stops the job. */
    ModuleResult await(Duration limit, Duration poll) {
        Instant deadline = Instant.now().plus(limit).plus(GRACE);
        try {
            for (Duration pause = FIRST_POLL; Instant.now().isBefore(deadline); ) {
                node.context().cancellation().sleep(pause);
                pause = ObjectUtils.min(pause.multipliedBy(2), poll);
                Optional<ModuleResult> ended = endedIfReachable(deadline.minus(GRACE));
                if (ended.isPresent()) {
                    remove();
                    return ended.get();
                }
            }
            return started().failing(timedOut());
        } catch (CancelledException e) {
            Command stop = JOB.call("stop", id)
                    .withEnvironment(node.context().environment())
                    .withBecome(node.context().become())
                    .withTimeout(GRACE);
            node.context().connection().run(stop, new Cancellation());
            throw e;
        }
    }

    private Optional<ModuleResult> endedIfReachable(Instant patience) {
        try {
            return Optional.of(status())
                    .filter(status -> Objects.equals(status.values().get("finished"), true));
        } catch (UnreachableException e) {
            if (Instant.now().isAfter(patience)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private ModuleResult outcome(List<String> parts) {
        if (parts.size() < 4) {
            throw failed("cannot read the state of job " + id + ".");
        }
        Map<String, @Nullable Object> note =
                new LinkedHashMap<>(OptionType.MAPPING.convert(requireNonNull(JsonDumps.parse(parts.get(0)))));
        if (!note.containsKey("strip")) {
            note.remove("changed");
            boolean failed = Objects.equals(note.remove("failed"), true);
            return ModuleResult.ok().with(note).as(failed ? ModuleResult.Status.FAILED : ModuleResult.Status.OK);
        }
        if (parts.get(3).isBlank()) {
            return ModuleResult.failed(timedOut());
        }
        CommandResult output = node.require(JOB.call("output", id), "read the output of job " + id);
        CommandResult ended =
                new CommandResult(Integer.parseInt(parts.get(3).strip()), output.stdout(), output.stderr());
        ModuleResult result = CommandOutcome.of(ended, Objects.equals(note.get("strip"), true));
        return CommandOutcome.timed(result, moment(parts.get(1)), moment(parts.get(2)))
                .with("cmd", note.get("cmd"));
    }

    private static String timedOut() {
        return "async task did not complete within the requested time, and was stopped.";
    }

    private static Instant moment(String seconds) {
        return Instant.ofEpochSecond(NumberUtils.toLong(seconds.strip()));
    }
}
