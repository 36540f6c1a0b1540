package dev.fabricbench.engine.module.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.node.WriteOptions;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.yaml.Glob;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.lang3.StringUtils;

final class KnownHostsModule implements HostModule {
    private static final Option<String> NAME =
            Option.text("name", "The host, or `[host]:port`.").alias("host").required();
    private static final Option<String> KEY = Option.text("key", "Its lines, as ssh-keyscan prints them.");
    private static final Option<String> STATE = Option.text("state", "Without `key`, `absent` forgets the host.")
            .oneOf("present", "absent")
            .orElse("present");
    private static final Option<String> PATH = Option.text("path", "The file.").orElse("~/.ssh/known_hosts");
    private static final Option<Boolean> HASH_HOST = Option.flag("hash_host", "Write the name hashed.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("known_hosts", "Adds or removes a host's SSH key.")
            .options(NAME, KEY, STATE, PATH, HASH_HOST)
            .returns("name", "path", "state")
            .differs(
                    "Forgetting a host leaves no `.old` file. Adding or removing an authority or a revoked key keeps the host's own key of that type, which Ansible drops.")
            .build();
    private static final String HASHED = "|1|";
    private static final int SALT_LENGTH = 20;

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        String host = arguments.get(NAME).toLowerCase(Locale.ROOT);
        boolean present = arguments.get(STATE).equals("present");
        List<KeyLine> keys = KeyLine.parseAll(arguments.find(KEY).orElse(""));
        if (present && keys.isEmpty()) {
            return ModuleResult.failed("No key specified when adding a host");
        }
        if (!arguments.get(HASH_HOST) && !keys.stream().allMatch(key -> isFor(key, host))) {
            return ModuleResult.failed("known_hosts: the line in 'key' is not for the host '" + host + "'.")
                    .with("rc", 1);
        }
        String path = node.expand(arguments.get(PATH));
        return TextEditor.of(node, WriteOptions.of(Attributes.NONE))
                .editLines(
                        path,
                        lines -> present ? add(lines, host, keys, arguments.get(HASH_HOST)) : remove(lines, host, keys))
                .with("name", arguments.get(NAME))
                .with("path", path)
                .with("state", arguments.get(STATE));
    }

    private static List<String> add(List<String> lines, String host, List<KeyLine> keys, boolean hash) {
        List<String> edited = new ArrayList<>(lines);
        for (KeyLine key : keys) {
            Predicate<KeyLine> rival = found -> isFor(found, host)
                    && found.type().equals(key.type())
                    && marker(found).equals(marker(key));
            Predicate<KeyLine> same = found -> found.key().equals(key.key())
                    && ((hash || names(key).startsWith(HASHED))
                            ? names(found).startsWith(HASHED)
                            : names(found).equals(names(key)));
            if (edited.stream().noneMatch(holding(rival.and(same)))) {
                // A host has one key of a type, but may be vouched for by several authorities.
                edited.removeIf(holding(rival.and(found -> marker(found).isEmpty())));
                byte[] salt = new byte[SALT_LENGTH];
                ThreadLocalRandom.current().nextBytes(salt);
                edited.add((hash ? key.withPrefix(marker(key) + hashed(host, salt)) : key).text());
            }
        }
        return edited;
    }

    private static List<String> remove(List<String> lines, String host, List<KeyLine> keys) {
        Predicate<KeyLine> doomed = found -> isFor(found, host)
                && (keys.isEmpty()
                        ? marker(found).isEmpty()
                        : keys.stream()
                                .anyMatch(key -> key.type().equals(found.type())
                                        && marker(key).equals(marker(found))
                                        // Several authorities may vouch for a host, and several of its keys be revoked.
                                        && (marker(key).isEmpty() || key.key().equals(found.key()))));
        return lines.stream().filter(holding(doomed).negate()).toList();
    }

    private static Predicate<String> holding(Predicate<KeyLine> test) {
        return line -> KeyLine.parse(line).filter(test).isPresent();
    }

    private static boolean isFor(KeyLine line, String host) {
        String names = names(line);
        if (names.matches("\\|1\\|[A-Za-z0-9+/]{27}=\\|.*")) {
            return names.equals(
                    hashed(host, Base64.getDecoder().decode(StringUtils.substringBetween(names, HASHED, "|"))));
        }
        List<String> patterns = List.of(names.toLowerCase(Locale.ROOT).split(",", -1));
        Predicate<String> matches = pattern ->
                Glob.compile(pattern.replace("[", "[[]")).matcher(host).matches();
        return patterns.stream().anyMatch(matches)
                && patterns.stream()
                        .noneMatch(pattern -> pattern.startsWith("!") && matches.test(pattern.substring(1)));
    }

    /** "@cert-authority " or "@revoked ", or an empty text. */
    private static String marker(KeyLine line) {
        return line.prefix().startsWith("@") ? Lines.words(line.prefix()).get(0) + " " : "";
    }

    private static String names(KeyLine line) {
        return line.prefix().replaceFirst("^@\\S+\\s*", "");
    }

    private static String hashed(String host, byte[] salt) {
        try {
            Mac mac = Mac.getInstance("HmacSHA1");
            mac.init(new SecretKeySpec(salt, "HmacSHA1"));
            Base64.Encoder base64 = Base64.getEncoder();
            return HASHED + base64.encodeToString(salt) + "|"
                    + base64.encodeToString(mac.doFinal(host.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
