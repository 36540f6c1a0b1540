package dev.fabricbench.infra.testing;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fabricbench.infra.App;
import dev.fabricbench.infra.lab.provider.Plugins;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import io.grpc.Server;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** A copy of the project for the real {@code pulumi}, with a backend, a home and a passphrase of its own. */
public final class PulumiProject implements AutoCloseable {
    private static final List<String> PULUMI_FILES =
            List.of("Pulumi.yaml", "Pulumi.dev.yaml", "Pulumi.azure.yaml", "Pulumi.aws.yaml", "lab-provider");
    private static final List<String> SOURCES = List.of(
            "pom.xml",
            ".mvn",
            "lab/pom.xml",
            "lab/src/main",
            "infra/pom.xml",
            "infra/src/main",
            "testing/pom.xml",
            "testing/src/main",
            "runner/remote/pom.xml",
            "runner/remote/src/main",
            "runner/engine/pom.xml",
            "runner/engine/src/main",
            "runner/bench/pom.xml",
            "runner/bench/src/main",
            "runner/cli/pom.xml",
            "runner/cli/src/main",
            "playbooks",
            "templates");

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private final List<Server> providers = new ArrayList<>();

    private PulumiProject(Path temporary, Path folder) throws IOException {
        this.folder = folder;
        Path bin = Files.createDirectories(temporary.resolve("test-bin"));
        LanguageHosts.install(bin);
        Path pulumi = Programs.conda("pulumi", "pulumi");
        environment.put("PATH", bin + ":" + pulumi.getParent() + ":" + System.getenv("PATH"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("PULUMI_HOME", temporary.resolve("pulumi-home").toString());
        environment.put("PULUMI_BACKEND_URL", "file://" + Files.createDirectories(temporary.resolve("backend")));
        environment.put("PULUMI_CONFIG_PASSPHRASE", "test passphrase");
        environment.put("PULUMI_SKIP_UPDATE_CHECK", "true");
        environment.put("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true");
        environment.put("XDG_STATE_HOME", temporary.resolve("state").toString());
    }

    /** With the classes under test as its prebuilt program, which spares each command a Maven build. */
    public static PulumiProject prebuilt(Path temporary) throws IOException {
        return prebuilt(temporary, App.class);
    }

    /** With another class's {@code main} as its program. */
    public static PulumiProject prebuilt(Path temporary, Class<?> program) throws IOException {
        Path folder = copy(temporary, PULUMI_FILES);
        Path settings = folder.resolve("Pulumi.yaml");
        String runtime = "runtime: {name: java, options: {binary: lib/infra.jar}}";
        Files.writeString(settings, Files.readString(settings).replace("runtime: java", runtime));
        writeJar(Files.createDirectory(folder.resolve("lib")).resolve("infra.jar"), program);
        return new PulumiProject(temporary, folder);
    }

    /** As in a fresh clone: Pulumi builds it with Maven. */
    public static PulumiProject fromSources(Path temporary) throws IOException {
        copy(temporary, SOURCES);
        return new PulumiProject(temporary, copy(temporary, PULUMI_FILES));
    }

    /** A project that is already in a folder, such as an unpacked release. */
    public static PulumiProject in(Path folder, Path temporary) throws IOException {
        return new PulumiProject(temporary, folder);
    }

    public Path folder() {
        return folder;
    }

    /** Serves a provider to all later commands. */
    public PulumiProject attach(StandInProvider provider) throws IOException {
        Server server = Plugins.listen(provider);
        providers.add(server);
        environment.merge("PULUMI_DEBUG_PROVIDERS", provider.name() + ":" + server.getPort(), (a, b) -> a + "," + b);
        return this;
    }

    /** Creates and selects a stack. */
    public PulumiProject init(String stack) {
        pulumi("stack", "init", stack).run().assertSuccess();
        return this;
    }

    /** Sets keys of the selected stack, each as {@code KEY=VALUE}. */
    public PulumiProject configure(String... assignments) {
        Exec command = pulumi("config", "set-all");
        Stream.of(assignments).forEach(assignment -> command.arguments("--plaintext", assignment));
        command.run().assertSuccess();
        return this;
    }

    public Exec.Result up(Object... options) {
        return pulumi("up", "--yes", "--skip-preview").arguments(options).run();
    }

    public Exec.Result destroy() {
        return pulumi("destroy", "--yes", "--skip-preview").run();
    }

    public JsonNode outputs() throws IOException {
        return json("stack", "output", "--json", "--show-secrets");
    }

    /** The types of all resources in the selected stack's state. */
    public List<String> resourceTypes() throws IOException {
        List<String> types = new ArrayList<>();
        json("stack", "export")
                .at("/deployment/resources")
                .forEach(resource -> types.add(resource.get("type").asText()));
        return types;
    }

    public Exec pulumi(Object... arguments) {
        return inside(
                Exec.of(Programs.conda("pulumi", "pulumi"), "--non-interactive").arguments(arguments));
    }

    public Exec runner(Object... arguments) {
        return inside(Project.runner(arguments));
    }

    /** Any command, in the project's folder and with its environment. */
    public Exec inside(Exec command) {
        return command.directory(folder)
                .environment(environment)
                .without("PULUMI_CONFIG_PASSPHRASE_FILE")
                .without("PULUMI_STACK");
    }

    @Override
    public void close() {
        providers.forEach(Server::shutdownNow);
    }

    private JsonNode json(Object... arguments) throws IOException {
        return new ObjectMapper()
                .readTree(pulumi(arguments).run().assertSuccess().stdout());
    }

    private static Path copy(Path temporary, List<String> names) throws IOException {
        Path folder = temporary.resolve("the project");
        for (String name : names) {
            try (Stream<Path> tree = Files.walk(Project.ROOT.resolve(name))) {
                for (Path file : tree.filter(Files::isRegularFile).toList()) {
                    Path copy = folder.resolve(Project.ROOT.relativize(file));
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy, COPY_ATTRIBUTES);
                    if (name.startsWith("Pulumi.")) {
                        // A developer's own stack leaves the salt of another passphrase here.
                        Files.writeString(copy, Files.readString(copy).replaceAll("(?m)^encryptionsalt:.*\n", ""));
                    }
                }
            }
        }
        return folder;
    }

    /** A jar that only points to this JVM's classes. */
    private static void writeJar(Path jar, Class<?> main) throws IOException {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(joining(" "));
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, main.getName());
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    }
}
