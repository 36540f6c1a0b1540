package dev.fabricbench.engine.playbook.load;

import dev.fabricbench.engine.playbook.Keyword;
import java.nio.file.Path;
import java.util.Map;

/**
 * A playbook to load, with what Ansible's settings give each of its plays.
 *
 * @param variables authored ones that all others outrank
 * @param looksAhead whether to warn of what its dynamic includes would be refused for
 */
public record PlaybookSource(
        Path file, Map<Keyword, Object> keywords, Map<String, String> variables, boolean looksAhead) {
    /** A playbook that is known to load, and that no setting may change. */
    public static PlaybookSource bundled(Path file) {
        return new PlaybookSource(file, Map.of(), Map.of(), false);
    }
}
