package dev.fabricbench.infra.azure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.infra.cloud.CloudStack;
import dev.fabricbench.infra.testing.PulumiProject;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command {@code new} under the real Pulumi, with stand-ins for az and for Azure. */
class NewStackIT {
    private final FakeAzure azure = new FakeAzure();
    private final MockResourceManager manager = new MockResourceManager();

    @TempDir
    Path temporary;

    private CloudStack stack;
    private PulumiProject project;

    @BeforeEach
    void signIn() throws IOException {
        stack = CloudStack.azureWithoutAStack(azure, temporary);
        project = stack.project();
        program("az", "echo '{\"id\": \"sub-1\", \"name\": \"Research\"}'");
        program("aws", "echo '{\"Account\": \"111122223333\", \"Arn\": \"arn:aws:iam::111122223333:user/me\"}'");
    }

    @AfterEach
    void stopClouds() {
        manager.close();
        if (stack != null) {
            stack.close();
        }
    }

    @Test
    void fromASignInAloneToAStackThatPlainPulumiDeploys() throws IOException {
        azure.givesToken = true;
        Exec create = newcomer(project.runner("new", "azure", "--allow-ssh-from", "203.0.113.7"));
        manager.keys().forEach(key -> create.arguments("--set", key));

        manager.list(MockResourceManager.USAGES, MockResourceManager.usage("standardHBv4Family", 0, 176));
        assertThat(create.run().assertExit(1).stderr())
                .containsSubsequence("subscription 'Research'", "state in ~/.pulumi", "Ask for 352", "run `new` again");
        String key = file("azure")
                .lines()
                .filter(line -> line.contains("sshPublicKey: ssh-"))
                .findAny()
                .orElseThrow();

        assertThat(create.arguments("--nodes", "1").run().assertSuccess().stdout())
                .containsSubsequence("at most 43.20 USD", "passphrase is empty", " imb --stack azure --up --destroy");
        String made = file("azure");
        assertThat(made).contains(key, "allowSshFrom: 203.0.113.7/32");
        assertThat(stack.changes()).isEmpty();

        assertThat(create.arguments("--ttl", "1h").run().assertExit(1).stderr()).contains("exists already");
        assertThat(file("azure")).isEqualTo(made);

        assertThat(newcomer(project.runner("imb", "--stack", "azure", "--up", "--check"))
                        .run()
                        .assertSuccess()
                        .output())
                .contains("Checked: the quota", "at most 43.20 USD", "VirtualMachineScaleSet");
        assertThat(stack.changes()).isEmpty();

        assertThat(newcomer(project.runner("imb", "--stack", "azure", "--up", "--check"))
                        .environment("PULUMI_CONFIG_PASSPHRASE", "that of another stack")
                        .run()
                        .assertSuccess()
                        .output())
                .contains("VirtualMachineScaleSet");
        for (String operation : List.of("up", "destroy")) {
            newcomer(project.pulumi(operation, "--yes", "--skip-preview"))
                    .environment("PULUMI_CONFIG_PASSPHRASE", "")
                    .run()
                    .assertSuccess();
            String state = newcomer(project.pulumi("stack", "export"))
                    .run()
                    .assertSuccess()
                    .stdout();
            assertThat(state + file("azure"))
                    .as("what the empty passphrase would have to protect")
                    .doesNotContain("PRIVATE KEY", "ciphertext", "secure:");
        }
        assertThat(stack.changes()).contains("CREATE VirtualMachineScaleSet").endsWith("DELETE ResourceGroup");
    }

    @Test
    void refusesBeforeItChangesAnything() throws IOException {
        String example = file("azure");

        assertThat(refusal("azure")).contains("--allow-ssh-from");
        assertThat(refusal("azure", "--allow-ssh-from", "my laptop")).contains("no IPv4 address");
        assertThat(refusal("aws", "--stack", "azure", "--allow-ssh-from", "203.0.113.7"))
                .contains("is for the target azure");
        assertThat(refusal("azure", "--set", "azure-native:clientSecret=hunter2"))
                .contains("as plain text")
                .doesNotContain("hunter2");
        program("az", "echo \"ERROR: Please run 'az login' to setup account.\" >&2; exit 1");
        assertThat(refusal("azure", "--allow-ssh-from", "203.0.113.7")).contains("not signed in to Azure");

        program("pulumi", "echo v3.210.0");
        assertThat(refusal("azure", "--allow-ssh-from", "203.0.113.7")).contains("install 3.211 or newer");
        assertThat(file("azure")).isEqualTo(example);
        assertThat(temporary.resolve("state")).doesNotExist();
    }

    @Test
    void asksOnATerminalAndStartsAStackOfAnotherNameFromTheDefaults() throws IOException {
        String command = "'%s' -jar '%s' new aws --stack mine --no-preview".formatted(Project.JAVA, Project.RUNNER_JAR);
        newcomer(project.inside(
                        Exec.of(Programs.onPath("script"), "--quiet", "--return", "--command", command, "/dev/null")))
                .input("eu-north-1\n\n4\n\n198.51.100.0/24\n")
                .run()
                .assertSuccess();

        assertThat(file("mine"))
                .contains(
                        "passphrase of this stack is empty",
                        "target: aws",
                        "aws:region: eu-north-1",
                        "size: g7e.12xlarge",
                        "nodes: \"4\"")
                .contains("ttl: 6h", "aws:maxRetries", "allowSshFrom: 198.51.100.0/24");
    }

    private String refusal(String... arguments) {
        return project.runner("new")
                .arguments((Object[]) arguments)
                .run()
                .assertExit(1)
                .stderr();
    }

    /** Someone who has never used Pulumi. */
    private Exec newcomer(Exec command) {
        return command.without("PULUMI_CONFIG_PASSPHRASE")
                .without("PULUMI_BACKEND_URL")
                .without("PULUMI_ACCESS_TOKEN")
                .without("ARM_CLIENT_SECRET")
                .environment("HOME", temporary);
    }

    private String file(String name) throws IOException {
        return Files.readString(project.folder().resolve("Pulumi." + name + ".yaml"));
    }

    private void program(String name, String body) throws IOException {
        Files.writeString(temporary.resolve("test-bin").resolve(name), "#!/bin/sh\n" + body + "\n")
                .toFile()
                .setExecutable(true);
    }
}
