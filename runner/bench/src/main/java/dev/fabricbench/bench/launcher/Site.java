package dev.fabricbench.bench.launcher;

import dev.fabricbench.bench.fabric.Machine;
import dev.fabricbench.bench.fabric.Member;
import dev.fabricbench.bench.locate.Software;
import java.util.List;

/**
 * A member of the cluster, with the tool's software as found there.
 *
 * @param binding words before the program, which keep it near the adapter of one rail
 */
public record Site(Member member, Software software, List<String> binding) {
    public Site(Member member, Software software) {
        this(member, software, List.of());
    }

    public Site boundBy(List<String> words) {
        return new Site(member, software, words);
    }

    public String name() {
        return member.name();
    }

    public Machine machine() {
        return member.machine();
    }
}
