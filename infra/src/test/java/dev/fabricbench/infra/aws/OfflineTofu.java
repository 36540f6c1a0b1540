package dev.fabricbench.infra.aws;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.infra.cloud.Declared;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** OpenTofu with the real AWS provider, in a network namespace that holds moto and has no route out. */
final class OfflineTofu implements AutoCloseable {
    static final String SOURCE = "registry.terraform.io/hashicorp/aws";

    private static final int PORT = 5000;
    private static final Path RESOURCES = Project.ROOT.resolve("infra/src/test/resources/dev/fabricbench/infra/aws");

    private final Path tofu = Programs.conda("moto", "tofu");
    private final Path folder;
    private final Exec.Running moto;

    OfflineTofu(Path folder) throws IOException {
        TestLab.assumeLinux();
        this.folder = folder;
        Files.writeString(folder.resolve("provider.tf"), """
                terraform {
                  required_providers {
                    aws = { source = "%s" }
                  }
                }
                provider "aws" {
                  region                  = "us-east-2"
                  skip_metadata_api_check = true
                  max_retries             = 2
                }
                """.formatted(SOURCE));
        moto = Exec.of("unshare", "--map-root-user", "--net", "sh", RESOURCES.resolve("offline-moto.sh"))
                .arguments(Programs.conda("moto", "python"), PORT)
                .limit(Duration.ofMinutes(30))
                .start();
        moto.awaitOutput("Running on");
        run("init", "-plugin-dir=" + tofu.getParent().resolveSibling("plugins")).assertSuccess();
    }

    /** Replaces the configuration. */
    void write(JsonNode configuration) throws IOException {
        Files.writeString(folder.resolve("main.tf.json"), configuration.toPrettyString());
    }

    Exec.Result run(String... arguments) {
        return Exec.of("nsenter", "--target", moto.process().pid(), "--user", "--net", "--preserve-credentials")
                .arguments(
                        "env",
                        "-i",
                        "PATH=/usr/bin:/bin",
                        "HOME=" + folder,
                        "CHECKPOINT_DISABLE=1",
                        "TF_CLI_ARGS=-no-color")
                .arguments("AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test", "AWS_EC2_METADATA_DISABLED=true")
                .arguments("AWS_ENDPOINT_URL=http://127.0.0.1:" + PORT, tofu, "-chdir=" + folder)
                .arguments((Object[]) arguments)
                .run();
    }

    JsonNode json(String... arguments) {
        return Declared.json(run(arguments).assertSuccess().stdout());
    }

    @Override
    public void close() {
        moto.close();
    }
}
