package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.ssh.TestUser.Client;

class SshjConnectionIT extends SshContract {
    SshjConnectionIT() {
        super(Client.SSHJ);
    }
}
