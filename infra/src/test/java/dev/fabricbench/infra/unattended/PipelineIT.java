package dev.fabricbench.infra.unattended;

import static dev.fabricbench.infra.testing.StandInProvider.Action.CREATE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.fabricbench.infra.testing.Gate;
import dev.fabricbench.testing.Exec;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The {@code ci} commands, as jobs that share only the backend. None has a terminal, or an input that ends. */
class PipelineIT extends StandInStack {
    @Test
    void aRunGetsItsOwnKeyAndAddressAndAnotherJobDestroysIt() throws IOException {
        HttpServer service = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        service.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("203.0.113.7\n".getBytes(UTF_8));
            exchange.close();
        });
        service.start();
        try {
            ci("prepare", 1)
                    .arguments(
                            "--address-from",
                            "http://127.0.0.1:" + service.getAddress().getPort())
                    .run()
                    .assertSuccess();
        } finally {
            service.stop(0);
        }
        assertThat(setting("allowSshFrom")).isEqualTo("203.0.113.7/32");
        assertThat(Exec.of("ssh-keygen", "-y", "-f", setting("sshPrivateKeyFile"))
                        .run()
                        .stdout()
                        .strip())
                .isEqualTo(setting("sshPublicKey"));
        run(PASSES, "--up").silentInput().run().assertSuccess();
        checkOutAfresh();

        assertThat(ci("prepare", 2).run().assertExit(1).stderr()).contains("is not empty");
        assertThat(ci("destroy", 2).run().assertSuccess().stderr()).contains("run 2 has no claim");
        assertThat(cloud.resources()).hasSize(2);

        ci("destroy", 1).run().assertSuccess();
        assertNothingIsLeft();
    }

    @Test
    void clearsTheLockOfItsOwnDeadPulumiAndNoOther() throws IOException {
        ci("prepare", 1).run().assertSuccess();
        project.up().assertSuccess();
        Gate starting = cloud.stallConfigure();
        try (Exec.Running pulumi = startUp()) {
            starting.awaitReached();
            assertThat(ci("destroy", 1).run().assertExit(12).stderr()).contains("still running");
            pulumi.signal("KILL");
            pulumi.finish();
        }
        starting.fail("the client has gone");
        checkOutAfresh();
        Path lock = assertThat(locks()).singleElement().actual();
        String ours = Files.readString(lock);

        Files.writeString(lock, ours.replaceFirst("\"hostname\":\"[^\"]*\"", "\"hostname\":\"a-laptop\""));
        assertThat(ci("destroy", 1).run().assertExit(12).stderr()).contains("@a-laptop");
        assertThat(locks()).containsExactly(lock);
        assertThat(cloud.resources()).hasSize(2);

        Files.writeString(lock, ours);
        assertThat(ci("destroy", 1).run().assertSuccess().stderr()).contains("Clearing it");
        assertThat(locks()).isEmpty();
        assertNothingIsLeft();
    }

    @Test
    @Tag("full")
    void aJobKilledHalfWayIsDestroyedByItsOwnRunAlone() throws IOException {
        ci("prepare", 1).run().assertSuccess();
        ci("prepare", 2).run().assertSuccess();
        Gate creating = cloud.stallOnce(CREATE, "machine");
        try (Exec.Running pulumi = startUp()) {
            creating.awaitReached();
            pulumi.signal("KILL");
            pulumi.finish();
        }
        creating.fail("the client has gone");

        ci("destroy", 1).run().assertSuccess();
        assertThat(locks()).hasSize(1);
        assertThat(cloud.resources()).hasSize(1);

        assertThat(ci("destroy", 2).run().assertExit(12).stderr())
                .containsSubsequence("Clearing it", "never ended", "creating standin:index:Machine machine");
        assertThat(cloud.resources()).isEmpty();
        assertThat(ci("prepare", 3).run().assertExit(1).stderr()).contains("--clear-pending-creates");
    }

    @Test
    @Tag("full")
    void leavesWhatSomebodyElseDeployedAfterTheClaim() {
        ci("prepare", 1).run().assertSuccess();
        project.configure("sshPublicKey=a colleague's").up().assertSuccess();

        assertThat(ci("destroy", 1).run().assertExit(12).stderr()).contains("not known to have made");
        assertThat(cloud.resources()).hasSize(2);
    }

    @Test
    void sweepsOnlyExpiredStacksOfThisProject() throws IOException {
        project.configure("expires=2020-01-01T00:00:00Z").up().assertSuccess();
        project.init("in-use").configure("expires=2999-01-01T00:00:00Z").up().assertSuccess();
        Path settings = project.folder().resolve("Pulumi.yaml");
        String ours = Files.readString(settings);
        Files.writeString(settings, ours.replace("name: fabricbench", "name: another"));
        project.init("theirs").configure("expires=2020-01-01T00:00:00Z").up().assertSuccess();
        Files.writeString(settings, ours);
        checkOutAfresh();

        assertThat(job("sweep", "--check").run().assertSuccess().stdout())
                .contains("Would destroy the stack 'nightly'");
        assertThat(cloud.resources()).hasSize(6);

        assertThat(job("sweep").run().assertSuccess().output())
                .contains("Destroyed the stack 'nightly'", "Keeping the stack 'in-use'")
                .doesNotContain("theirs");
        assertThat(cloud.resources()).hasSize(4);
    }

    @Test
    void sweepsAFirstDeploymentOnceItIsSureThatItWasKilled() throws IOException {
        Gate creating = cloud.stallOnce(CREATE, "machine");
        try (Exec.Running pulumi = startUp()) {
            creating.awaitReached();
            assertThat(job("sweep").without("CI").run().assertSuccess().stderr())
                    .contains("may still be running");
            pulumi.signal("KILL");
            pulumi.finish();
        }
        creating.fail("the client has gone");
        Path lock = assertThat(locks()).singleElement().actual();

        assertThat(job("sweep", "--check").without("CI").run().assertSuccess().stdout())
                .contains("Would destroy the stack 'nightly': its first deployment was killed");
        assertThat(job("sweep").environment("CI", "true").run().assertSuccess().stderr())
                .as("another job's machine can have this one's name")
                .contains("may still be running");
        assertThat(locks()).containsExactly(lock);
        assertThat(cloud.resources()).hasSize(1);

        String yesterday = "\"timestamp\":\"" + Instant.now().minus(Duration.ofDays(1)) + "\"";
        Files.writeString(lock, Files.readString(lock).replaceFirst("\"timestamp\":\"[^\"]*\"", yesterday));
        assertThat(job("sweep").environment("CI", "true").run().assertExit(12).stderr())
                .containsSubsequence("Clearing it", "never ended", "creating standin:index:Machine machine");
        assertThat(locks()).isEmpty();
        assertThat(cloud.resources()).isEmpty();
    }

    @Test
    void aPreviewMakesNothingAndGoesToTheSummary() throws IOException {
        Path summary = project.folder().resolve("summary");

        job("preview", "--stack", "nightly")
                .environment("GITHUB_STEP_SUMMARY", summary)
                .run()
                .assertSuccess();

        assertThat(summary).content().contains("## Preview", "standin:index:Machine", "3 to create");
        assertThat(project.folder().resolve("Pulumi.nightly.yaml")).content().doesNotContain("ssh", "Ssh");
        assertNothingIsLeft();
    }

    @Test
    void aMissingPassphraseOrRunIdIsAnErrorAndNoPrompt() {
        assertThat(ci("prepare", 1)
                        .without("PULUMI_CONFIG_PASSPHRASE")
                        .run()
                        .assertExit(1)
                        .stderr())
                .contains("needs its passphrase");
        assertThat(job("destroy", "--stack", "nightly").run().assertExit(1).stderr())
                .contains("give --run ID");
    }

    private Exec ci(String command, int run) {
        return job(command, "--stack", "nightly").environment("GITHUB_RUN_ID", run);
    }

    private Exec job(Object... arguments) {
        return project.runner("ci")
                .arguments(arguments)
                .environment("RUNNER_TEMP", project.folder())
                .without("GITHUB_RUN_ID")
                .without("CI_PIPELINE_ID")
                .without("GITHUB_STEP_SUMMARY")
                .silentInput();
    }

    private Exec.Running startUp() {
        return project.pulumi("up", "--yes", "--skip-preview").start();
    }

    /** A later job has none of what the first one wrote to the stack's file: no key, address or salt. */
    private void checkOutAfresh() throws IOException {
        Files.writeString(project.folder().resolve("Pulumi.nightly.yaml"), "config: {}\n");
    }

    private String setting(String key) {
        return project.pulumi("config", "get", key)
                .run()
                .assertSuccess()
                .stdout()
                .strip();
    }

    private List<Path> locks() throws IOException {
        try (Stream<Path> files = Files.walk(project.folder().resolveSibling("backend/.pulumi/locks"))) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        }
    }
}
