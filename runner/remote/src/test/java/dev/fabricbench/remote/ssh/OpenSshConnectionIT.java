package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.ssh.TestUser.Client;

class OpenSshConnectionIT extends SshContract {
    OpenSshConnectionIT() {
        super(Client.OPENSSH);
    }
}
