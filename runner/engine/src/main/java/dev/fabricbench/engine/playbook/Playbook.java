package dev.fabricbench.engine.playbook;

import java.nio.file.Path;
import java.util.List;

/** The plays of a file, with those that it imports. */
public record Playbook(Path file, List<Play> plays) {}
