package dev.fabricbench.engine.template.python;

/** The value of {@code a if false}: Jinja's own undefined, which prints as nothing and is no error. */
public enum NoElse {
    VALUE
}
