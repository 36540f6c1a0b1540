package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;

/** Sees to it that the first node can log in to the others without a prompt, as mpirun must. */
final class InterNodeSsh {
    private static final Script TRY = Script.resource(InterNodeSsh.class, "try-ssh.sh");
    private static final Script IDENTIFY = Script.resource(InterNodeSsh.class, "identify.sh");
    private static final Script TRUST = Script.resource(InterNodeSsh.class, "trust.sh");

    private InterNodeSsh() {}

    /** Nodes of our own stacks that no role has set up are introduced to each other; others are left as they are. */
    static void ensure(List<ProbedHost> hosts, Cancellation cancellation) {
        if (hosts.stream().allMatch(host -> host.remote().share().isPresent())) {
            return; // Slurm starts the ranks.
        }
        CommandResult login = tryLogins(hosts, cancellation);
        if (!login.succeeded()
                && hosts.stream().allMatch(host -> host.remote().settings().managed())) {
            introduce(hosts, cancellation);
            login = tryLogins(hosts, cancellation);
        }
        if (!login.succeeded()) {
            throw ProblemException.taskFailed(
                    hosts.get(0).name() + " cannot log in to the other nodes without a prompt, as mpirun must:\n"
                            + login.stdout().tail(1000).strip().indent(2)
                            + "To have fabricbench set that up, run the playbook 'setup' with -e cluster_ssh=true.");
        }
    }

    private static CommandResult tryLogins(List<ProbedHost> hosts, Cancellation cancellation) {
        List<String> peers = hosts.stream().skip(1).map(ProbedHost::address).toList();
        return hosts.get(0).remote().run(TRY.call(peers), cancellation);
    }

    private static void introduce(List<ProbedHost> hosts, Cancellation cancellation) {
        List<String> lines = Parallel.map(
                hosts, host -> host.remote().ask("make an SSH key", IDENTIFY.call(host.address()), cancellation));
        Command trust = TRUST.call().withInput(String.join("", lines));
        Parallel.forEach(hosts, host -> host.remote().ask("authorise the other nodes", trust, cancellation));
    }
}
