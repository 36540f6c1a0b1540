package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.connection.UnreachableException.Retry;
import dev.fabricbench.remote.connection.UnreachableException.Step;
import java.nio.file.Path;
import java.util.List;

/** What can go wrong on the way to a server, in the same words for sshj and the system's ssh. */
record SshFailures(SshServer server) {
    UnreachableException unknownName() {
        return of(
                Step.RESOLVE,
                "the name " + server.hostName() + " has no address",
                "Check its spelling, or set ansible_host to the host's address.",
                Retry.WHILE_BOOTING);
    }

    UnreachableException noAnswer(String detail) {
        return of(
                Step.CONNECT,
                "cannot reach " + server + ": " + detail,
                "Check that the host is up, that sshd listens on that port, and that the firewall (a stack's allowSshFrom) admits this machine.",
                Retry.WHILE_BOOTING);
    }

    UnreachableException timedOut() {
        return noAnswer("no answer within " + server.connectTimeout().toSeconds() + " s");
    }

    UnreachableException hungUp(String detail) {
        return of(
                Step.CONNECT,
                server + " hung up: " + detail,
                "Check that an SSH server listens there, and read its log.",
                Retry.SOON);
    }

    UnreachableException changedKey(Path knownHosts, String offered) {
        return of(
                Step.HOST_KEY,
                server + " offers " + offered + ", not the one in " + knownHosts,
                "Someone may be intercepting the connection. If the host was reinstalled, forget its old key: "
                        + ShellWords.join(
                                List.of("ssh-keygen", "-f", knownHosts.toString(), "-R", server.hostKeyName())));
    }

    UnreachableException untrustedKey(String detail) {
        return of(
                Step.HOST_KEY,
                "the key of " + server + " is not trusted: " + detail,
                "Check the key with the host's owner, and add it to known_hosts.");
    }

    UnreachableException refused(String detail) {
        return of(
                Step.AUTHENTICATION,
                server + " does not let " + server.user() + " in: " + detail,
                server.isBastion()
                        ? "Give the bastion's User and IdentityFile in ~/.ssh/config, or load its key with ssh-add."
                        : "Check ansible_user and ansible_ssh_private_key_file, or load the key with ssh-add.",
                Retry.WHILE_BOOTING);
    }

    UnreachableException noShell(String detail) {
        return of(
                Step.CONNECT,
                "the login to " + server + " gave no shell" + (detail.isEmpty() ? "" : ": " + detail),
                "Check that " + server.user() + " is the right user and may run /bin/sh.",
                Retry.WHILE_BOOTING);
    }

    UnreachableException of(Step step, String reason, String fix) {
        return of(step, reason, fix, Retry.NEVER);
    }

    private UnreachableException of(Step step, String reason, String fix, Retry retry) {
        return new UnreachableException(server.endpoint().host(), step, reason.replaceFirst("\\.$", ""), fix, retry);
    }
}
