/** Reaches hosts over SSH: through sshj, or the system's ssh for what sshj cannot do. */
@NullMarked
package dev.fabricbench.remote.ssh;

import org.jspecify.annotations.NullMarked;
