package dev.fabricbench.bench.doctor.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.doctor.facts.LoginAttempt;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/** mpirun logs in to the other nodes, and cannot answer a prompt. */
final class SshLogins implements Check {
    private static final String SET_UP = "Run the playbook 'setup' with -e cluster_ssh=true";

    @Override
    public String subject() {
        return "SSH between nodes";
    }

    /** A step that needs these logins tries them itself, and on our own nodes sets them up. */
    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        List<HostFacts> nodes =
                notes.among(notes.withPeers(facts.nodes()), node -> !node.underSlurm(), "Slurm starts the ranks");
        List<HostFacts> tried = notes.among(
                nodes, node -> !facts.awaitsKeys(), "the nodes get their keys from 'setup' or the first MPI benchmark");
        List<LoginAttempt> logins =
                tried.stream().flatMap(node -> node.reach().logins().stream()).toList();
        List<LoginAttempt> failed =
                logins.stream().filter(login -> !login.worked()).toList();
        for (HostFacts node : tried) {
            List<LoginAttempt> incoming = failed.stream()
                    .filter(login -> login.peer().equals(node.name()) && admitsNobody(login.peer(), logins))
                    .toList();
            List<LoginAttempt> outgoing = failed.stream()
                    .filter(login -> login.from().equals(node.name()) && !admitsNobody(login.peer(), logins))
                    .toList();
            note(node, incoming, "none from ", LoginAttempt::from, notes);
            note(node, outgoing, "none to ", LoginAttempt::peer, notes);
        }
    }

    /** Then the fault is the host's own, and not its visitors'. */
    private static boolean admitsNobody(String host, List<LoginAttempt> logins) {
        List<LoginAttempt> visits =
                logins.stream().filter(login -> login.peer().equals(host)).toList();
        return visits.size() > 1
                && visits.stream().noneMatch(LoginAttempt::worked)
                && logins.stream().anyMatch(LoginAttempt::worked);
    }

    private static void note(
            HostFacts node,
            List<LoginAttempt> failed,
            String none,
            Function<LoginAttempt, String> otherEnd,
            CheckResults notes) {
        failed.stream()
                .collect(groupingBy(login -> explain(login.said()), LinkedHashMap::new, toList()))
                .forEach((finding, logins) -> notes.add(
                        node,
                        finding.comparing(
                                        "a login without a prompt",
                                        none
                                                + Words.names(logins.stream()
                                                        .map(otherEnd)
                                                        .toList()))
                                .shownBy(List.of(logins.get(0).said()))));
    }

    private static Finding explain(String said) {
        if (said.contains("Host key verification failed")) {
            return Finding.error(
                    "ssh-host-key",
                    "One node does not trust another's host key.",
                    SET_UP + ", or put every node's current key in known_hosts.");
        }
        if (said.contains("Permission denied") || said.contains("authentication failures")) {
            return Finding.error(
                    "ssh-denied",
                    "One node does not accept another's key.",
                    SET_UP + ", or authorise each node's key on all the others.");
        }
        return Finding.error(
                "ssh-unreachable",
                "ssh does not get through from one node to another.",
                "Check that its name resolves, that its sshd runs, and that no firewall blocks SSH between the nodes.");
    }
}
