package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds a user's files as Ansible does: in the task's role, beside the task's file, then beside the playbook. */
public record SearchPath(Context context) {
    /** Gives the playbook's folder. */
    public Path base() {
        return Path.of(context.variable("playbook_dir") instanceof String folder ? folder : "")
                .toAbsolutePath();
    }

    public String expandHome(String path) {
        if (!path.startsWith("~")) {
            return path;
        }
        if (!path.equals("~") && !path.startsWith("~/")) {
            throw new TemplateException("another user's home (~name) is not supported. Write the whole path");
        }
        return context.evaluation().environment().getOrDefault("HOME", System.getProperty("user.home"))
                + path.substring(1);
    }

    /** Lists the folders to search, each after its subfolder for this kind of file, such as "templates". */
    public List<Path> folders(String subfolder) {
        List<Path> roots = new ArrayList<>();
        if (context.variable("ansible_search_path") instanceof List<?> folders) {
            for (Object folder : folders) {
                roots.add(Path.of(Texts.require(folder)).toAbsolutePath());
            }
        }
        roots.add(base());
        Set<Path> folders = new LinkedHashSet<>();
        for (Path root : roots) {
            folders.add(root.resolve(subfolder));
            folders.add(root);
        }
        return new ArrayList<>(folders);
    }

    public Optional<Path> find(String subfolder, String name) {
        for (Path folder : folders(subfolder)) {
            Path candidate = folder.resolve(expandHome(name));
            if (Files.exists(candidate)) {
                return Optional.of(candidate.normalize());
            }
        }
        return Optional.empty();
    }

    public Path require(String subfolder, String name) {
        return find(subfolder, name)
                .orElseThrow(() -> new TemplateException("the file '" + name + "' "
                        + (name.startsWith("/") || name.startsWith("~")
                                ? "does not exist on this machine"
                                : "is in none of " + folders(subfolder))));
    }
}
