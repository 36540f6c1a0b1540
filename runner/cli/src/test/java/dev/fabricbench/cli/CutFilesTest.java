package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** A file that breaks off anywhere, as after a full disk or a broken download, is read or refused in words. */
class CutFilesTest {
    private static final Path CASES = Project.ROOT.resolve("runner/cli/src/test/resources/conformance/core");

    private Path folder;

    @BeforeProperty
    void createFolder() throws IOException {
        folder = Files.createTempDirectory("cut");
        new MadeUpRun(folder).step("step").bandwidths("tcp", 30, 31).finish();
        Files.move(folder.resolve("run.json"), folder.resolve("whole.json"));
    }

    @AfterProperty
    void removeFolder() {
        Exec.of("rm", "-r", folder).run().assertSuccess();
    }

    @Property(tries = 150, seed = "1")
    void aPlaybook(@ForAll @DoubleRange(max = 1) @Scale(4) double share) throws IOException {
        Path whole = Project.ROOT.resolve("scripts/speed/site.yml");

        assertThat(run(whole, "site.yml", share, file -> Cli.run(file, "--syntax-check")))
                .isIn(0, 1, 4);
    }

    @Property(tries = 100, seed = "2")
    void anInventory(@ForAll @DoubleRange(max = 1) @Scale(3) double share, @ForAll boolean ini) throws IOException {
        Path whole = CASES.resolve(ini ? "inventory-ini/inventory.ini" : "inventory-yaml/inventory.yaml");
        Path playbook = new Workspace(folder).write("site.yml", "- hosts: all");

        assertThat(run(
                        whole,
                        ini ? "hosts.ini" : "hosts.yaml",
                        share,
                        file -> Cli.run(playbook, "-i", file, "--list-hosts")))
                .isIn(0, 1);
    }

    @Property(tries = 50, seed = "3")
    void aStoredRunIsNeverTakenForWhole(@ForAll @DoubleRange(max = 0.999) @Scale(4) double share) throws IOException {
        assertThat(run(folder.resolve("whole.json"), "run.json", share, file -> Cli.run("report", folder)))
                .isEqualTo(1);
    }

    private int run(Path whole, String name, double share, Function<Path, Cli> command) throws IOException {
        byte[] bytes = Files.readAllBytes(whole);
        Cli cli = command.apply(Files.write(folder.resolve(name), Arrays.copyOf(bytes, (int) (share * bytes.length))));

        assertThat(cli.err()).doesNotContain("internal error");
        if (cli.exitCode() != 0) {
            assertThat(cli.err()).contains("error: ", name);
        }
        return cli.exitCode();
    }
}
