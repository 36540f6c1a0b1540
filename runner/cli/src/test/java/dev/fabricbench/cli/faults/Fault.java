package dev.fabricbench.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.cli.Workspace;
import dev.fabricbench.testing.Exec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What goes wrong, how the run must end, and how a user would put it right. */
enum Fault {
    NODE_DIES(4, "node2", "lost") {
        @Override
        void strike(Scene scene, Exec.Running runner) {
            // Cut off first, since a machine that loses power says no goodbye.
            scene.onNode2(cut("eth0, ib0") + " && sudo poweroff");
        }
    },
    NODE_REBOOTS(4, "node2", "lost") {
        @Override
        void strike(Scene scene, Exec.Running runner) {
            String bootId = "cat /proc/sys/kernel/random/boot_id";
            String before = scene.onNode2(bootId + "; sudo reboot");
            await().atMost(Duration.ofMinutes(2)).until(() -> {
                Exec.Result now = scene.lab().run("node2", bootId);
                return now.exit() == 0 && !now.stdout().strip().equals(before);
            });
        }
    },
    PARTITION(4, "node2", "lost") {
        @Override
        void strike(Scene scene, Exec.Running runner) {
            scene.onNode2(cut("eth0, ib0"));
        }

        @Override
        void repair(Scene scene) {
            scene.onNode2("sudo nft flush ruleset");
        }
    },
    /** The runner still reaches both nodes, and the tool just hangs. */
    FABRIC_PARTITION(2, "node1 gets no answer from node2") {
        @Override
        void prepare(Scene scene) {
            new Workspace(scene.file("group_vars")).write("all.yaml", "launch_timeout: 30");
        }

        @Override
        void strike(Scene scene, Exec.Running runner) {
            scene.onNode2(cut("ib0"));
        }

        @Override
        void repair(Scene scene) {
            PARTITION.repair(scene);
        }
    },
    SSHD_FREEZES(4, "node2", "lost") {
        @Override
        void strike(Scene scene, Exec.Running runner) {
            scene.onNode2("kill -s STOP " + SSHD_ON_THE_NETWORK);
        }

        @Override
        void repair(Scene scene) {
            scene.onNode2("kill -s CONT " + SSHD_ON_THE_NETWORK);
        }
    },
    NODE_DISK_FILLS(2, "node2", "No space left on device") {
        @Override
        void prepare(Scene scene) {
            scene.onNode2("sudo mount -t tmpfs -o size=64m small /tmp && for folder in /srv/work /dev/shm;"
                    + " do sudo mount --bind /tmp $folder; done");
        }

        @Override
        void strike(Scene scene, Exec.Running runner) {
            scene.onNode2("! cp /dev/zero /tmp/filler");
            scene.stage().release(scene);
        }

        @Override
        void repair(Scene scene) {
            scene.onNode2("rm /tmp/filler");
        }

        @Override
        boolean spares(Stage stage) {
            return stage == Stage.FETCH || stage.isBenchmark();
        }
    },
    CONTROLLER_DISK_FILLS(2, "/disk/", "No space left on device") {
        @Override
        void strike(Scene scene, Exec.Running runner) {
            scene.disk().fill();
            scene.stage().release(scene);
        }

        @Override
        void repair(Scene scene) {
            scene.disk().free();
        }

        @Override
        boolean spares(Stage stage) {
            return stage != Stage.FETCH && !stage.isBenchmark();
        }
    },
    INT(130, "Interrupted"),
    TERM(143, "Interrupted"),
    KILL(137),
    OUTPUT_CLOSES(141) {
        @Override
        List<String> wrapper() {
            return List.of("bash", "-c", "exec \"$@\" > >(echo $BASHPID >reader.pid; exec cat) 2>&1", "-");
        }

        @Override
        void strike(Scene scene, Exec.Running runner) {
            Exec.of("sh", "-c", "kill $(cat \"$0\")", scene.file("reader.pid"))
                    .run()
                    .assertSuccess();
        }
    },
    /** It lasts until the nodes have given the runner up, and its claim with it. */
    SUSPENSION(4, "runner was suspended for") {
        @Override
        void strike(Scene scene, Exec.Running runner) {
            runner.signal("STOP");
            scene.awaitIdle("node1");
            scene.awaitIdle("node2");
            if (scene.stage().isBenchmark()) {
                scene.stage().release(scene);
            }
            runner.signal("CONT");
        }

        @Override
        void assertReported(Stage stage, Exec.Result result) {
            super.assertReported(stage, result);
            assertThat(result.output()).contains("runner was suspended for").doesNotContain("was lost");
        }

        @Override
        boolean spares(Stage stage) {
            return stage.isBenchmark();
        }
    },
    SECOND_RUN(0) {
        @Override
        void strike(Scene scene, Exec.Running runner) {
            assertThat(scene.runner(scene.file("second")).run().assertExit(1).stderr())
                    .contains("in use by", "(process " + runner.process().pid() + ")", "running site");
            scene.stage().release(scene);
        }
    };

    /** The listener and the sessions that came over eth0, but not the test's own. */
    private static final String SSHD_ON_THE_NETWORK = "$(ss -Htanp sport 22 | grep -o 'pid=[0-9]*' | cut -c5-)";

    private final int exitCode;
    private final List<String> words;

    Fault(int exitCode, String... words) {
        this.exitCode = exitCode;
        this.words = List.of(words);
    }

    /** The command that makes a node drop whatever comes or goes on these interfaces. */
    static String cut(String interfaces) {
        return """
                sudo nft 'table inet cut {
                  chain in { type filter hook input priority 0; iifname { %1$s } drop; }
                  chain out { type filter hook output priority 0; oifname { %1$s } drop; }
                }'""".formatted(interfaces);
    }

    /** The command that starts the runner, if any. */
    List<String> wrapper() {
        return List.of();
    }

    /** The time after which docs/reference/faults.md promises that the run has ended, where it names one. */
    Optional<Duration> runEndsWithin() {
        return switch (this) {
            case NODE_DIES, NODE_REBOOTS, PARTITION, SSHD_FREEZES -> Optional.of(Duration.ofSeconds(60));
            case FABRIC_PARTITION -> Optional.of(Duration.ofSeconds(30 + 15));
            case INT, TERM -> Optional.of(Duration.ofSeconds(15));
            case KILL -> Optional.of(Duration.ZERO);
            case OUTPUT_CLOSES -> Optional.of(Duration.ofSeconds(30));
            case NODE_DISK_FILLS, CONTROLLER_DISK_FILLS, SUSPENSION, SECOND_RUN -> Optional.empty();
        };
    }

    /** The same for the run's processes on the nodes. */
    Optional<Duration> nodesIdleWithin() {
        if (this == PARTITION || this == SSHD_FREEZES) {
            return Optional.of(Duration.ofSeconds(75));
        }
        return this == KILL ? Optional.of(Duration.ofSeconds(10)) : runEndsWithin();
    }

    void prepare(Scene scene) {}

    /** By default the fault is the signal of its name. */
    void strike(Scene scene, Exec.Running runner) {
        runner.signal(name());
    }

    void repair(Scene scene) {}

    /** Whether the stage does not need what the fault takes away, and so succeeds. */
    boolean spares(Stage stage) {
        return false;
    }

    void assertReported(Stage stage, Exec.Result result) {
        result.assertExit(spares(stage) ? 0 : exitCode);
        assertThat(result.output()).doesNotContain("\tat ");
        if (!spares(stage) && !words.isEmpty()) {
            assertThat(result.output().lines())
                    .as(result::output)
                    .anyMatch(line -> words.stream().allMatch(line::contains));
        }
    }
}
