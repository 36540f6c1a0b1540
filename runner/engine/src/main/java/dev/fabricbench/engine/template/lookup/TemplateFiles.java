package dev.fabricbench.engine.template.lookup;

import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Syntax;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Variable;
import dev.fabricbench.engine.template.language.Context;
import dev.fabricbench.engine.template.language.SearchPath;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Renders a template file, with the variables and the folders for includes that Ansible gives it. */
public final class TemplateFiles {
    private TemplateFiles() {}

    public static @Nullable Object render(Path file, @Nullable String destination, Syntax syntax, Context context) {
        Path absolute = file.toAbsolutePath().normalize();
        List<Path> folders = new SearchPath(context).folders("templates");
        folders.add(destination == null ? 0 : folders.size(), Objects.requireNonNull(absolute.getParent()));
        Scope scope = Scope.data(Map.of("ansible_managed", "Ansible managed"))
                .with(context.scope())
                .with(new Facts(absolute, destination, folders));
        return new Context(context.evaluation(), scope).render(file, syntax, folders);
    }

    /** The variables that describe the template. Few templates use them, so each is found only when asked for. */
    private record Facts(Path file, @Nullable String destination, List<Path> folders) implements Scope {
        @Override
        public Set<String> names() {
            return Set.of(
                    "template_path",
                    "template_fullpath",
                    "template_destpath",
                    "template_host",
                    "template_uid",
                    "template_mtime",
                    "template_run_date");
        }

        @Override
        public @Nullable Variable find(String name) {
            try {
                return switch (name) {
                    case "template_path" ->
                        Variable.data(folders.stream()
                                .filter(file::startsWith)
                                .findFirst()
                                .orElseThrow()
                                .relativize(file));
                    case "template_fullpath" -> Variable.data(file);
                    case "template_destpath" -> Variable.data(destination);
                    case "template_host" ->
                        Variable.data(InetAddress.getLocalHost().getHostName());
                    case "template_uid" -> Variable.data(Files.getOwner(file).getName());
                    case "template_mtime" ->
                        local(Files.getLastModifiedTime(file).toInstant());
                    case "template_run_date" -> local(Instant.now());
                    default -> null;
                };
            } catch (IOException e) {
                throw new TemplateException("cannot find " + name + ": " + e.getMessage());
            }
        }

        private static Variable local(Instant time) {
            return Variable.data(LocalDateTime.ofInstant(time.truncatedTo(ChronoUnit.MICROS), ZoneId.systemDefault()));
        }
    }
}
