package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.Member;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;

/** Sees to it that the first node can log in to the others without a prompt, as mpirun must. */
final class NodeAccess {
    private static final Script TRY = Script.resource(NodeAccess.class, "try-ssh.sh");
    private static final Script IDENTIFY = Script.resource(NodeAccess.class, "identify.sh");
    private static final Script TRUST = Script.resource(NodeAccess.class, "trust.sh");

    private NodeAccess() {}

    /** Nodes of our own stacks that no role has set up are introduced to each other; others are left as they are. */
    static void ensure(List<Member> members, Cancellation cancellation) {
        if (members.stream().allMatch(member -> member.machine().share().isPresent())) {
            return; // Slurm starts the ranks.
        }
        CommandResult login = tryLogins(members, cancellation);
        if (!login.succeeded()
                && members.stream().allMatch(member -> member.machine().isManaged())) {
            introduce(members, cancellation);
            login = tryLogins(members, cancellation);
        }
        if (!login.succeeded()) {
            throw ProblemException.taskFailed(
                    members.get(0).name() + " cannot log in to the other nodes without a prompt, as mpirun must:\n"
                            + login.stdout().tail(1000).strip().indent(2)
                            + "To have fabricbench set that up, run the playbook 'setup' with -e cluster_ssh=true.");
        }
    }

    private static CommandResult tryLogins(List<Member> members, Cancellation cancellation) {
        List<String> peers = members.stream().skip(1).map(Member::address).toList();
        return members.get(0).machine().run(TRY.call(peers), cancellation);
    }

    private static void introduce(List<Member> members, Cancellation cancellation) {
        List<String> lines = Parallel.map(
                members,
                member -> member.machine().ask("make an SSH key", IDENTIFY.call(member.address()), cancellation));
        Command trust = TRUST.call().withInput(String.join("", lines));
        Parallel.forEach(members, member -> member.machine().ask("authorise the other nodes", trust, cancellation));
    }
}
