/** Playbooks and roles as an immutable model that knows its files and lines. */
@NullMarked
package dev.fabricbench.engine.playbook;

import org.jspecify.annotations.NullMarked;
