package dev.fabricbench.engine.inventory;

import dev.fabricbench.engine.yaml.VariableFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The group_vars and host_vars in one folder, each read once. */
final class VariableFolder {
    private final Path groupFolder;
    private final Path hostFolder;
    private final Map<String, Map<String, @Nullable Object>> byGroup = new ConcurrentHashMap<>();

    VariableFolder(Path folder) {
        groupFolder = folder.resolve("group_vars");
        hostFolder = folder.resolve("host_vars");
    }

    Map<String, @Nullable Object> ofGroup(String group) {
        return byGroup.computeIfAbsent(group, name -> read(groupFolder, name));
    }

    Map<String, @Nullable Object> ofHost(String host) {
        return read(hostFolder, host);
    }

    private static Map<String, @Nullable Object> read(Path folder, String name) {
        // A node can choose a name through add_host or group_by, so a name never leads out of the folder.
        boolean isFileName = !name.isEmpty() && !name.contains("/") && !name.startsWith(".");
        return isFileName && Files.isDirectory(folder) ? VariableFiles.read(folder, name) : Map.of();
    }
}
