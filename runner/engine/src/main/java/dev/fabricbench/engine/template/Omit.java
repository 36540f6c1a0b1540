package dev.fabricbench.engine.template;

/** The value of {@code omit}: whatever it is given to counts as not given. */
public enum Omit {
    VALUE
}
