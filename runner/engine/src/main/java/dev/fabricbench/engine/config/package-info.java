/** The settings of ansible.cfg and of the variables ANSIBLE_*. */
@NullMarked
package dev.fabricbench.engine.config;

import org.jspecify.annotations.NullMarked;
