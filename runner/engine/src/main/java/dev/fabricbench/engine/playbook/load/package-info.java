/** Reads playbooks, roles and task files, and finds their mistakes before any host is touched. */
@NullMarked
package dev.fabricbench.engine.playbook.load;

import org.jspecify.annotations.NullMarked;
