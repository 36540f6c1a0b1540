package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.playbook.Play;

/**
 * A play that is about to run, or to be skipped for want of hosts.
 *
 * @param play with all its tasks, whatever the tags select
 * @param pattern its hosts, rendered
 * @param inventory as earlier plays have left it, and within the limit
 */
public record PlayStart(Play play, String pattern, Inventory inventory) {}
