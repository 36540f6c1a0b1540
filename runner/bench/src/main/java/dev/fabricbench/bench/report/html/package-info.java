/** report.html: one file with no script, which reads offline, on a phone, in print and without colour. */
@NullMarked
package dev.fabricbench.bench.report.html;

import org.jspecify.annotations.NullMarked;
