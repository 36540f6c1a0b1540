package dev.fabricbench.engine.module.packages;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.HttpRequest;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.Scratch;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PosixPaths;
import dev.fabricbench.engine.yaml.Glob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

final class AptModule implements HostModule {
    private static final Option<List<String>> NAME = Option.texts(
                    "name", "Packages, as `name`, `name=1.2*` or `name>=1.2`.")
            .alias("package", "pkg");
    private static final Option<String> STATE = Option.text("state", "What they are to be.")
            .oneOf("present", "latest", "absent", "build-dep", "fixed")
            .orElse("present");
    private static final Option<String> DEB = Option.text("deb", "The path or URL of a package file.");
    private static final Option<String> UPGRADE = Option.text("upgrade", "Upgrade all packages.")
            .oneOf("no", "yes", "safe", "full", "dist")
            .orElse("no");
    private static final Option<Boolean> UPDATE_CACHE =
            Option.bool("update_cache", "Fetch the package lists first.").alias("update-cache");
    private static final Option<Long> CACHE_VALID_TIME = Option.integer(
                    "cache_valid_time", "Fetch them if they are older than this many seconds.")
            .orElse(0L);
    private static final Option<Long> RETRIES =
            Option.integer("update_cache_retries", "How often to try that.").orElse(5L);
    private static final Option<Long> LOCK_TIMEOUT = Option.integer(
                    "lock_timeout", "Seconds to wait for another program that uses apt.")
            .orElse(60L);
    private static final Option<Boolean> RECOMMENDS =
            Option.bool("install_recommends", "Install recommended packages.").alias("install-recommends");
    private static final Option<String> RELEASE =
            Option.text("default_release", "The release to prefer.").alias("default-release");
    private static final Option<String> DPKG_OPTIONS =
            Option.text("dpkg_options", "Options for dpkg.").orElse("force-confdef,force-confold");
    private static final Option<Boolean> PURGE = Option.flag("purge", "Remove configuration too.");
    private static final Option<Boolean> AUTOREMOVE = Option.flag("autoremove", "Remove what is no longer needed.");
    private static final Option<Boolean> AUTOCLEAN = Option.flag("autoclean", "Remove outdated downloads.");
    private static final Option<Boolean> CLEAN = Option.flag("clean", "Remove all downloads.");
    private static final Option<Boolean> FORCE_APT_GET =
            Option.flag("force_apt_get", "Has no effect: apt-get is always used.");
    private static final List<Map.Entry<Option<Boolean>, String>> SWITCHES = List.of(
            Map.entry(PURGE, "--purge"),
            Map.entry(AUTOREMOVE, "--auto-remove"),
            Map.entry(Option.flag("only_upgrade", "Install nothing new."), "--only-upgrade"),
            Map.entry(Option.flag("fail_on_autoremove", "Fail rather than remove a package."), "--no-remove"),
            Map.entry(
                    Option.flag("allow_downgrade", "Allow an older version.")
                            .alias("allow_downgrades", "allow-downgrade", "allow-downgrades"),
                    "--allow-downgrades"),
            Map.entry(
                    Option.flag("allow_unauthenticated", "Allow unsigned packages.")
                            .alias("allow-unauthenticated"),
                    "--allow-unauthenticated"),
            Map.entry(
                    Option.flag("allow_change_held_packages", "Change packages that are on hold."),
                    "--allow-change-held-packages"),
            Map.entry(Option.flag("force", "Pass `--force-yes`."), "--force-yes"));
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "apt", "Installs, upgrades or removes packages on Debian and Ubuntu.")
            .options(
                    NAME,
                    STATE,
                    DEB,
                    UPGRADE,
                    UPDATE_CACHE,
                    CACHE_VALID_TIME,
                    RETRIES,
                    LOCK_TIMEOUT,
                    RECOMMENDS,
                    RELEASE,
                    DPKG_OPTIONS,
                    AUTOCLEAN,
                    CLEAN,
                    FORCE_APT_GET)
            .options(SWITCHES.stream().<Option<?>>map(Map.Entry::getKey).toList())
            .atMostOneOf(NAME, DEB, UPGRADE)
            .unsupported("policy_rc_d", "update_cache_retry_max_delay", "auto_install_module_deps")
            .returns("cache_updated", "stdout", "stdout_lines", "stderr")
            .differs(
                    "Fetching the lists counts as a change, in a task that does nothing else, even if they were the same.")
            .build();
    private static final long PATIENCE_SECONDS = 30;

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        Apt apt = new Apt(TaskHost.of(context), Duration.ofSeconds(arguments.get(LOCK_TIMEOUT)));
        Duration validity = Duration.ofSeconds(arguments.get(CACHE_VALID_TIME));
        boolean updated = (arguments.find(UPDATE_CACHE).orElse(false) || !validity.isZero())
                && apt.update(validity, arguments.get(RETRIES));
        if (arguments.get(CLEAN)) {
            apt.node().change(TaskHost.tool("apt-get", "clean"), "remove apt's downloads");
        }
        ModuleResult result = arguments
                .findFilled(DEB)
                .map(file -> installFile(apt, file, arguments))
                .or(() -> work(apt, arguments))
                .orElse(ModuleResult.changedIf(updated || arguments.get(CLEAN)));
        return result.with("cache_updated", updated);
    }

    /** Nothing if the task asks for no more than fresh lists. */
    private static Optional<ModuleResult> work(Apt apt, ModuleArguments arguments) {
        List<String> names = PackageManager.names(arguments.get(NAME));
        String state = arguments.get(STATE);
        String upgrade = names.equals(List.of("*")) && state.equals("latest") ? "yes" : arguments.get(UPGRADE);
        if (!upgrade.equals("no")) {
            CommandWords verb = upgrade.matches("dist|full")
                    ? CommandWords.of("dist-upgrade")
                    : CommandWords.of("upgrade", "--with-new-pkgs");
            return Optional.of(
                    apt.transaction(options(arguments).add(verb.list()).list()));
        }
        if (state.equals("fixed")) {
            return Optional.of(apt.transaction(options(arguments)
                    .add("--fix-broken", "install", "--")
                    .add(names)
                    .list()));
        }
        if (names.isEmpty()) {
            return Stream.of(AUTOREMOVE, AUTOCLEAN)
                    .filter(arguments::get)
                    .map(chore ->
                            apt.transaction(options(arguments).add(chore.name()).list()))
                    .reduce(ModuleResult::and);
        }
        List<String> operands =
                switch (state) {
                    case "absent" -> toRemove(apt.node(), names, arguments.get(PURGE));
                    case "present" -> toInstall(apt.node(), names);
                    default ->
                        names.stream()
                                .map(name -> StringUtils.substringBefore(name, ">="))
                                .toList();
                };
        String verb = state.equals("absent") ? "remove" : state.equals("build-dep") ? state : "install";
        return Optional.of(
                operands.isEmpty()
                        ? ModuleResult.ok()
                        : apt.transaction(
                                options(arguments).add(verb, "--").add(operands).list()));
    }

    /** Only what is missing, because apt-get would upgrade the rest. */
    private static List<String> toInstall(TaskHost node, List<String> names) {
        List<DebianPackage> installed = DebianPackage.all(node).stream()
                .filter(DebianPackage::installed)
                .toList();
        List<String> missing = new ArrayList<>();
        for (String written : names) {
            String name = StringUtils.substringBefore(written, ">=");
            String least = StringUtils.substringAfter(written, ">=");
            boolean satisfied = !Glob.hasWildcards(StringUtils.substringBefore(name, "="))
                    && installed.stream()
                            .filter(DebianPackage.named(name))
                            .anyMatch(known -> least.isEmpty() || isAtLeast(node, known.version(), least));
            if (!satisfied) {
                missing.add(least.isEmpty() ? name : candidateOfAtLeast(node, name, least));
            }
        }
        return missing;
    }

    private static String candidateOfAtLeast(TaskHost node, String name, String least) {
        String candidate = Lines.settings(
                        node.output(TaskHost.tool("apt-cache", "policy", "--", name), "look up " + name), ':')
                .getOrDefault("Candidate", "(none)");
        if (candidate.equals("(none)") || !isAtLeast(node, candidate, least)) {
            throw failed("no available installation candidate for " + name + ">=" + least);
        }
        return name;
    }

    private static List<String> toRemove(TaskHost node, List<String> names, boolean purge) {
        List<Predicate<DebianPackage>> wanted =
                names.stream().map(DebianPackage::named).toList();
        return DebianPackage.all(node).stream()
                .filter(known -> (known.installed() || purge) && wanted.stream().anyMatch(name -> name.test(known)))
                .map(DebianPackage::fullName)
                .toList();
    }

    private static ModuleResult installFile(Apt apt, String source, ModuleArguments arguments) {
        TaskHost node = apt.node();
        try (Scratch scratch = Scratch.inside(node, "/tmp")) {
            String path = source.contains("://") ? scratch.file("package.deb") : node.expand(source);
            if (source.contains("://")) {
                new HttpRequest(node, source).patience(PATIENCE_SECONDS).download(path);
            }
            String identity = node.output(
                    TaskHost.tool("dpkg-deb", "--showformat=${Package}=${Version}", "--show", "--", path),
                    "read the package");
            return toInstall(node, List.of(identity)).isEmpty()
                    ? ModuleResult.ok()
                    : apt.transaction(options(arguments)
                            .add("install", "--", PosixPaths.join(".", path))
                            .list());
        }
    }

    private static boolean isAtLeast(TaskHost node, String version, String least) {
        return node.run(TaskHost.tool("dpkg", "--compare-versions", version, "ge", least))
                .succeeded();
    }

    private static CommandWords options(ModuleArguments arguments) {
        CommandWords words = CommandWords.of().option("-t", arguments.findFilled(RELEASE));
        arguments.find(RECOMMENDS).ifPresent(wanted -> words.add("-o", "APT::Install-Recommends=" + wanted));
        for (String option : StringUtils.split(arguments.get(DPKG_OPTIONS), ", ")) {
            words.add("-o", "Dpkg::Options::=--" + option);
        }
        SWITCHES.forEach(entry -> words.addIf(arguments.get(entry.getKey()), entry.getValue()));
        return words;
    }
}
