/** Reads users' text, YAML and JSON files as Ansible does, keeping the line of every value. */
@NullMarked
package dev.fabricbench.engine.yaml;

import org.jspecify.annotations.NullMarked;
