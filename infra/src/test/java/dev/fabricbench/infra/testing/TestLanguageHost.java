package dev.fabricbench.infra.testing;

import static dev.fabricbench.infra.lab.provider.Plugins.answer;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.Empty;
import com.google.protobuf.Value;
import dev.fabricbench.testing.Project;
import io.grpc.stub.StreamObserver;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import pulumirpc.Language.GetRequiredPluginsRequest;
import pulumirpc.Language.GetRequiredPluginsResponse;
import pulumirpc.Language.ProgramInfo;
import pulumirpc.Language.RunRequest;
import pulumirpc.Language.RunResponse;
import pulumirpc.LanguageRuntimeGrpc;
import pulumirpc.Plugin.PluginInfo;

/**
 * Stands in for pulumi-language-java, which conda-forge's Pulumi lacks.
 *
 * <p>Commands and behaviour are those of pulumi/pulumi-java: pkg/cmd/pulumi-language-java/main.go and
 * pkg/internal/executors/executor_maven.go.
 */
final class TestLanguageHost extends LanguageRuntimeGrpc.LanguageRuntimeImplBase {
    private static final List<String> MAVEN = List.of("mvn", "--no-transfer-progress", "compile", "exec:java");
    private static final List<String> DISCOVERY = List.of(
            "-Dorg.slf4j.simpleLogger.logFile=System.err",
            "-DmainClass=com.pulumi.bootstrap.internal.Main",
            "-DmainArgs=packages");

    private record Ending(int status, byte[] output) {}

    private final String engineAddress;
    private final Map<String, String> inherited;
    private final OutputStream ownOutput;
    private final List<Process> programs = new CopyOnWriteArrayList<>();

    TestLanguageHost(String engineAddress, Map<String, String> inherited, OutputStream ownOutput) {
        this.engineAddress = engineAddress;
        this.inherited = inherited;
        this.ownOutput = ownOutput;
    }

    void endPrograms() {
        programs.forEach(Process::destroy);
    }

    @Override
    public void getPluginInfo(Empty request, StreamObserver<PluginInfo> engine) {
        answer(engine, () -> PluginInfo.newBuilder().setVersion("1.0.0").build());
    }

    /** Names no plug-ins, since no test may download one. A prebuilt program is spared the discovery. */
    @Override
    @SuppressWarnings("deprecation") // The tested CLI knows no newer call.
    public void getRequiredPlugins(
            GetRequiredPluginsRequest request, StreamObserver<GetRequiredPluginsResponse> engine) {
        answer(engine, () -> {
            if (binary(request.getInfo()).isEmpty()) {
                execute(Stream.concat(MAVEN.stream(), DISCOVERY.stream()).toList(), request.getInfo(), Map.of());
            }
            return GetRequiredPluginsResponse.getDefaultInstance();
        });
    }

    /** After any status but 0, also the SDK's 32, it prints all that the program did and adds an error of its own. */
    @Override
    public void run(RunRequest request, StreamObserver<RunResponse> engine) {
        answer(engine, () -> {
            String binary = binary(request.getInfo());
            List<String> command = binary.isEmpty()
                    ? MAVEN
                    : List.of(Project.JAVA.toString(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", binary);
            Ending ending = execute(command, request.getInfo(), environment(request));
            if (ending.status() == 0) {
                return RunResponse.getDefaultInstance();
            }
            ownOutput.write(ending.output());
            return RunResponse.newBuilder()
                    .setError("'" + String.join(" ", command) + "' exited with non-zero exit code: " + ending.status())
                    .build();
        });
    }

    private Ending execute(List<String> command, ProgramInfo info, Map<String, String> variables)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(new File(info.getProgramDirectory()))
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(inherited);
        builder.environment().putAll(variables);
        Process program = builder.start();
        programs.add(program);
        byte[] output = program.getInputStream().readAllBytes();
        return new Ending(program.waitFor(), output);
    }

    private static String binary(ProgramInfo info) {
        return info.getOptions()
                .getFieldsOrDefault("binary", Value.getDefaultInstance())
                .getStringValue();
    }

    private Map<String, String> environment(RunRequest request) throws IOException {
        ObjectMapper json = new ObjectMapper();
        return Map.of(
                "PULUMI_MONITOR", request.getMonitorAddress(),
                "PULUMI_ENGINE", engineAddress,
                "PULUMI_ORGANIZATION", request.getOrganization(),
                "PULUMI_PROJECT", request.getProject(),
                "PULUMI_STACK", request.getStack(),
                "PULUMI_DRY_RUN", String.valueOf(request.getDryRun()),
                "PULUMI_CONFIG", json.writeValueAsString(request.getConfigMap()),
                "PULUMI_CONFIG_SECRET_KEYS", json.writeValueAsString(request.getConfigSecretKeysList()));
    }
}
