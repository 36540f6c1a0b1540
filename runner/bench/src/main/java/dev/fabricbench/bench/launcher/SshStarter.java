package dev.fabricbench.bench.launcher;

import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.locate.Mpi;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;

/** mpirun logs in from the first node to the others, which it must be able to do without a prompt. */
final class SshStarter implements RankStarter {
    private static final Script TRY = Script.resource(SshStarter.class, "try-ssh.sh");
    private static final Script IDENTIFY = Script.resource(SshStarter.class, "identify.sh");
    private static final Script TRUST = Script.resource(SshStarter.class, "trust.sh");

    @Override
    public String name(BenchmarkHost host) {
        return host.probed().address();
    }

    @Override
    public List<String> mpirunOptions(Mpi.Flavour flavour) {
        return switch (flavour) {
            case OPEN_MPI -> List.of();
            case INTEL_MPI -> List.of("-bootstrap", "ssh");
        };
    }

    /** Nodes of our own stacks that no role has set up are introduced to each other; others are left as they are. */
    @Override
    public void prepare(List<ProbedHost> hosts, Cancellation cancellation) {
        CommandResult login = tryLogins(hosts, cancellation);
        if (!login.succeeded()
                && hosts.stream().allMatch(host -> host.remote().settings().managed())) {
            introduce(hosts, cancellation);
            login = tryLogins(hosts, cancellation);
        }
        if (!login.succeeded()) {
            throw ProblemException.failed(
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
