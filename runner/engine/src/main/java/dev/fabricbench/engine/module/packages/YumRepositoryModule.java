package dev.fabricbench.engine.module.packages;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.node.WriteOptions;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.module.spec.OptionType;
import dev.fabricbench.engine.module.text.IniSection;
import dev.fabricbench.engine.template.python.PosixPaths;
import dev.fabricbench.engine.template.python.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

final class YumRepositoryModule implements HostModule {
    private static final Option<String> NAME =
            Option.text("name", "The repository's id.").required();
    private static final Option<String> STATE = Option.text("state", "Whether it is to exist.")
            .oneOf("present", "absent")
            .orElse("present");
    private static final Option<String> DESCRIPTION = Option.text("description", "Its name for people.");
    private static final Option<String> FILE = Option.text("file", "Its file, without `.repo`; by default its id.");
    private static final Option<String> REPOSDIR =
            Option.text("reposdir", "The folder.").orElse("/etc/yum.repos.d");
    private static final String AS_IN_DNF = "As in dnf.conf.";
    private static final List<Option<?>> SETTINGS = Stream.of(
                    Stream.of("baseurl", "gpgkey", "exclude", "includepkgs")
                            .map(name -> Option.of(name, OptionType.TEXTS, AS_IN_DNF)),
                    Stream.of(
                                    "enabled",
                                    "gpgcheck",
                                    "repo_gpgcheck",
                                    "sslverify",
                                    "skip_if_unavailable",
                                    "module_hotfixes",
                                    "countme")
                            .map(name -> Option.bool(name, AS_IN_DNF)),
                    Stream.of(
                                    "metalink",
                                    "mirrorlist",
                                    "metadata_expire",
                                    "priority",
                                    "cost",
                                    "timeout",
                                    "retries",
                                    "proxy",
                                    "proxy_username",
                                    "proxy_password",
                                    "username",
                                    "password",
                                    "sslcacert",
                                    "sslclientcert",
                                    "sslclientkey")
                            .map(name -> Option.text(name, AS_IN_DNF)))
            .<Option<?>>flatMap(options -> options)
            .toList();
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "yum_repository", "Adds or removes a source of packages for dnf and yum.")
            .options(NAME, STATE, DESCRIPTION, FILE, REPOSDIR)
            .options(SETTINGS)
            .and(Attributes::declare)
            .unsupported(
                    "async",
                    "bandwidth",
                    "enablegroups",
                    "failovermethod",
                    "ip_resolve",
                    "keepalive",
                    "s3_enabled",
                    "throttle")
            .returns("repo", "state")
            .differs("A file whose last repository is removed stays, empty.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        String name = arguments.get(NAME);
        boolean present = arguments.get(STATE).equals("present");
        List<String> body = present ? body(arguments) : List.of();
        String path = PosixPaths.join(
                arguments.get(REPOSDIR), arguments.findFilled(FILE).orElse(name) + ".repo");
        return TextEditor.of(TaskHost.of(context), WriteOptions.from(arguments))
                .editLines(path, lines -> {
                    IniSection section = IniSection.find(lines, Optional.of(name));
                    return present ? section.withBody(body) : section.removed();
                })
                .with("repo", name)
                .with("state", arguments.get(STATE));
    }

    private static List<String> body(ModuleArguments arguments) {
        Map<String, String> settings = new TreeMap<>();
        SETTINGS.forEach(option ->
                arguments.find(option).ifPresent(value -> settings.put(option.name(), text(option.name(), value))));
        if (!arguments.has(DESCRIPTION)
                || Stream.of("baseurl", "metalink", "mirrorlist").noneMatch(settings::containsKey)) {
            throw failed("yum_repository: give 'description', and one of 'baseurl', 'metalink' and 'mirrorlist'.");
        }
        settings.put("name", arguments.get(DESCRIPTION));
        StringBuilder body = new StringBuilder();
        settings.forEach((key, value) -> body.append(key)
                .append(" = ")
                .append(value.replace("\n", "\n\t"))
                .append('\n'));
        return body.append('\n').toString().lines().toList();
    }

    private static String text(String name, Object value) {
        if (value instanceof Boolean on) {
            return on ? "1" : "0";
        }
        return value instanceof List<?> items
                ? Texts.join(name.matches("baseurl|gpgkey") ? "\n" : " ", items)
                : value.toString();
    }
}
