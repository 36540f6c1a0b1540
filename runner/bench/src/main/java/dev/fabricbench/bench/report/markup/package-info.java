/** Elements of HTML, SVG and XML in which text stays text. */
@NullMarked
package dev.fabricbench.bench.report.markup;

import org.jspecify.annotations.NullMarked;
