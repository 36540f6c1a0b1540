package dev.fabricbench.engine.module.facts;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Names the distribution, its family and its managers of packages and services. */
final class DistributionFacts {
    private record Known(String name, String family) {}

    private static final Map<String, Known> BY_ID = Map.ofEntries(
            Map.entry("debian", new Known("Debian", "Debian")),
            Map.entry("ubuntu", new Known("Ubuntu", "Debian")),
            Map.entry("rhel", new Known("RedHat", "RedHat")),
            Map.entry("centos", new Known("CentOS", "RedHat")),
            Map.entry("almalinux", new Known("AlmaLinux", "RedHat")),
            Map.entry("rocky", new Known("Rocky", "RedHat")),
            Map.entry("fedora", new Known("Fedora", "RedHat")),
            Map.entry("ol", new Known("OracleLinux", "RedHat")),
            Map.entry("amzn", new Known("Amazon", "RedHat")),
            Map.entry("sles", new Known("SLES", "Suse")),
            Map.entry("sles_hpc", new Known("SLES", "Suse")),
            Map.entry("opensuse-leap", new Known("openSUSE Leap", "Suse")),
            Map.entry("arch", new Known("Archlinux", "Archlinux")),
            Map.entry("alpine", new Known("Alpine", "Alpine")));

    private DistributionFacts() {}

    static void addTo(Map<String, @Nullable Object> facts, RawFacts survey) {
        Map<String, String> release = survey.settings("/etc/os-release", '=');
        String id = release.getOrDefault("ID", "");
        String ownName = release.getOrDefault("NAME", "NA");
        Known known = BY_ID.getOrDefault(id, new Known(ownName, ownName));
        String version = version(id, release, survey);
        List<String> parts = List.of(version.split("\\.", -1));
        facts.put("distribution", known.name());
        facts.put("os_family", known.family());
        facts.put("distribution_version", version);
        facts.put("distribution_major_version", parts.get(0));
        if (parts.size() > 1 && id.equals("debian")) {
            facts.put("distribution_minor_version", parts.get(1));
        }
        facts.put("distribution_release", codename(id, release));
        facts.put("lsb", survey.exists("/usr/bin/lsb_release") ? lsb(known, release) : Map.of());
        facts.put("pkg_mgr", packageManager(known, survey));
        facts.put("service_mgr", survey.exists("/run/systemd/system") ? "systemd" : serviceManager(survey));
    }

    private static String version(String id, Map<String, String> release, RawFacts survey) {
        String version = release.getOrDefault("VERSION_ID", "NA");
        // These two keep the point release in a file of their own.
        String file =
                switch (id) {
                    case "debian" -> survey.text("/etc/debian_version");
                    case "centos" -> survey.text("/etc/redhat-release");
                    default -> "";
                };
        Matcher precise = Pattern.compile("\\d+\\.\\d+").matcher(file);
        return precise.find() ? precise.group() : version;
    }

    private static String codename(String id, Map<String, String> release) {
        if (id.equals("centos") && release.getOrDefault("NAME", "").contains("Stream")) {
            return "Stream";
        }
        Matcher bracketed = Pattern.compile("\\((\\D+)\\)").matcher(release.getOrDefault("VERSION", ""));
        return release.getOrDefault("VERSION_CODENAME", bracketed.find() ? bracketed.group(1) : "NA");
    }

    private static Map<String, String> lsb(Known known, Map<String, String> release) {
        String version = release.getOrDefault("VERSION_ID", "");
        return new TreeMap<>(Map.of(
                "id", known.name(),
                "description", release.getOrDefault("PRETTY_NAME", ""),
                "release", version,
                "major_release", StringUtils.substringBefore(version, "."),
                "codename", release.getOrDefault("VERSION_CODENAME", "")));
    }

    private static String packageManager(Known known, RawFacts survey) {
        if (known.family().equals("Debian")) {
            return "apt";
        }
        return Stream.of("dnf", "yum", "zypper")
                .filter(manager -> survey.exists("/usr/bin/" + manager))
                .findFirst()
                .orElse(survey.exists("/usr/bin/apt-get") ? "apt" : "unknown");
    }

    private static String serviceManager(RawFacts survey) {
        String first = survey.text("/proc/1/comm");
        return first.isEmpty() || first.equals("init") || first.endsWith("sh") ? "sysvinit" : first;
    }
}
