package dev.fabricbench.bench.schedule;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.results.Launch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** One launch of every path in each block, in a random order, so that drift in time favours no path. */
public record ShuffledBlocks(List<NetworkPath> paths, List<String> hosts, int blocks) implements Schedule {
    @Override
    public List<Round> rounds(long seed) {
        // Random's sequence is fixed by its specification, so a seed means the same on every JDK.
        Random random = new Random(seed);
        List<Round> rounds = new ArrayList<>();
        for (int block = 1; block <= blocks; block++) {
            List<NetworkPath> order = new ArrayList<>(paths);
            Collections.shuffle(order, random);
            for (NetworkPath path : order) {
                rounds.add(Round.of(new ScheduledLaunch(path, block, hosts, false)));
            }
        }
        return List.copyOf(rounds);
    }

    /** One failure on a path that has worked may be chance. A second, one on a path that never has, or a cut is not. */
    @Override
    public boolean givesUp(List<Launch> launches) {
        Set<String> working = launches.stream()
                .filter(Launch::succeeded)
                .map(launch -> launch.slot().path())
                .collect(toSet());
        List<Launch> failed = launches.stream().filter(Launch::failed).toList();
        return failed.size() > 1
                || failed.stream()
                        .anyMatch(launch -> !working.contains(launch.slot().path()) || isCutOff(launch));
    }

    private static boolean isCutOff(Launch launch) {
        return launch.findings().stream().anyMatch(finding -> finding.code().equals("node-cut-off"));
    }
}
