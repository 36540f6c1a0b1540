package dev.fabricbench.remote.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.Channel;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.connection.Transport;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.connection.UnreachableException.Step;
import java.io.IOException;
import java.util.List;

/**
 * The first exchange on a channel. It reads past banners and profiles until the shell answers, and
 * then passes through sudo if another user is wanted.
 */
final class Handshake {
    private static final Script SUDO = Script.resource(Handshake.class, "sudo.sh");
    private static final int NOISE_KEPT = 4000;

    /** What the other side can say, each as one letter after the token. */
    private enum Answer {
        READY,
        PASSWORD_PROMPT,
        HUNG_UP
    }

    private final String host;
    private final Channel channel;
    private final String token = Shell.newMark();
    private final StringBuilder noise = new StringBuilder();

    Handshake(String host, Channel channel) {
        this.host = host;
        this.channel = channel;
    }

    void reachShell(Transport transport) {
        say("echo " + token + "R >&2\n");
        if (listen() != Answer.READY) {
            throw transport.explain(noise());
        }
    }

    void become(Become become) {
        String passwordFlag = become.password().isPresent() ? "-S" : "-n";
        say("set -- " + ShellWords.join(List.of(become.user(), passwordFlag, token)) + "; eval "
                + ShellWords.quote(SUDO.text()) + "\n");
        Answer answer = listen();
        if (answer == Answer.PASSWORD_PROMPT) {
            say(become.password().orElse("") + "\n");
            answer = listen();
        }
        if (answer == Answer.PASSWORD_PROMPT) {
            throw new UnreachableException(
                    host,
                    Step.SUDO,
                    "the password is incorrect",
                    "Give the login user's password with -K or ansible_become_password.");
        }
        if (answer == Answer.HUNG_UP) {
            throw new UnreachableException(
                    host, Step.SUDO, "cannot become " + become.user() + ": " + noise(), sudoFix(noise()));
        }
    }

    private static String sudoFix(String complaint) {
        if (complaint.contains("password is required") || complaint.contains("authentication is required")) {
            return "Give the login user's password with -K or ansible_become_password.";
        }
        if (complaint.contains("must have a tty")) {
            return "Remove 'requiretty' for the login user from the host's sudoers.";
        }
        if (complaint.contains("unknown user")) {
            return "Create the user first, or correct become_user.";
        }
        if (complaint.contains("not found")) {
            return "Install sudo on the host, or log in as that user.";
        }
        return "Allow the login user to run /bin/sh as that user in the host's sudoers, or do without become.";
    }

    private void say(String text) {
        // If this fails the other side has gone, and what it wrote to stderr says why.
        Background.quietly(() -> {
            channel.stdin().write(text.getBytes(UTF_8));
            channel.stdin().flush();
        });
    }

    private Answer listen() {
        noise.setLength(0);
        try {
            for (int next = channel.stderr().read();
                    next >= 0;
                    next = channel.stderr().read()) {
                if (noise.indexOf(token, noise.length() - token.length()) >= 0) {
                    return next == 'R' ? Answer.READY : Answer.PASSWORD_PROMPT;
                }
                noise.append((char) next);
                if (noise.length() > 2 * NOISE_KEPT) {
                    noise.delete(0, NOISE_KEPT);
                }
            }
        } catch (IOException e) {
            noise.append(e.getMessage());
        }
        return Answer.HUNG_UP;
    }

    private String noise() {
        return new String(noise.toString().getBytes(ISO_8859_1), UTF_8).strip();
    }
}
