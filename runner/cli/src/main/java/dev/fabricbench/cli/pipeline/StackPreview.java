package dev.fabricbench.cli.pipeline;

import dev.fabricbench.cli.run.Lifecycle;
import dev.fabricbench.cli.stack.OperationResult;
import dev.fabricbench.cli.stack.SshKey;
import dev.fabricbench.cli.stack.Stack;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.terminal.Colour;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Shows what a stack would deploy, with stand-ins for the keys that only a real run sets. */
public record StackPreview(Stack stack, JobSummary summary, Map<String, String> environment) {
    /** From the range that RFC 5737 keeps for documentation. */
    private static final String NOBODY = "192.0.2.1/32";

    public void run(Lifecycle life) {
        if (stack.isOnlyConfigured()) {
            stack.create();
        }
        Map<String, String> standIns = standIns();
        if (!standIns.isEmpty()) {
            stack.configure(standIns);
            life.defer(() -> stack.unconfigure(standIns.keySet()));
        }
        List<String> lines = new ArrayList<>();
        Consumer<String> show = line -> life.screen().line(Colour.PLAIN, line);
        OperationResult outcome = stack.preview(show.andThen(lines::add), life.cancellation());
        life.cancellation().throwIfCancelled();

        String ending = outcome.succeeded() ? outcome.closingText() : outcome.explain("preview");
        lines.addAll(ending.lines().toList());
        summary.section("Preview", lines);
        if (!outcome.succeeded()) {
            throw ProblemException.cannotStart(ending);
        }
        ending.lines().forEach(show);
    }

    private Map<String, String> standIns() {
        List<String> set = stack.configuredKeys();
        Map<String, String> values = new TreeMap<>();
        if (!set.contains("sshPublicKey") && !set.contains("keyPair")) {
            SshKey key = SshKey.temporary(environment);
            key.delete();
            values.put("sshPublicKey", key.publicKey());
        }
        if (!set.contains("allowSshFrom") && !set.contains("securityGroupId")) {
            values.put("allowSshFrom", NOBODY);
        }
        return values;
    }
}
