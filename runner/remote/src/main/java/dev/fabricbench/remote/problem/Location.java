package dev.fabricbench.remote.problem;

/**
 * A place in a user's file.
 *
 * @param line counted from 1, or 0 for the file as a whole
 */
public record Location(String file, int line) {
    public static Location of(String file) {
        return new Location(file, 0);
    }

    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line;
    }
}
