package dev.fabricbench.engine.config;

import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.template.python.Booleans;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.problem.Problem;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What ansible.cfg and the variables ANSIBLE_* ask for. Reading never fails, because bundled playbooks have to run
 * whatever the file holds: a setting that is wrong counts as not given, and {@link #requireSupported} reports it.
 */
public final class AnsibleConfig {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{|}}|\\{(host|uid|file)}|%-?[A-Za-z%]");
    private static final String STANDARD_ROLES_PATH = "/usr/share/ansible/roles:/etc/ansible/roles";
    private static final String KEYS_STAY_CHECKED =
            "does not turn off the checking of host keys here. A new key is accepted once, and a changed one is refused.";

    private final ConfigSources sources;
    private final boolean isGlobal;
    private final Map<Setting, ConfigValue> values = new EnumMap<>(Setting.class);
    private final Map<Keyword, Object> keywords = new EnumMap<>(Keyword.class);
    private final Map<String, String> login = new LinkedHashMap<>();
    private final List<Problem> problems = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    /** Looks for the file from this working directory. */
    public AnsibleConfig(Map<String, String> environment, Path directory) {
        Optional<Path> chosen = ConfigFile.findChosen(environment, directory, warnings::add);
        Optional<Path> file = chosen.or(() -> ConfigFile.findGlobal(environment, directory));
        isGlobal = chosen.isEmpty();
        sources = new ConfigSources(file, file.map(this::entriesOf).orElse(Map.of()), environment, directory);
        for (UnsupportedSetting setting : UnsupportedSetting.ALL) {
            sources.find(setting.names()).flatMap(setting::objectionTo).ifPresent(problems::add);
        }
        for (Setting setting : Setting.values()) {
            sources.find(setting.names()).ifPresent(value -> accept(setting, value));
        }
        readKeywords();
        readLogin();
    }

    /** Inventories often name Ansible's own Python as a host's. Nothing here runs it, so any Python will do. */
    public Map<String, @Nullable Object> magicVariables() {
        Map<String, @Nullable Object> variables = new LinkedHashMap<>();
        variables.put("ansible_config_file", sources.file().map(Path::toString).orElse(null));
        variables.put("ansible_playbook_python", "/usr/bin/python3");
        return variables;
    }

    /** Refuses settings that are wrong, or that a playbook could not count on. */
    public void requireSupported() {
        if (!problems.isEmpty()) {
            throw new ProblemException(ProblemException.Category.CANNOT_START, problems);
        }
    }

    /** What a command says if it goes on without {@link #requireSupported}, or after it. */
    public List<String> warnings() {
        return Stream.concat(
                        warnings.stream(),
                        problems.stream()
                                .map(problem ->
                                        problem + " It is passed over here, and would stop a playbook of your own."))
                .toList();
    }

    public List<String> inventory() {
        return paths(Setting.INVENTORY, ",").stream().map(Path::toString).toList();
    }

    /** Whether the inventory is that of the user's or the machine's file, and so not chosen for this folder or command. */
    public boolean hasOnlyGlobalInventory() {
        return isGlobal && find(Setting.INVENTORY).map(ConfigValue::location).isPresent();
    }

    public List<Path> rolesPath() {
        if (values.containsKey(Setting.ROLES_PATH)) {
            return paths(Setting.ROLES_PATH, ":");
        }
        ConfigValue home = sources.find("defaults.home HOME").orElse(new ConfigValue("home", "~/.ansible", null));
        return Stream.of((home.text() + "/roles:" + STANDARD_ROLES_PATH).split(":", -1))
                .map(path -> sources.resolve(path, home))
                .toList();
    }

    public Optional<Integer> forks() {
        return text(Setting.FORKS).map(Integer::valueOf);
    }

    public int verbosity() {
        return text(Setting.VERBOSITY).map(Integer::valueOf).orElse(0);
    }

    public boolean showsDiffs() {
        return isOn(Setting.DIFF);
    }

    public boolean asksBecomePassword() {
        return isOn(Setting.BECOME_ASK_PASS);
    }

    public List<String> tags() {
        return items(Setting.RUN_TAGS, ",");
    }

    public List<String> skipTags() {
        return items(Setting.SKIP_TAGS, ",");
    }

    /** How to log in, as host variables that everything else outranks. */
    public Map<String, String> login() {
        return Map.copyOf(login);
    }

    /** The keywords that every play starts with. */
    public Map<Keyword, Object> keywords() {
        return Map.copyOf(keywords);
    }

    /** The variables that every other one outranks. They are authored. */
    public Map<String, String> variables() {
        return text(Setting.ANSIBLE_MANAGED)
                .map(format -> PLACEHOLDER.matcher(format).replaceAll(found -> asTemplate(found.group())))
                .map(template -> Map.of("ansible_managed", template))
                .orElse(Map.of());
    }

    /** Ansible formats the text with str.format and strftime, and then evaluates it. */
    private static String asTemplate(String placeholder) {
        return switch (placeholder) {
            case "{{", "}}" -> placeholder.substring(1);
            case "{file}" -> "{{ template_path }}";
            case "{host}", "{uid}" -> "{{ template_" + StringUtils.strip(placeholder, "{}") + " }}";
            default -> "{{ template_mtime.strftime('" + placeholder + "') }}";
        };
    }

    private Map<String, ConfigValue> entriesOf(Path file) {
        try {
            return ConfigFile.parse(TextFiles.read(file), file.toString());
        } catch (ProblemException e) {
            problems.addAll(e.problems());
            return Map.of();
        }
    }

    private void accept(Setting setting, ConfigValue value) {
        String expected =
                switch (setting.kind()) {
                    case TEXT -> "";
                    // Ansible takes any other word for false, even "True # comment", which for no_log would print
                    // secrets.
                    case FLAG -> Booleans.parse(value.text()).isPresent() ? "" : "true or false";
                    case NUMBER -> value.text().matches("\\d{1,9}") ? "" : "a whole number";
                    case POSITIVE -> value.text().matches("[1-9]\\d{0,8}") ? "" : "a whole number above 0";
                };
        if (expected.isEmpty()) {
            values.put(setting, value);
        } else {
            problems.add(value.problem("must be " + expected + ", not '" + value.text() + "'."
                    + (value.text().contains("#") ? " A comment after a value starts with ';'." : "")));
        }
    }

    private void readKeywords() {
        keyword(Setting.TRANSPORT, Keyword.CONNECTION);
        keyword(Setting.STRATEGY, Keyword.STRATEGY);
        keyword(Setting.GATHERING, Keyword.GATHERING);
        keyword(Setting.NO_LOG, Keyword.NO_LOG);
        keyword(Setting.FORCE_HANDLERS, Keyword.FORCE_HANDLERS);
        keyword(Setting.ANY_ERRORS_FATAL, Keyword.ANY_ERRORS_FATAL);
        keyword(Setting.TASK_TIMEOUT, Keyword.TIMEOUT);
        keyword(Setting.POLL_INTERVAL, Keyword.POLL);
        keyword(Setting.BECOME, Keyword.BECOME);
        keyword(Setting.BECOME_USER, Keyword.BECOME_USER);
    }

    private void keyword(Setting setting, Keyword keyword) {
        find(setting).ifPresent(value -> {
            // Mitogen's strategies are Ansible's, only faster, and paramiko is another client for SSH.
            String text = keyword == Keyword.BECOME_USER
                    ? value.text()
                    : value.text().replaceFirst("^mitogen_", "").replaceFirst("^paramiko(_ssh)?$", "ssh");
            try {
                keyword.convert(text);
                keywords.put(keyword, text);
            } catch (ProblemException e) {
                problems.add(value.problem("is not supported with this value: " + e.getMessage()));
            }
        });
    }

    private void readLogin() {
        Map.of(
                        Setting.REMOTE_USER,
                        "ansible_user",
                        Setting.REMOTE_PORT,
                        "ansible_port",
                        Setting.TIMEOUT,
                        "ansible_timeout",
                        Setting.SSH_EXECUTABLE,
                        "ansible_ssh_executable",
                        Setting.BECOME_PASSWORD,
                        "ansible_become_password")
                .forEach((setting, variable) -> text(setting).ifPresent(text -> login.put(variable, text)));
        find(Setting.PRIVATE_KEY_FILE)
                .ifPresent(value -> login.put(
                        "ansible_ssh_private_key_file",
                        sources.resolve(value.text(), value).toString()));
        find(Setting.BECOME_PASSWORD_FILE).ifPresent(value -> passwordFile(value, "ansible_become_password"));
        find(Setting.CONNECTION_PASSWORD_FILE).ifPresent(value -> passwordFile(value, "ansible_password"));
        for (Setting setting : List.of(Setting.SSH_ARGS, Setting.SSH_COMMON_ARGS, Setting.SSH_EXTRA_ARGS)) {
            find(setting)
                    .ifPresent(value ->
                            sshArguments(value, "ansible_" + setting.name().toLowerCase(Locale.ROOT)));
        }
        find(Setting.HOST_KEY_CHECKING)
                .filter(value -> !isOn(Setting.HOST_KEY_CHECKING))
                .ifPresent(this::warnOfHostKeys);
    }

    private void sshArguments(ConfigValue value, String variable) {
        try {
            SshArguments arguments = SshArguments.of(value.text());
            login.put(variable, ShellWords.join(arguments.kept()));
            if (arguments.turnedOffChecking()) {
                warnOfHostKeys(value);
            }
        } catch (IllegalArgumentException e) {
            problems.add(value.problem("cannot be split into words: " + e.getMessage() + "."));
        }
    }

    private void warnOfHostKeys(ConfigValue value) {
        warnings.add(value.problem(KEYS_STAY_CHECKED).toString());
    }

    private void passwordFile(ConfigValue value, String variable) {
        Path file = sources.resolve(value.text(), value);
        if (Files.isExecutable(file)) {
            problems.add(
                    value.problem("names a program, which is not supported. Name a file that holds the password."));
            return;
        }
        try {
            login.put(variable, TextFiles.read(file).strip());
        } catch (ProblemException e) {
            problems.add(value.problem("cannot be read: " + e.getMessage()));
        }
    }

    private List<Path> paths(Setting setting, String separator) {
        return find(setting).stream()
                .flatMap(value -> items(setting, separator).stream().map(path -> sources.resolve(path, value)))
                .toList();
    }

    private List<String> items(Setting setting, String separator) {
        return Stream.of(text(setting).orElse("").split(separator, -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private boolean isOn(Setting setting) {
        return text(setting).flatMap(Booleans::parse).orElse(false);
    }

    private Optional<String> text(Setting setting) {
        return find(setting).map(ConfigValue::text);
    }

    private Optional<ConfigValue> find(Setting setting) {
        return Optional.ofNullable(values.get(setting));
    }
}
