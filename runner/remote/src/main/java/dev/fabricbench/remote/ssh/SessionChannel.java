package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Channel;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import net.schmizz.sshj.connection.channel.direct.Session;

/** A shell in one session of a link. */
record SessionChannel(Session session, OutputStream stdin, InputStream stdout, InputStream stderr) implements Channel {
    static SessionChannel open(SshLink link) throws IOException {
        Session session = link.client().startSession();
        Session.Command shell = session.exec(SshTransport.SHELL);
        return new SessionChannel(session, new WindowedOutput(shell), shell.getInputStream(), shell.getErrorStream());
    }

    @Override
    public void close() {
        Background.attempt(() -> {
            stdin.close();
            session.close();
        });
    }
}
