package dev.fabricbench.bench.locate;

import dev.fabricbench.bench.fabric.RemoteHost;
import java.util.Set;

/**
 * A program to look for.
 *
 * @param variable the host variable that gives its path
 * @param advice how to get it, as a clause: "install ucx-utils"
 */
public record Program(String name, String variable, boolean needsMpi, String advice, Set<Trait> traits) {
    public enum Trait {
        /** It is one of several in a folder, and the path variable names that folder. */
        IN_SUITE,
        /** It answers {@code --version}, and its usual output does not say. */
        TELLS_VERSION
    }

    public Program(String name, String variable, boolean needsMpi, String advice) {
        this(name, variable, needsMpi, advice, Set.of());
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
