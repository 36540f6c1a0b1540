package dev.fabricbench.engine.config;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.engine.playbook.UserPaths;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Paths as Ansible's settings may write them. */
final class ConfigPaths {
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\w+)|\\{(\\w+)})");

    private ConfigPaths() {}

    /** Fills in {@code ~}, {@code $NAME} and <code>{{CWD}}</code>, and takes what is relative from the base. */
    static Path resolve(String written, Path base, Path workingDirectory, Map<String, String> environment) {
        String path = VARIABLE.matcher(written.replace("{{CWD}}", workingDirectory.toString()))
                .replaceAll(name -> Matcher.quoteReplacement(
                        environment.getOrDefault(requireNonNullElse(name.group(1), name.group(2)), name.group())));
        if (path.equals("~") || path.startsWith("~/")) {
            path = environment.getOrDefault("HOME", System.getProperty("user.home")) + path.substring(1);
        }
        return base.resolve(UserPaths.expand(path)).normalize();
    }
}
