/** Ansible's variables: what each host has gathered and set, their precedence, and the magic ones. */
@NullMarked
package dev.fabricbench.engine.variables;

import org.jspecify.annotations.NullMarked;
