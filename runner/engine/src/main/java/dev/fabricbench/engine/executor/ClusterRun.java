package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.task.Job;
import dev.fabricbench.engine.task.Outcome;
import dev.fabricbench.engine.task.TaskOutput;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.remote.slurm.Share;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a cluster module once, for all hosts whose {@code when} holds. Each of them gets its outcome. */
record ClusterRun(Batch batch, Task task, TaskOutput output) {
    Map<Member, Outcome> run(List<Member> members) {
        Map<Member, Outcome> outcomes = new LinkedHashMap<>();
        List<Member> taking = new ArrayList<>();
        for (Member member : members) {
            if (isSkipped(member)) {
                outcomes.put(member, job(List.of(member)).run());
            } else {
                taking.add(member);
            }
        }
        while (!taking.isEmpty()) {
            Outcome shared = job(taking).run();
            Optional<Member> lost = taking.stream()
                    .filter(member -> shared.lostHost().equals(Optional.of(member.host())))
                    .findFirst();
            // Another allocation can take hours to get, so the nodes that are left of this one are still measured.
            List<Member> done = lost.filter(this::isInSlurmJob).map(List::of).orElse(List.copyOf(taking));
            Member shown = lost.orElse(taking.get(0));
            for (Member member : done) {
                outcomes.put(member, shared.sharedWith(member.host()));
                if (!member.equals(shown)) {
                    output.showBriefly(member.host(), shared.sharedWith(member.host()));
                }
            }
            taking.removeAll(done);
        }
        return outcomes;
    }

    private boolean isInSlurmJob(Member member) {
        KeywordValues keywords = batch.keywords(task, member);
        return keywords.templates()
                .variable("ansible_connection", keywords.scope())
                .filter(kind -> kind.toString().equals(Share.CONNECTION))
                .isPresent();
    }

    private boolean isSkipped(Member member) {
        try {
            return batch.keywords(task, member).firstFalse(Keyword.WHEN).isPresent();
        } catch (TemplateException needsTheItemOrFailsTheTask) {
            return false;
        }
    }

    private Job job(List<Member> members) {
        return new Job(
                batch.services(),
                batch.scopes(),
                task,
                members.stream().map(Member::host).toList(),
                output);
    }
}
