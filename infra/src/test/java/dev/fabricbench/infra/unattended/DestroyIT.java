package dev.fabricbench.infra.unattended;

import static dev.fabricbench.infra.testing.StandInProvider.Action.CREATE;
import static dev.fabricbench.infra.testing.StandInProvider.Action.DELETE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** However a run ends, its stack is destroyed, or the user learns what is left. */
class DestroyIT extends StandInStack {
    @Test
    void afterAFailedTaskAndDespiteAFailedDelete() throws IOException {
        cloud.failOnce(DELETE, "network", "the network is still in use");

        String output = unattended(FAILS).run().assertExit(2).output();

        assertThat(output).containsSubsequence("too slow", "still in use", "Trying again", "nothing is left");
        assertThat(operations())
                .containsExactly("CREATE network", "CREATE machine", "DELETE machine", "DELETE network");
        assertNothingIsLeft();
    }

    @Test
    void afterAHalfFinishedUpWhoseErrorIsExplainedFirst() throws IOException {
        cloud.failOnce(CREATE, "machine", "api error VcpuLimitExceeded: no more");

        String output = unattended(PASSES).run().assertExit(1).output();

        assertThat(output.indexOf("error: the AWS account's vCPU quota"))
                .isPositive()
                .isLessThan(output.indexOf("VcpuLimitExceeded"));
        assertThat(operations()).containsExactly("CREATE network", "DELETE network");
        assertNothingIsLeft();
    }

    @Test
    @Tag("full")
    void afterATimeout() throws IOException {
        assertThat(unattended("command: sleep 600\n      timeout: 1")
                        .run()
                        .assertExit(2)
                        .output())
                .contains("nothing is left");
        assertNothingIsLeft();
    }

    @Test
    @Tag("full")
    void aDestroyThatKeepsFailingOutranksEverythingAndSaysWhatRemains() throws IOException {
        for (int attempt = 0; attempt < 3; attempt++) {
            cloud.failOnce(DELETE, "network", "api error ExpiredToken: sign in");
        }

        String output = unattended(FAILS).run().assertExit(12).stderr();

        assertThat(output).contains("the AWS credentials are missing or have expired");
        assertThat(output.substring(output.indexOf("destroy failed, and")))
                .contains(
                        "standin:index:Network network (network-id)",
                        "pulumi destroy --stack nightly",
                        "standin remove-everything")
                .doesNotContain("machine");
        assertThat(cloud.resources()).hasSize(1);
    }

    @Test
    void keepOnFailureLeavesTheClusterAndOnlyDestroyExistingTakesItLater() throws IOException {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(15));
        project.configure("expires=" + deadline);

        assertThat(unattended(FAILS, "--keep-on-failure").run().assertExit(2).stderr())
                .containsSubsequence(
                        "deadline is near",
                        "ssh somebody@here",
                        "expires at " + deadline,
                        "pulumi destroy --stack nightly");
        assertThat(unattended(PASSES).run().assertExit(1).stderr())
                .contains("already has 2 resources", "--destroy-existing");
        assertThat(cloud.resources()).hasSize(2);

        run(PASSES, "--destroy", "--destroy-existing", "--keep-on-failure")
                .run()
                .assertSuccess();
        assertNothingIsLeft();
    }

    @Test
    @Tag("full")
    void keepOnFailureDoesNotKeepAHalfFinishedUp() throws IOException {
        cloud.failOnce(CREATE, "machine", "no luck");

        unattended(PASSES, "--keep-on-failure").run().assertExit(1);

        assertThat(operations()).containsExactly("CREATE network", "DELETE network");
    }

    @Test
    void aFailedFirstDeploymentIsRemovedByItsRunOrByTheSweep() throws IOException {
        cloud.failOnce(CREATE, "machine", "no luck");
        assertThat(run(PASSES, "--up").run().assertExit(1).stderr()).contains("no luck", "nothing is left");
        assertNothingIsLeft();

        cloud.failOnce(CREATE, "machine", "no luck");
        project.up().assertExit(255);
        cloud.failOnce(CREATE, "machine", "no luck");
        run(PASSES, "--up").run().assertExit(1);
        assertThat(cloud.resources())
                .as("what the run did not make is not its to remove")
                .hasSize(1);

        assertThat(project.runner("ci", "sweep").run().assertSuccess().stdout())
                .contains("its first deployment failed");
        assertNothingIsLeft();
    }

    @Test
    void anInvalidPlaybookOrADryRunTouchesNothing() throws IOException {
        unattended("no_such_module: {}").run().assertExit(4);
        unattended(PASSES, "--syntax-check").run().assertSuccess();
        assertThat(unattended(PASSES, "--check").run().assertSuccess().output())
                .containsSubsequence("standin:index:Machine", "3 to create", "is not deployed")
                .doesNotContain("no hosts matched");

        assertThat(operations()).isEmpty();
    }

    @Test
    @Tag("full")
    void upAloneLeavesAStackThatNoDryRunDestroys() throws IOException {
        assertThat(run(PASSES, "--up").run().assertSuccess().stderr()).contains("stays up and never expires");

        unattended("no_such_module: {}", "--destroy-existing").run().assertExit(4);
        assertThat(unattended(PASSES, "--destroy-existing", "--check")
                        .run()
                        .assertSuccess()
                        .stdout())
                .contains("measured");
        assertThat(unattended(PASSES, "--destroy-existing", "--list-hosts")
                        .run()
                        .assertSuccess()
                        .stdout())
                .contains("here");

        assertThat(operations()).containsExactly("CREATE network", "CREATE machine");
    }

    @Test
    @Tag("full")
    void aWrongPassphraseLeavesNothingToWorryAbout() throws IOException {
        String errors = unattended(PASSES)
                .environment("PULUMI_CONFIG_PASSPHRASE", "wrong")
                .run()
                .assertExit(1)
                .stderr();

        assertThat(errors)
                .contains("the passphrase of the stack 'nightly' is wrong")
                .doesNotContain("destroy failed");
        assertNothingIsLeft();
    }
}
