package dev.fabricbench.lab;

/** A leaf switch of a lab, numbered from 1. It has an uplink to the spine on each fabric network. */
public record Leaf(int number) {
    public String name() {
        return "leaf" + number;
    }
}
