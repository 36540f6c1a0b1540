/** Modules for users, groups and their SSH keys. */
@NullMarked
package dev.fabricbench.engine.module.account;

import org.jspecify.annotations.NullMarked;
