package dev.fabricbench.engine.module.facts;

import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.Timestamps;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The kernel, the host's names, the user, the time and the security modules. */
final class SystemFacts {
    private SystemFacts() {}

    static void addTo(Map<String, @Nullable Object> facts, RawFacts survey) {
        addPlatform(facts, survey);
        addUser(facts, survey);
        facts.put("env", survey.environment());
        facts.put("date_time", dateAndTime(survey.words("date"), survey.rows("seasons")));
        facts.put("cmdline", kernelArguments(survey));
        facts.put("dns", resolver(survey));
        facts.put("selinux", selinux(survey));
        facts.put(
                "apparmor", Map.of("status", survey.exists("/sys/kernel/security/apparmor") ? "enabled" : "disabled"));
        facts.put("fips", survey.text("/proc/sys/crypto/fips_enabled").equals("1"));
        for (String type : survey.namesBetween("/etc/ssh/ssh_host_", "_key.pub")) {
            List<String> key = survey.words("/etc/ssh/ssh_host_" + type + "_key.pub");
            if (key.size() > 1) {
                facts.put("ssh_host_key_" + type + "_public", key.get(1));
                facts.put("ssh_host_key_" + type + "_public_keytype", key.get(0));
            }
        }
    }

    private static void addPlatform(Map<String, @Nullable Object> facts, RawFacts survey) {
        List<String> uname = survey.words("uname");
        String machine = uname.get(3);
        List<String> names = survey.rows("names").stream()
                .limit(1)
                .flatMap(row -> row.stream().skip(1))
                .toList();
        String fullName = names.stream()
                .filter(name -> name.contains("."))
                .findFirst()
                .orElse(names.isEmpty() ? uname.get(1) : names.get(0));
        facts.put("system", uname.get(0));
        facts.put("nodename", uname.get(1));
        facts.put("hostname", StringUtils.substringBefore(uname.get(1), "."));
        facts.put("fqdn", fullName);
        facts.put("domain", StringUtils.substringAfter(fullName, "."));
        facts.put("kernel", uname.get(2));
        facts.put("kernel_version", survey.text("/proc/sys/kernel/version"));
        facts.put("machine", machine);
        facts.put("architecture", machine);
        facts.put("userspace_bits", machine.contains("64") || machine.equals("s390x") ? "64" : "32");
        if (machine.equals("x86_64")) {
            facts.put("userspace_architecture", machine);
        }
        if (!survey.text("/etc/machine-id").isEmpty()) {
            facts.put("machine_id", survey.text("/etc/machine-id"));
        }
    }

    private static void addUser(Map<String, @Nullable Object> facts, RawFacts survey) {
        long uid = Long.parseLong(survey.text("id"));
        facts.put("user_uid", uid);
        facts.put("real_user_id", uid);
        facts.put("effective_user_id", uid);
        String[] account = survey.text("passwd").split(":", -1);
        if (account.length == 7) {
            facts.put("user_id", account[0]);
            facts.put("user_gid", Long.valueOf(account[3]));
            facts.put("user_gecos", account[4]);
            facts.put("user_dir", account[5]);
            facts.put("user_shell", account[6]);
        }
        List<String> groups =
                Lines.words(survey.settings("/proc/self/status", ':').getOrDefault("Gid", ""));
        if (groups.size() > 1) {
            facts.put("real_group_id", Long.valueOf(groups.get(0)));
            facts.put("effective_group_id", Long.valueOf(groups.get(1)));
        }
    }

    /** Reads seconds, nanoseconds, the zone's offset and its name, and the last two for winter and summer. */
    private static Map<String, String> dateAndTime(List<String> date, List<List<String>> seasons) {
        Instant now = Instant.ofEpochSecond(Long.parseLong(date.get(0)), NumberUtils.toLong(date.get(1)));
        OffsetDateTime local = now.atOffset(ZoneOffset.of(date.get(2)));
        String text = local.format(Timestamps.MICROSECONDS);
        String universal =
                now.atOffset(ZoneOffset.UTC).format(Timestamps.MICROSECONDS).replace(' ', 'T');
        String basic = StringUtils.replaceChars(text, " -:.", "T");
        int weekday = local.getDayOfWeek().getValue();
        Map<String, String> values = new LinkedHashMap<>();
        values.put("year", text.substring(0, 4));
        values.put("month", text.substring(5, 7));
        values.put("day", text.substring(8, 10));
        values.put("hour", text.substring(11, 13));
        values.put("minute", text.substring(14, 16));
        values.put("second", text.substring(17, 19));
        values.put("date", text.substring(0, 10));
        values.put("time", text.substring(11, 19));
        values.put("weekday", StringUtils.capitalize(local.getDayOfWeek().name().toLowerCase(Locale.ROOT)));
        values.put("weekday_number", String.valueOf(weekday % 7));
        values.put("weeknumber", StringUtils.leftPad(String.valueOf((local.getDayOfYear() + 7 - weekday) / 7), 2, '0'));
        values.put("epoch", date.get(0));
        values.put("epoch_int", date.get(0));
        values.put("iso8601", universal.substring(0, 19) + "Z");
        values.put("iso8601_micro", universal + "Z");
        values.put("iso8601_basic", basic);
        values.put("iso8601_basic_short", basic.substring(0, 15));
        values.put("tz", date.get(3));
        values.put(
                "tz_dst",
                seasons.stream()
                        .max(Comparator.comparingInt(zone -> NumberUtils.toInt(zone.get(0))))
                        .map(zone -> zone.get(1))
                        .orElse(date.get(3)));
        values.put("tz_offset", date.get(2));
        return values;
    }

    private static Map<String, Object> kernelArguments(RawFacts survey) {
        Map<String, Object> arguments = new LinkedHashMap<>();
        for (String word : survey.words("/proc/cmdline")) {
            String[] pair = word.split("=", 2);
            arguments.put(pair[0], pair.length == 2 ? pair[1] : true);
        }
        return arguments;
    }

    private static Map<String, List<String>> resolver(RawFacts survey) {
        Map<String, List<String>> dns = new LinkedHashMap<>();
        for (List<String> row : survey.rows("/etc/resolv.conf")) {
            if (row.get(0).equals("nameserver") || row.get(0).equals("search")) {
                dns.computeIfAbsent(row.get(0).equals("search") ? "search" : "nameservers", key -> new ArrayList<>())
                        .addAll(row.subList(1, row.size()));
            }
        }
        return dns;
    }

    private static Map<String, String> selinux(RawFacts survey) {
        String enforce = survey.text("/sys/fs/selinux/enforce");
        if (enforce.isEmpty()) {
            return Map.of("status", "disabled");
        }
        Map<String, String> config = survey.settings("/etc/selinux/config", '=');
        return new TreeMap<>(Map.of(
                "status",
                "enabled",
                "mode",
                enforce.equals("1") ? "enforcing" : "permissive",
                "config_mode",
                config.getOrDefault("SELINUX", "unknown"),
                "type",
                config.getOrDefault("SELINUXTYPE", "unknown")));
    }
}
