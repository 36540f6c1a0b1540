package dev.fabricbench.bench.results;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something the user should know, under a stable code.
 *
 * @param lines the lines of a log that show it
 * @param log the log to open, relative to the run's folder
 */
public record Finding(
        String code,
        Severity severity,
        List<String> hosts,
        String message,
        String fix,
        List<String> devices,
        @Nullable String expected,
        @Nullable String found,
        List<String> lines,
        @Nullable String log) {

    /** These name hosts only to say where they were seen. */
    private static final Set<String> BLAMELESS =
            Set.of("fabric-slow", "gpu-path-slow", "fabric-congested", "switch-slow", "other-traffic", "pair-slow");

    /** From worst to mildest. */
    public enum Severity implements Labelled {
        ERROR,
        WARNING,
        INFO
    }

    public Finding {
        Stream.of(code, severity, message, fix)
                .forEach(field -> requireNonNull(field, "a finding needs its code, severity, message and fix"));
        hosts = List.copyOf(hosts);
        devices = List.copyOf(devices);
        lines = List.copyOf(lines);
    }

    public Finding(String code, Severity severity, String message, String fix) {
        this(code, severity, List.of(), message, fix, List.of(), null, null, List.of(), null);
    }

    public static Finding error(String code, String message, String fix) {
        return new Finding(code, Severity.ERROR, message, fix);
    }

    public static Finding warning(String code, String message, String fix) {
        return new Finding(code, Severity.WARNING, message, fix);
    }

    @JsonIgnore
    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** Whether its hosts are at fault. */
    public boolean blames() {
        return isError() && !hosts.isEmpty() && !BLAMELESS.contains(code);
    }

    /** What was expected and found, unless the message has said it. */
    public Optional<String> difference() {
        return expected == null || found == null || (message.contains(expected) && message.contains(found))
                ? Optional.empty()
                : Optional.of("Expected " + expected + ", found " + found + ".");
    }

    public Finding asWarning() {
        return new Finding(code, Severity.WARNING, hosts, message, fix, devices, expected, found, lines, log);
    }

    public Finding onHosts(List<String> hosts) {
        return new Finding(code, severity, hosts, message, fix, devices, expected, found, lines, log);
    }

    public Finding onDevices(List<String> devices) {
        return new Finding(code, severity, hosts, message, fix, devices, expected, found, lines, log);
    }

    public Finding comparing(String expected, String found) {
        return new Finding(code, severity, hosts, message, fix, devices, expected, found, lines, log);
    }

    public Finding shownBy(List<String> lines) {
        return new Finding(code, severity, hosts, message, fix, devices, expected, found, lines, log);
    }

    public Finding inLog(String log) {
        return new Finding(code, severity, hosts, message, fix, devices, expected, found, lines, log);
    }
}
