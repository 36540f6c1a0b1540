package dev.fabricbench.engine.config;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The file and the environment, which outranks it. */
record ConfigSources(
        Optional<Path> file, Map<String, ConfigValue> entries, Map<String, String> environment, Path directory) {
    /** The value under the last of the names that has one. An empty value stands for the default. */
    Optional<ConfigValue> find(String names) {
        Optional<ConfigValue> found = Optional.empty();
        for (String name : names.split(" ", -1)) {
            Optional<ConfigValue> value = name.contains(".") ? inFile(name) : inEnvironment("ANSIBLE_" + name);
            found = value.isPresent() ? value : found;
        }
        return found.filter(value -> !value.text().isEmpty());
    }

    /** A path in the file is relative to the file, and one in the environment to the working directory. */
    Path resolve(String path, ConfigValue origin) {
        Path base = file.filter(unused -> origin.location() != null)
                .map(Path::getParent)
                .orElse(directory);
        return ConfigPaths.resolve(path, base, directory, environment);
    }

    private Optional<ConfigValue> inFile(String name) {
        return Optional.ofNullable(entries.get(name))
                .or(() -> Optional.ofNullable(entries.get("DEFAULT" + name.substring(name.indexOf('.')))))
                .map(value -> new ConfigValue(
                        value.name(), value.text().replaceFirst("(?s)^([\"'])(.*)\\1$", "$2"), value.location()));
    }

    private Optional<ConfigValue> inEnvironment(String name) {
        return Optional.ofNullable(environment.get(name)).map(text -> new ConfigValue(name, text, null));
    }

    /** Leaves out the environment, which may hold secrets. */
    @Override
    public String toString() {
        return file.toString();
    }
}
