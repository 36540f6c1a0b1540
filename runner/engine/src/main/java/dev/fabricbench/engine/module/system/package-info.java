/** Modules for services, the kernel, mounts, reboots and waiting. */
@NullMarked
package dev.fabricbench.engine.module.system;

import org.jspecify.annotations.NullMarked;
