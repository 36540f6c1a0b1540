package dev.fabricbench.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObstaclesTest {
    @ParameterizedTest
    @CsvSource({
        ".dockerenv, '', docker run --privileged",
        "proc/sys/kernel/apparmor_restrict_unprivileged_userns, 1, Ubuntu 24.04",
        "proc/sys/kernel/apparmor_restrict_unprivileged_userns, 0, seccomp",
        "proc/sys/kernel/unprivileged_userns_clone, 0, unprivileged_userns_clone=1",
        "proc/sys/user/max_user_namespaces, 0, max_user_namespaces=1024"
    })
    void saysWhyNamespacesAreRefused(String file, String content, String advice, @TempDir Path root)
            throws IOException {
        new FileTree(root).write(file, content + "\n");

        assertThat(new Namespaces(root).obstacle()).contains(advice);
    }

    @Test
    void sendsMacUsersToAVirtualMachine() {
        assertThatThrownBy(() -> Requirements.requireLinux("Mac OS X")).hasMessageContaining("Linux virtual machine");
    }
}
