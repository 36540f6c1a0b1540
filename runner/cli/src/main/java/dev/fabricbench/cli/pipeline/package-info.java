/** The steps of a CI pipeline, whose jobs share nothing but Pulumi's backend. */
@NullMarked
package dev.fabricbench.cli.pipeline;

import org.jspecify.annotations.NullMarked;
