package dev.fabricbench.bench.collective;

import java.util.List;

/**
 * A host with which every group went badly, while every group of the same size without it went well.
 *
 * @param trials its groups, each with other partners where there were enough
 * @param controls the groups of good hosts alone, one for each trial
 */
record Culprit(String host, List<GroupResult> trials, List<GroupResult> controls) {}
