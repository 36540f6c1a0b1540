package dev.fabricbench.remote.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.HostVariables;
import dev.fabricbench.remote.connection.LocalEndpoint;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.ssh.SshEndpoint;
import dev.fabricbench.remote.ssh.SshEnvironment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointsTest {
    private static final Path PLAYBOOKS = Path.of("/playbooks");

    private final Endpoints endpoints =
            new Endpoints(PLAYBOOKS, new SshEnvironment(Path.of("/home/me"), Map.of(), question -> Optional.empty()));

    @Test
    void variablesOutrankKeywordsAndTheArgumentsAfterThem() {
        HostVariables variables = variables(Map.of("ansible_user", "hpc", "ansible_ssh_common_args", "-l 'some one'"))
                .orElse("ansible_user", Optional.of("keyword"))
                .orElse("ansible_port", Optional.of("2222"));

        assertThat(ssh(variables).arguments()).containsExactly("-oPort=2222", "-l", "hpc", "-l", "some one");
        assertThat(ssh(variables).address()).isEqualTo("node1");
    }

    @Test
    void aKeyIsPinnedUnderItsAliasAndAHostIsGivenTimeToBootOnlyWhereAsked() {
        SshEndpoint ours = ssh(variables(Map.of("host_key_alias", "i-1", "fabricbench_boot_wait", "300")));
        SshEndpoint theirs = ssh(variables(Map.of("instance_id", "i-1")));

        assertThat(ours.arguments())
                .contains(
                        "-oHostKeyAlias=i-1", "-oUserKnownHostsFile=\"/home/me/.local/state/fabricbench/known_hosts\"");
        assertThat(ours.bootWait()).isEqualTo(Duration.ofMinutes(5));
        assertThat(theirs.arguments()).isEmpty();
        assertThat(theirs.bootWait()).isZero();
    }

    @Test
    void localHostStartsBesideThePlaybook() {
        assertThat(endpoints.of("localhost", variables(Map.of("ansible_connection", "ansible.builtin.local"))))
                .isEqualTo(new LocalEndpoint("localhost", PLAYBOOKS));
    }

    @Test
    void passwordsStayOutOfDescriptions() {
        HostVariables variables = variables(
                Map.of("ansible_password", "s3cret", "ansible_become", "yes", "ansible_become_pass", "s3cret"));

        assertThat(BecomeVariables.of(variables)).contains(new Become("root", Optional.of("s3cret")));
        assertThat(ssh(variables) + " " + ssh(variables).arguments() + BecomeVariables.of(variables))
                .doesNotContain("s3cret");
    }

    @ParameterizedTest
    @CsvSource({
        "ansible_port, ssh, ansible_port must be a whole number from 1 to 65535",
        "ansible_port, 65536, not '65536'",
        "ansible_connection, winrm, Use ssh or local",
        "ansible_ssh_extra_args, -o \"open, is never closed",
        "host_key_alias, *, cannot stand in a known_hosts file",
        "ansible_become_method, su, method 'su' is not supported",
        "ansible_become, perhaps, must be true or false"
    })
    void badValueIsRefusedByName(String name, String value, String message) {
        HostVariables variables = variables(Map.of(name, value)).orElse("ansible_become", Optional.of("true"));

        assertThatThrownBy(() -> {
                    endpoints.of("node1", variables);
                    BecomeVariables.of(variables);
                })
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining(message);
    }

    private SshEndpoint ssh(HostVariables variables) {
        return (SshEndpoint) endpoints.of("node1", variables);
    }

    private static HostVariables variables(Map<String, String> values) {
        return name -> Optional.ofNullable(values.get(name));
    }
}
