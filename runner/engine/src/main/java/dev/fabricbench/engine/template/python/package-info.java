/** Python's values and the parts of its library that Jinja and Ansible expose. */
@NullMarked
package dev.fabricbench.engine.template.python;

import org.jspecify.annotations.NullMarked;
