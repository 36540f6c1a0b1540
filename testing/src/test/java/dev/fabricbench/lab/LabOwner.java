package dev.fabricbench.lab;

import java.nio.file.Path;

/** A process that owns a lab, for tests that need another user or have to kill the owner. */
final class LabOwner {
    private LabOwner() {}

    public static void main(String[] arguments) throws InterruptedException {
        switch (arguments[0]) {
            case "up" -> Lab.up(LabSpec.of(2).withRate("ib0=200mbit"), Path.of(arguments[1]));
            case "real-users" -> Lab.up(LabSpec.of(1).withRealUsers(), Path.of(arguments[1]));
            case "down" -> Lab.down(Path.of(arguments[1]));
            default -> {
                System.out.println(Lab.temporary(LabSpec.of(1)).files().folder() + " is up");
                Thread.currentThread().join();
            }
        }
    }
}
