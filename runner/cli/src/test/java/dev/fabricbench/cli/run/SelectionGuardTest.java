package dev.fabricbench.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.cli.Cli;
import dev.fabricbench.cli.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionGuardTest {
    private static final String NODES = "[nodes]\nnode1\nnode2\nnode3\n[login]\nfront\n";
    /** The step never runs, so any two names will do for hosts. */
    private static final String STEP = "{fabricbench.benchmark: {tool: iperf3}, when: false, tags: sweep}";

    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [gpu];node1;node2         |                         | has hosts in gpu. Put the nodes under [nodes]
            [node];node1;node2        | --tags setup            | Did you mean 'node'?
            node1;node2               |                         | has hosts in ungrouped
            ;                         |                         | The inventory is empty
            [nodes]                   |                         | it has no host, so nothing was measured
            [nodes];node1;[web];front | -l front                | --limit leaves none of them
            [nodes];node1;node2;node3 | -l node1,node2,nod3     | 'nod3'. Did you mean 'node3'?
            [nodes];node1;node2;node3 | -l !nod3                | 'nod3'. Did you mean 'node3'?
            [nodes];node1;node2       | --tags sweeps           | unknown tag 'sweeps'. Did you mean 'sweep'?
            [nodes];node1;node2       | -t doctor,colective     | Did you mean 'collective'?
            """)
    void acceptanceRefusesASelectionThatWouldMeasureTooLittle(String inventory, String options, String cause) {
        Cli cli = run("acceptance", inventory.replace(';', '\n'), options == null ? new String[0] : options.split(" "));

        assertThat(cli.exitCode()).as(cli.err()).isEqualTo(1);
        assertThat(cli.err()).contains(cause);
        assertThat(cli.out()).doesNotContain("TASK [");
    }

    @Test
    void setUpAloneStillWorks() {
        assertThat(run("acceptance", NODES, "--tags", "setup").exitCode()).isZero();
    }

    @Test
    void aPlainPlaybookKeepsAnsiblesBehaviour() {
        Path plain = play("nodes", "{debug: {}}");

        assertThat(run(plain, "[gpu]\nnode1\n").exitCode()).isZero();
        assertThat(run(plain, NODES, "-l", "node1,nod3", "-t", "sweeps").exitCode())
                .isZero();
    }

    @Test
    void seesAStepAndATagBehindAnInclude() {
        workspace.write("steps.yaml", "- " + STEP);
        Path playbook = play("nodes", "{include_tasks: steps.yaml, tags: always}");

        assertThat(run(playbook, "[gpu]\nnode1\n").err()).contains("unknown host or group 'nodes'");
        assertThat(run(playbook, NODES, "-t", "sweeps").err()).contains("Did you mean 'sweep'?");
        assertThat(run(playbook, NODES, "-t", "sweep").exitCode()).isZero();
    }

    @Test
    void judgesAPatternOnceItIsRenderedAndTheGroupsAreMade() {
        Path playbook = workspace.write("site.yaml", """
                - {hosts: nodes, gather_facts: false, tasks: [group_by: {key: fast}]}
                - {hosts: "{{ which }}", gather_facts: false, tasks: [%s]}
                - {hosts: login, gather_facts: false, tasks: [%s]}
                """.formatted(STEP, STEP));

        assertThat(run(playbook, NODES, "-e", "which=fast:!drained", "-l", "nodes")
                        .exitCode())
                .isZero();
        assertThat(run(playbook, NODES, "-e", "which=fast:slow").err()).contains("unknown host or group 'slow'");
    }

    @Test
    void aTopologyFileAndARecheckAreReadBeforeAnyNodeIsTouched() {
        Cli topology = run("acceptance", NODES, "-e", "fabric_topology=" + workspace.write("t", "SwitchName=a"));
        Cli recheck = run("acceptance", NODES, "-e", "recheck=" + workspace.folder());

        assertThat(topology.err()).contains("t:1: a switch needs");
        assertThat(recheck.err()).contains("has no run.json");
        assertThat(topology.out() + recheck.out()).isEmpty();
    }

    private Path play(String hosts, String task) {
        return workspace.write("site.yaml", "- {hosts: " + hosts + ", gather_facts: false, tasks: [" + task + "]}");
    }

    private Cli run(Object playbook, String inventory, String... options) {
        List<Object> arguments = new ArrayList<>(List.of(playbook, "-i", workspace.write("hosts.ini", inventory)));
        arguments.addAll(List.of("-c", "local", "--results", workspace.folder().resolve("results")));
        arguments.addAll(List.of(options));
        return Cli.run(arguments.toArray());
    }
}
