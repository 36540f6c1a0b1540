package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.ssh.TestUser.Client;

class OpenSshConnectionTest extends SshContract {
    OpenSshConnectionTest() {
        super(Client.OPENSSH);
    }
}
