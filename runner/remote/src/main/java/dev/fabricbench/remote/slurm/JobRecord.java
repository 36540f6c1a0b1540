package dev.fabricbench.remote.slurm;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What {@code scontrol show job --details} prints of one job. */
record JobRecord(String text) {
    private static final Pattern STATE = Pattern.compile("(?m)^ +JobState=(\\S+)");
    private static final Pattern TIMES = Pattern.compile("(?m)^ +RunTime=(\\S+) TimeLimit=(\\S+)");
    private static final Pattern TIME = Pattern.compile("(?:(\\d+)-)?(\\d+):(\\d+):(\\d+)");
    private static final Pattern NODES = Pattern.compile("(?m)^ +Nodes=(\\S+) CPU_IDs=([\\d,-]+) (.*)");

    /** As in {@code GRES=gpu:a100:4(IDX:0-3),nic:1(IDX:0)}. A resource that is only counted has no IDX. */
    private static final Pattern DEVICES = Pattern.compile("[=,]([\\w.-]+)(?::[^:(,]+)?:(\\d+)\\(IDX:");

    /** One task of an array has the array's own id, for which scontrol prints all the tasks. */
    static JobRecord of(String id, String printed) {
        return new JobRecord(Stream.of(printed.split("(?m)^(?=JobId=)", -1))
                .filter(job -> job.startsWith("JobId=" + id + " "))
                .findFirst()
                .orElse(""));
    }

    String state() {
        return first(STATE).map(state -> state.group(1)).orElse("unknown");
    }

    boolean hasEnded() {
        return !List.of("RUNNING", "SUSPENDED", "STOPPED", "RESIZING", "SIGNALING", "CONFIGURING")
                .contains(state());
    }

    /** Empty for a job without a limit. Durations need neither a time zone nor clocks that agree. */
    Optional<SlurmJob.Time> time() {
        return first(TIMES)
                .flatMap(times -> duration(times.group(2))
                        .map(limit -> new SlurmJob.Time(
                                limit, limit.minus(duration(times.group(1)).orElse(Duration.ZERO)))));
    }

    /** The job's nodes in Slurm's order, given a way to expand a list such as {@code gpu[1-4]}. */
    Map<String, NodeAllocation> shares(Function<String, List<String>> expand) {
        Map<String, NodeAllocation> shares = new LinkedHashMap<>();
        for (MatchResult line : NODES.matcher(text).results().toList()) {
            int cpus = Stream.of(line.group(2).split(",", -1))
                    .mapToInt(JobRecord::size)
                    .sum();
            Map<String, Integer> devices = new TreeMap<>();
            DEVICES.matcher(line.group(3))
                    .results()
                    .forEach(kind -> devices.merge(kind.group(1), Integer.valueOf(kind.group(2)), Integer::sum));
            for (String node : expand.apply(line.group(1))) {
                shares.put(node, new NodeAllocation(shares.size(), Optional.of(cpus), devices));
            }
        }
        return shares;
    }

    private Optional<MatchResult> first(Pattern pattern) {
        return pattern.matcher(text).results().findFirst();
    }

    private static int size(String range) {
        String[] ends = range.split("-", -1);
        return Integer.parseInt(ends[ends.length - 1]) - Integer.parseInt(ends[0]) + 1;
    }

    private static Optional<Duration> duration(String time) {
        Matcher parts = TIME.matcher(time);
        return parts.matches()
                ? Optional.of(Duration.ofDays(parts.group(1) == null ? 0 : Long.parseLong(parts.group(1)))
                        .plusHours(Long.parseLong(parts.group(2)))
                        .plusMinutes(Long.parseLong(parts.group(3)))
                        .plusSeconds(Long.parseLong(parts.group(4))))
                : Optional.empty();
    }
}
