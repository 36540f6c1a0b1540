package dev.fabricbench.engine.module.packages;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.module.spec.OptionType;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

final class DnfModule implements HostModule {
    private static final Option<List<String>> NAME = Option.texts(
                    "name", "Packages, `@groups`, or paths or URLs of package files.")
            .alias("pkg");
    private static final Option<String> STATE = Option.text("state", "What they are to be.")
            .oneOf("present", "installed", "latest", "absent", "removed")
            .orElse("present");
    private static final Option<Boolean> UPDATE_CACHE =
            Option.flag("update_cache", "Fetch the package lists first.").alias("expire-cache");
    private static final Option<Boolean> UPDATE_ONLY =
            Option.flag("update_only", "With `latest`, install nothing new.");
    private static final Option<Boolean> AUTOREMOVE = Option.flag("autoremove", "Remove what is no longer needed.");
    private static final Option<Boolean> DISABLE_GPG_CHECK =
            Option.flag("disable_gpg_check", "Allow unsigned packages.");
    private static final Option<String> INSTALLROOT =
            Option.text("installroot", "The root to install under.").orElse("/");
    private static final Option<Long> LOCK_TIMEOUT =
            Option.integer("lock_timeout", "Has no effect: dnf waits for its lock.");
    private static final List<Map.Entry<Option<?>, String>> SETTINGS = List.of(
            Map.entry(Option.texts("enablerepo", "Repositories to use as well."), "--enablerepo="),
            Map.entry(Option.texts("exclude", "Packages to leave alone."), "--exclude="),
            Map.entry(
                    Option.text("disable_excludes", "`all`, `main` or a repository whose excludes do not count."),
                    "--disableexcludes="),
            Map.entry(Option.text("conf_file", "Another configuration."), "--config="),
            Map.entry(Option.text("releasever", "Another release."), "--releasever="),
            Map.entry(Option.bool("install_weak_deps", "Install recommended packages."), "--setopt=install_weak_deps="),
            Map.entry(Option.bool("sslverify", "Check the repositories' certificates."), "--setopt=sslverify="));
    private static final Option<List<String>> DISABLEREPO = Option.texts("disablerepo", "Repositories not to use.");
    private static final List<Map.Entry<Option<Boolean>, String>> SWITCHES = List.of(
            Map.entry(DISABLE_GPG_CHECK, "--nogpgcheck"),
            Map.entry(Option.flag("allowerasing", "Remove packages that conflict."), "--allowerasing"),
            Map.entry(Option.flag("skip_broken", "Pass over packages that cannot be installed."), "--skip-broken"),
            Map.entry(Option.flag("nobest", "Accept an older version."), "--nobest"),
            Map.entry(Option.flag("security", "Upgrade only for security."), "--security"),
            Map.entry(Option.flag("bugfix", "Upgrade only for fixes."), "--bugfix"),
            Map.entry(Option.flag("cacheonly", "Download nothing."), "--cacheonly"));
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "dnf", "Installs, upgrades or removes packages on Red Hat and its kin, with dnf or else yum.")
            .alsoBuiltin("yum")
            .alsoBuiltin("dnf5")
            .options(NAME, STATE, UPDATE_CACHE, UPDATE_ONLY, AUTOREMOVE, INSTALLROOT, LOCK_TIMEOUT, DISABLEREPO)
            .options(SETTINGS.stream().<Option<?>>map(Map.Entry::getKey).toList())
            .options(SWITCHES.stream().<Option<?>>map(Map.Entry::getKey).toList())
            .unsupported(
                    "allow_downgrade",
                    "best",
                    "disable_plugin",
                    "download_dir",
                    "download_only",
                    "enable_plugin",
                    "install_repoquery",
                    "list",
                    "use_backend",
                    "validate_certs")
            .returns("rc", "stdout", "stdout_lines", "stderr")
            .differs("`results` is not returned. Naming an older version downgrades a package, as the command does.")
            .build();
    private static final Script INSTALLED = TaskHost.script(DnfModule.class, "rpm-installed.sh");
    /** "Install  2 Packages" from yum and dnf 4, " Installing:  2 packages" from dnf 5. */
    private static final Pattern CHANGE =
            Pattern.compile("(?m)^ ?(Install|Upgrad|Remov|Downgrad|Reinstall)\\w*:? +[1-9]\\d* [Pp]ackage");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        List<String> names = PackageManager.names(arguments.get(NAME));
        boolean absent = arguments.get(STATE).matches("absent|removed");
        CommandWords query = CommandWords.of("--root=" + arguments.get(INSTALLROOT), String.valueOf(!absent))
                .add(names.stream().filter(DnfModule::isPlain).toList());
        List<String> answer = node.output(INSTALLED.call(query.list()), "list the packages")
                .lines()
                .toList();
        List<String> installed = answer.subList(1, answer.size());
        List<String> dnf = options(answer.get(0), arguments);
        if (arguments.get(UPDATE_CACHE)) {
            node.change(
                    CommandWords.of()
                            .add(dnf)
                            .add("--assumeyes", "--refresh", "makecache")
                            .tool(),
                    "fetch the package lists");
        }
        if (names.isEmpty()) {
            return arguments.get(AUTOREMOVE) ? transaction(node, dnf, "autoremove", names) : ModuleResult.ok();
        }
        Map<String, List<String>> byVerb = new TreeMap<>();
        for (String name : names) {
            verb(name, installed.contains(name), absent, arguments)
                    .ifPresent(verb -> byVerb.computeIfAbsent(verb, unused -> new ArrayList<>())
                            .add(name));
        }
        ModuleResult result = ModuleResult.ok().with("rc", 0);
        for (Map.Entry<String, List<String>> work : byVerb.entrySet()) {
            result = result.isFailed() ? result : result.and(transaction(node, dnf, work.getKey(), work.getValue()));
        }
        return result;
    }

    private static Optional<String> verb(String name, boolean installed, boolean absent, ModuleArguments arguments) {
        if (absent) {
            return installed || !isPlain(name) ? Optional.of("remove") : Optional.empty();
        }
        if (!arguments.get(STATE).equals("latest")) {
            return installed ? Optional.empty() : Optional.of("install");
        }
        if (installed || name.equals("*")) {
            return Optional.of("upgrade");
        }
        return arguments.get(UPDATE_ONLY)
                ? Optional.of("upgrade").filter(unused -> !isPlain(name))
                : Optional.of("install");
    }

    /** Whether rpm can tell if it is installed. About groups, files, wildcards and ranges only dnf can. */
    private static boolean isPlain(String name) {
        return !name.matches("@.*|.*\\.rpm|.*[*?\\[<>= ].*");
    }

    private static ModuleResult transaction(TaskHost node, List<String> dnf, String verb, List<String> names) {
        CommandWords words = CommandWords.of().add(dnf).add(node.checkMode() ? "--assumeno" : "--assumeyes", verb);
        if (names.stream().anyMatch(name -> name.startsWith("-"))) {
            throw failed("dnf: a package's name cannot start with '-'.");
        }
        words.add(names.equals(List.of("*")) && verb.equals("upgrade") ? List.of() : names);
        CommandResult ended =
                node.run(words.tool().withListener(node.context().console().liveOutput()));
        // Answering no makes dnf fail.
        boolean declined =
                node.checkMode() && CHANGE.matcher(ended.stdout().text()).find();
        return PackageManager.outcome(ended, ended.succeeded() || declined, CHANGE);
    }

    private static List<String> options(String program, ModuleArguments arguments) {
        CommandWords words = CommandWords.of(
                        program, "--setopt=clean_requirements_on_remove=" + arguments.get(AUTOREMOVE))
                .addIf(!arguments.get(DISABLE_GPG_CHECK), "--setopt=localpkg_gpgcheck=true")
                .addIf(arguments.has(INSTALLROOT), "--installroot=" + arguments.get(INSTALLROOT));
        PackageManager.names(arguments.get(DISABLEREPO))
                .forEach(repository -> words.add("--disablerepo=" + repository));
        for (Map.Entry<Option<?>, String> setting : SETTINGS) {
            arguments
                    .find(setting.getKey())
                    .map(OptionType.TEXTS::convert)
                    .map(PackageManager::names)
                    .orElse(List.of())
                    .forEach(value -> words.add(setting.getValue() + value));
        }
        SWITCHES.forEach(entry -> words.addIf(arguments.get(entry.getKey()), entry.getValue()));
        return words.list();
    }
}
