/** Commands, their results, and the connections that run them on hosts. */
@NullMarked
package dev.fabricbench.remote.connection;

import org.jspecify.annotations.NullMarked;
