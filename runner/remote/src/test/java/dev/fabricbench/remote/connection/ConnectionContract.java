package dev.fabricbench.remote.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.shell.ConnectionPool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every connection must do, whatever carries its bytes. Hosts here share this machine's files. */
@Timeout(120)
public abstract class ConnectionContract {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TempDir
    protected Path directory;

    private final Cancellation cancellation = new Cancellation();
    private final ConnectionPool pool = new ConnectionPool();
    private Connection connection;

    protected abstract Endpoint endpoint() throws IOException;

    @BeforeEach
    void connect() throws IOException {
        connection = pool.get(endpoint());
    }

    @AfterEach
    void disconnect() {
        pool.close();
    }

    @Test
    void keepsStreamsAndExitCodeApart() {
        CommandResult result = run(Command.shell("printf out; printf 'err\\n' >&2; exit 255"));

        assertThat(result.exitCode()).isEqualTo(255);
        assertThat(result.stdout().text()).isEqualTo("out");
        assertThat(result.stderr().text()).isEqualTo("err\n");
    }

    @Test
    void oneShellServesAllCommandsAndNoneChangesIt() {
        String before = stdout("echo $$ \"$PWD\" \"$LEAK\"; umask");

        run(Command.shell("cd /; export LEAK=1; umask 777; exec >&-; cat; exit 3"));
        assertThat(run(Command.shell("if then (")).stderr().text()).containsIgnoringCase("syntax error");
        assertThat(run(Command.program("no-such-program")).exitCode()).isEqualTo(127);
        CommandResult killed = run(Command.program("sh", "-c", "kill -9 $$"));

        assertThat(killed.exitCode()).isEqualTo(137);
        assertThat(killed.stderr().text()).isEmpty();
        assertThat(stdout("echo $$ \"$PWD\" \"$LEAK\"; umask")).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 65_536, 3_000_000})
    void carriesBinaryInputAndOutput(int size) {
        byte[] bytes = randomBytes(size);

        assertThat(run(Command.program("cat").withInput(bytes)).stdout().bytes())
                .isEqualTo(bytes);
        assertThat(run(Command.shell("cat >&2").withInput(bytes)).stderr().bytes())
                .isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 1_000_000})
    void inputThatIsNotReadNeverRuns(int lines) {
        Path witness = directory.resolve("witness");

        CommandResult result = run(Command.shell("exit 4").withInput((">" + witness + "\n").repeat(lines)));

        assertThat(result.exitCode()).isEqualTo(4);
        assertThat(stdout("echo next")).isEqualTo("next\n");
        assertThat(witness).doesNotExist();
    }

    @Test
    void environmentReachesNoCommandLine() {
        String secret = "s3cret " + UUID.randomUUID() + " '$(x)\n";
        Command command =
                Command.shell("printenv TOKEN >&2; ps -A -ww -o args").withEnvironment(Map.of("TOKEN", secret));

        CommandResult result = run(command);

        assertThat(result.stderr().text()).isEqualTo(secret + "\n");
        assertThat(result.stdout().text()).contains("ps -A").doesNotContain(secret.substring(7, 43));
    }

    @Test
    void backgroundChildNeitherBlocksNorWritesIntoLaterCommands() {
        run(Command.shell("while echo noise && echo noise >&2; do :; done & echo started"));

        for (int i = 0; i < 10; i++) {
            CommandResult result = run(Command.shell("echo clean"));
            assertThat(result.stdout().text() + result.stderr().text()).isEqualTo("clean\n");
        }
    }

    @Test
    void timeoutStopsTheCommandButNotEarlierDaemons() throws IOException {
        long daemon = Long.parseLong(stdout("sleep 100 & echo $!").strip());
        Command command = Command.shell(
                        "trap 'echo terminated; exit 9' TERM; sleep 100 & echo $! >\"$1\"; wait", pidFile())
                .withTimeout(Duration.ofSeconds(2));
        try {
            CommandTimeoutException timeout = catchThrowableOfType(CommandTimeoutException.class, () -> run(command));

            assertThat(timeout.partial().stdout().text()).isEqualTo("terminated\n");
            assertThat(isRunning(recordedPid())).isFalse();
            assertThat(isRunning(daemon)).isTrue();
            assertThat(stdout("echo next")).isEqualTo("next\n");
        } finally {
            ProcessHandle.of(daemon).ifPresent(ProcessHandle::destroy);
        }
    }

    @Test
    void cancellationStopsTheCommand() throws IOException {
        Command command = sleeper().withListener((origin, bytes) -> cancellation.cancel());

        assertThatThrownBy(() -> run(command)).isInstanceOf(CancelledException.class);

        assertThat(isRunning(recordedPid())).isFalse();
    }

    @Test
    void commandEndsWhenTheRunnerGoesAway() throws IOException {
        Command command = sleeper().withListener((origin, bytes) -> Background.attempt(connection::reset));

        assertThatThrownBy(() -> run(command)).hasMessageContaining("connection was lost");

        long sleeper = recordedPid();
        await().atMost(PATIENCE).until(() -> !isRunning(sleeper));
    }

    @Test
    void lostCommandIsNotSentAgain() {
        Path log = directory.resolve("log");
        Script suicidal = new Script("echo ran >>\"$1\"; kill -9 $$ $!", Script.Kind.SELF_CONTAINED);

        assertThatThrownBy(() -> run(suicidal.call(log.toString())))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("session failed");

        assertThat(stdout("echo next")).isEqualTo("next\n");
        assertThat(log).hasContent("ran");
    }

    @Test
    void startedProcessTakesInputAndShowsOutputLive() throws IOException {
        List<String> lines = new CopyOnWriteArrayList<>();
        Command echo = Command.shell("while read -r line; do echo \"got $line\"; done; printf bye; exit 5")
                .withListener(OutputListener.lines(lines::add));

        try (RemoteProcess process = connection.start(echo, cancellation)) {
            process.stdin().write("beat\n".getBytes(UTF_8));
            process.stdin().flush();
            await().atMost(PATIENCE).until(() -> lines.contains("got beat"));
            assertThat(process.waitFor(Duration.ZERO, cancellation)).isFalse();
            assertThat(stdout("echo meanwhile")).isEqualTo("meanwhile\n");
            process.stdin().close();

            assertThat(process.await(cancellation).exitCode()).isEqualTo(5);
            assertThat(lines).containsExactly("got beat", "bye");
        }
    }

    @Test
    void startedProcessCanBeStopped() throws IOException {
        CompletableFuture<byte[]> started = new CompletableFuture<>();
        Command command = sleeper().withListener((origin, bytes) -> started.complete(bytes));

        try (RemoteProcess process = connection.start(command, cancellation)) {
            started.join();

            assertThat(process.stop().exitCode()).isEqualTo(143);
            assertThat(isRunning(recordedPid())).isFalse();
        }
    }

    @Test
    void runsMoreCommandsAtOnceThanOneSshConnectionHasSessions() {
        List<RemoteProcess> processes = IntStream.range(0, 12)
                .mapToObj(i -> connection.start(Command.shell("read -r _; echo " + i), cancellation))
                .toList();

        processes.forEach(process -> Background.quietly(process.stdin()::close));

        assertThat(processes.stream()
                        .map(process -> Integer.parseInt(
                                process.await(cancellation).stdout().text().strip())))
                .isEqualTo(IntStream.range(0, 12).boxed().toList());
    }

    @Test
    void transfersFilesWholeOrNotAtAll() throws IOException {
        Path files = Files.createDirectory(directory.resolve("it's $(here)"));
        Path source = Files.write(files.resolve("source"), randomBytes(5_000_000));

        connection.upload(source, files + "/-uploaded", Optional.empty(), cancellation);
        connection.download(files + "/-uploaded", files.resolve("downloaded"), Optional.empty(), cancellation);

        assertThatThrownBy(() -> connection.download(files + "/missing", source, Optional.empty(), cancellation))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("cannot read " + files + "/missing");
        assertThatThrownBy(() -> connection.upload(source, files + "/missing/file", Optional.empty(), cancellation))
                .hasMessageContaining("cannot write");
        assertThat(Files.mismatch(source, files.resolve("downloaded"))).isEqualTo(-1);
        assertThat(files.toFile().list()).containsExactlyInAnyOrder("source", "-uploaded", "downloaded");
    }

    private Command sleeper() {
        return Command.shell("sleep 100 & echo $! >\"$1\"; echo started; wait", pidFile());
    }

    private String pidFile() {
        return directory.resolve("pid").toString();
    }

    private long recordedPid() throws IOException {
        return Long.parseLong(Files.readString(Path.of(pidFile())).strip());
    }

    /** A zombie has no command any more. */
    private static boolean isRunning(long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().command())
                .isPresent();
    }

    private static byte[] randomBytes(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    private String stdout(String line) {
        return run(Command.shell(line)).stdout().text();
    }

    private CommandResult run(Command command) {
        return connection.run(command, cancellation);
    }
}
