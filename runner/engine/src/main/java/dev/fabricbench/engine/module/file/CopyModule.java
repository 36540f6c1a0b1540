package dev.fabricbench.engine.module.file;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Content;
import dev.fabricbench.engine.module.node.ControllerFiles;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.module.spec.OptionType;
import dev.fabricbench.engine.template.python.JsonDumps;
import dev.fabricbench.engine.template.python.PosixPaths;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.yaml.Vault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

final class CopyModule implements HostModule {
    private static final Option<String> SRC = Option.of(
            "src",
            OptionType.FILLED_TEXT,
            "A file or folder, looked for in `files/` first. A final `/` means the folder's contents.");
    private static final Option<Object> CONTENT =
            Option.any("content", "The text itself. A list or mapping is written as JSON.");
    private static final Option<Boolean> REMOTE_SRC = Option.flag("remote_src", "`src` is on the host.");
    private static final Option<Boolean> LOCAL_FOLLOW =
            Option.bool("local_follow", "In a folder, copy what links lead to instead of the links.");
    private static final Option<String> CHECKSUM = Option.text("checksum", "The SHA-1 that the source must have.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "copy", "Copies a file, a folder or a text to the host. Files of any size are streamed.")
            .options(SRC, CONTENT, REMOTE_SRC, LOCAL_FOLLOW, CHECKSUM)
            .exactlyOneOf(SRC, CONTENT)
            .and(Delivery::declare)
            .options(ControllerFiles.DECRYPT)
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        Delivery delivery = Delivery.from(arguments, node);
        String destination = node.expand(arguments.get(Delivery.DEST));
        if (arguments.has(CONTENT)) {
            Object value = arguments.get(CONTENT);
            String text = value instanceof Map || value instanceof List ? JsonDumps.compact(value) : Python.str(value);
            if (arguments.get(ControllerFiles.DECRYPT) && Vault.isEncrypted(text)) {
                return ModuleResult.failed(
                        "copy: 'content' is encrypted with Ansible Vault, which is not supported. To write it as it is, add 'decrypt: false'.");
            }
            // To Ansible the text is a private temporary file.
            return delivery.preserving(() -> 0600)
                    .deliver(checked(Content.of(text.getBytes(UTF_8)), arguments), "", destination);
        }
        String source = arguments.get(SRC);
        ModuleResult result = arguments.get(REMOTE_SRC)
                ? fromNode(delivery, node.expand(source), destination, arguments)
                : fromController(delivery, source, destination, arguments);
        return result.with("src", source);
    }

    private static ModuleResult fromController(
            Delivery delivery, String source, String destination, ModuleArguments arguments) {
        Path file = ControllerFiles.find(delivery.node().context(), "files", source);
        String name = String.valueOf(file.getFileName());
        if (Files.isDirectory(file)) {
            return new TreeCopy(
                            delivery,
                            root(source, name, destination),
                            arguments.find(LOCAL_FOLLOW).orElse(true))
                    .fromController(file, !source.endsWith("/"), arguments)
                    .with("dest", PosixPaths.join(destination, ""));
        }
        return delivery.preserving(() -> ControllerFiles.permissions(file))
                .deliver(checked(Content.of(ControllerFiles.sendable(file, arguments)), arguments), name, destination);
    }

    private static ModuleResult fromNode(
            Delivery delivery, String source, String destination, ModuleArguments arguments) {
        RemoteFile file =
                delivery.node().inspect(Inspection.of(source).following(true).withDigest("sha1"));
        if (!file.resolves()) {
            return ModuleResult.failed("Source " + source + " not found");
        }
        String name = PosixPaths.basename(source);
        if (file.isDirectory()) {
            return new TreeCopy(
                            delivery,
                            root(source, name, destination),
                            arguments.find(LOCAL_FOLLOW).orElse(false))
                    .fromNode(file)
                    .with("dest", destination);
        }
        return delivery.preserving(file.status().orElseThrow()::permissions)
                .deliver(checked(Content.of(file), arguments), name, destination);
    }

    private static String root(String source, String name, String destination) {
        return source.endsWith("/") ? destination : PosixPaths.join(destination, name);
    }

    private static Content checked(Content content, ModuleArguments arguments) {
        arguments
                .findFilled(CHECKSUM)
                .filter(wanted -> !wanted.equals(content.sha1()))
                .ifPresent(wanted -> {
                    throw failed(
                            "the source has the checksum " + content.sha1() + ", not the expected " + wanted + ".");
                });
        return content;
    }
}
