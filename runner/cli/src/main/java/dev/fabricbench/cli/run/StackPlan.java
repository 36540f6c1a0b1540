package dev.fabricbench.cli.run;

/**
 * What a run does to its stack besides using it.
 *
 * @param destroyExisting whether resources that were there before the run may be destroyed too
 */
public record StackPlan(boolean up, boolean destroy, boolean destroyExisting, boolean keepOnFailure) {}
