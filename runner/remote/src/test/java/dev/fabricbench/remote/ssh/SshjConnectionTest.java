package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.ssh.TestUser.Client;

class SshjConnectionTest extends SshContract {
    SshjConnectionTest() {
        super(Client.SSHJ);
    }
}
