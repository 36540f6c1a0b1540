package dev.fabricbench.bench.locate;

import dev.fabricbench.bench.fabric.RemoteHost;
import java.util.List;
import java.util.Set;

/**
 * A program to look for.
 *
 * @param variable the host variable that gives its path
 * @param advice how to get it, as a clause: "install ucx-utils"
 * @param folders globs for where else it may be: within an MPI or a suite's folder, or else absolute
 * @param libraries globs for the folders that it needs on its library path, if they exist
 */
public record Program(
        String name,
        String variable,
        boolean needsMpi,
        String advice,
        Set<Trait> traits,
        List<String> folders,
        List<String> libraries) {
    public enum Trait {
        /** It is one of several in a folder, and the path variable names that folder. */
        IN_SUITE,
        /** It answers {@code --version}, and its usual output does not say. */
        TELLS_VERSION
    }

    public Program(String name, String variable, boolean needsMpi, String advice) {
        this(name, variable, needsMpi, advice, Set.of());
    }

    public Program(String name, String variable, boolean needsMpi, String advice, Set<Trait> traits) {
        this(name, variable, needsMpi, advice, traits, List.of(), List.of());
    }

    public Program alsoIn(String... folders) {
        return new Program(name, variable, needsMpi, advice, traits, List.of(folders), libraries);
    }

    public Program withLibraries(String... libraries) {
        return new Program(name, variable, needsMpi, advice, traits, folders, List.of(libraries));
    }

    /** Where the set-up roles build it. */
    String ownBuild() {
        return "/opt/fabricbench/" + stem().replace('_', '-');
    }

    /** The start of its host variables' names: {@code imb} for {@code imb_path}. */
    String stem() {
        return variable.replaceFirst("_path$", "");
    }

    String prefixVariable() {
        return stem() + "_command_prefix";
    }

    /** The path that the host's variables give, or else the bare name. */
    String wantedOn(RemoteHost host) {
        return host.settings()
                .step()
                .programPath(stem())
                .map(path -> traits.contains(Trait.IN_SUITE) && !path.endsWith("/" + name)
                        ? path.replaceFirst("/*$", "/" + name)
                        : path)
                .orElse(name);
    }
}
