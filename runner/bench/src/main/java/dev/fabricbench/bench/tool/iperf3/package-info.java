/** iperf3. */
@NullMarked
package dev.fabricbench.bench.tool.iperf3;

import org.jspecify.annotations.NullMarked;
