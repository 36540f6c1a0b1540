package dev.fabricbench.cli;

import static java.util.Objects.requireNonNullElse;

import picocli.CommandLine;

/** What this build calls itself. */
final class Version implements CommandLine.IVersionProvider {
    static String describe() {
        return "fabricbench ".concat(number());
    }

    static String number() {
        return requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    @Override
    public String[] getVersion() {
        return new String[] {describe()};
    }
}
