package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.connection.UnreachableException.Step;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One SSH server with all its settings worked out: a host, or a bastion on the way to it.
 *
 * @param given the options on the endpoint's command line
 * @param options those and the ones from configuration files
 */
record SshServer(
        SshEndpoint endpoint, SshOptions given, SshOptions options, Optional<SshServer> bastion, boolean isBastion) {
    private static final int MOST_BASTIONS = 8;
    private static final List<String> DEFAULT_KEYS = List.of("~/.ssh/id_rsa", "~/.ssh/id_ecdsa", "~/.ssh/id_ed25519");
    /** ssh lists files without quotes, so only a space before the start of a path separates two. */
    private static final Pattern BETWEEN_FILES = Pattern.compile("\\s+(?=[/~])");

    static SshServer resolve(SshEndpoint endpoint, Cancellation cancellation) {
        return resolve(endpoint, 0, cancellation);
    }

    private static SshServer resolve(SshEndpoint endpoint, int depth, Cancellation cancellation) {
        SshOptions given = SshOptions.ofArguments(endpoint.arguments());
        boolean withoutFiles = given.get(SshOptions.CONFIG_FILE)
                .filter(file -> file.equals("/dev/null") || file.equals("none"))
                .isPresent();
        SshOptions options =
                withoutFiles ? given : SshConfig.resolve(endpoint, cancellation).orElse(given);
        Optional<String> jumps = options.enabled("proxyjump");
        if (jumps.isPresent() && depth == MOST_BASTIONS) {
            throw badSetting(endpoint, "ProxyJump leads in a circle through " + endpoint.address());
        }
        Optional<SshServer> bastion =
                jumps.map(hops -> resolve(lastHop(endpoint, given, hops), depth + 1, cancellation));
        return new SshServer(endpoint, given, options, bastion, depth > 0);
    }

    /** Like ssh, it gives a bastion the configuration file but none of the host's other arguments. */
    private static SshEndpoint lastHop(SshEndpoint endpoint, SshOptions given, String hops) {
        List<String> arguments = new ArrayList<>();
        given.get(SshOptions.CONFIG_FILE).ifPresent(file -> arguments.addAll(List.of("-F", file)));
        int comma = hops.lastIndexOf(',');
        if (comma >= 0) {
            arguments.addAll(List.of("-J", hops.substring(0, comma)));
        }
        String hop = hops.substring(comma + 1).replace("ssh://", "");
        int at = hop.lastIndexOf('@');
        if (at >= 0) {
            arguments.addAll(List.of("-l", hop.substring(0, at)));
        }
        int colon = hop.lastIndexOf(':');
        boolean hasPort = colon > Math.max(at, hop.lastIndexOf(']'));
        if (hasPort) {
            arguments.addAll(List.of("-p", hop.substring(colon + 1)));
        }
        String address = hop.substring(at + 1, hasPort ? colon : hop.length()).replaceAll("[\\[\\]]", "");
        return new SshEndpoint(
                endpoint.host(),
                address,
                arguments,
                Optional.empty(),
                endpoint.executable(),
                Duration.ZERO,
                endpoint.environment());
    }

    SshEnvironment environment() {
        return endpoint.environment();
    }

    String hostName() {
        return options.get("hostname").orElse(endpoint.address());
    }

    int port() {
        return number("port", 22);
    }

    String user() {
        return options.get("user").orElse(System.getProperty("user.name"));
    }

    Duration connectTimeout() {
        return Duration.ofSeconds(number("connecttimeout", 30));
    }

    int aliveInterval() {
        return number("serveraliveinterval", 10);
    }

    int aliveCount() {
        return number("serveralivecountmax", 3);
    }

    List<Path> keyFiles() {
        List<String> named = options.all("identityfile");
        return paths((named.isEmpty() ? DEFAULT_KEYS : named).stream());
    }

    Optional<String> agentSocket() {
        String setting = options.get("identityagent").orElse("SSH_AUTH_SOCK");
        if (setting.equals("SSH_AUTH_SOCK") || setting.startsWith("$")) {
            return environment().variable(setting.replace("$", ""));
        }
        return paths(Stream.of(setting)).stream().findFirst().map(Path::toString);
    }

    /** Returns the name under which known_hosts files list this server. */
    String hostKeyName() {
        return options.get("hostkeyalias")
                .orElse(port() == 22 ? hostName() : "[" + hostName() + "]:" + port())
                .toLowerCase(Locale.ROOT);
    }

    /** Returns {@code yes}, {@code no} or {@code accept-new}, which stands in for asking. */
    String hostKeyChecking() {
        return switch (options.get("stricthostkeychecking").orElse("ask").toLowerCase(Locale.ROOT)) {
            case "yes", "true" -> "yes";
            case "no", "false", "off" -> "no";
            default -> "accept-new";
        };
    }

    /** New keys go into the first. */
    List<Path> userKnownHosts() {
        return files("userknownhostsfile", "~/.ssh/known_hosts ~/.ssh/known_hosts2");
    }

    List<Path> globalKnownHosts() {
        return files("globalknownhostsfile", "/etc/ssh/ssh_known_hosts /etc/ssh/ssh_known_hosts2");
    }

    /** Names the server in a message. */
    @Override
    public String toString() {
        return (isBastion ? "the bastion " : "") + hostName() + " port " + port();
    }

    private List<Path> files(String option, String byDefault) {
        return paths(BETWEEN_FILES.splitAsStream(options.get(option).orElse(byDefault)));
    }

    private List<Path> paths(Stream<String> names) {
        return names.filter(name -> !name.equals("none"))
                .map(environment()::path)
                .toList();
    }

    /** Zero and {@code none} are how ssh says that nothing is set. */
    private int number(String option, int byDefault) {
        String value = options.enabled(option).orElse("0");
        if (!value.matches("\\d{1,5}") || Integer.parseInt(value) > 65_535) {
            throw badSetting(
                    endpoint, "the ssh option " + option + " must be a number up to 65535, not '" + value + "'");
        }
        return Integer.parseInt(value) == 0 ? byDefault : Integer.parseInt(value);
    }

    private static UnreachableException badSetting(SshEndpoint endpoint, String reason) {
        return new UnreachableException(
                endpoint.host(), Step.RESOLVE, reason, "Correct it in the inventory or the ssh configuration file.");
    }
}
