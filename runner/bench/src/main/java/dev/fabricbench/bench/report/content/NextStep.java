package dev.fabricbench.bench.report.content;

import dev.fabricbench.bench.repair.DrainCommand;
import dev.fabricbench.bench.repair.Tickets;
import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.remote.connection.ShellWords;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Something to do after a run, and the commands that do it. */
public record NextStep(String purpose, List<String> commands) {
    private static final Pattern RECHECK = Pattern.compile(" -e (?:'recheck=[^']*'|recheck=\\S*)");

    /** None for a run that passed, or was not judged. */
    public static List<NextStep> of(RunContent content) {
        Run run = content.run();
        Map<String, String> bad = content.standing().bad();
        List<NextStep> steps = new ArrayList<>();
        if (!bad.isEmpty()) {
            Path tickets = new Tickets(content.folder()).folder();
            String names = Words.names(List.copyOf(bad.keySet()));
            steps.add(new NextStep(
                    Files.isDirectory(tickets)
                            ? "Tickets for " + names + " are in " + tickets + ". To drain "
                                    + (bad.size() == 1 ? "it" : "them") + " in Slurm:"
                            : "To drain " + names + " in Slurm:",
                    DrainCommand.of(bad)));
        }
        Invocation invocation = run.invocation();
        if (invocation == null || !run.complete()) {
            return steps;
        }
        if (!bad.isEmpty() && content.hasSweep()) {
            String folder = content.folder().toString();
            String recheck = ShellWords.quote("recheck=" + (folder.contains(" ") ? "\"" + folder + "\"" : folder));
            steps.add(new NextStep(
                    "After the repair, measure what was blamed again:",
                    List.of(RECHECK.matcher(invocation.command()).replaceAll("") + " -e " + recheck)));
        } else if (run.verdict() == Verdict.REJECT || run.verdict() == Verdict.INCONCLUSIVE) {
            steps.add(new NextStep(
                    "When you have done what the findings say, measure again:", List.of(invocation.command())));
        }
        return steps;
    }
}
