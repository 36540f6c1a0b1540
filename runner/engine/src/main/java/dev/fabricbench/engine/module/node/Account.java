package dev.fabricbench.engine.module.node;

import dev.fabricbench.remote.connection.CommandResult;
import java.util.List;
import java.util.Optional;

/** A user, as the node's name service knows it. */
public record Account(String name, long uid, long gid, String comment, String home, String shell) {
    private static final int NOT_FOUND = 2;

    public static Optional<Account> find(TaskHost node, String user) {
        return entry(node, "passwd", user)
                .filter(field -> field.size() == 7)
                .map(field -> new Account(
                        field.get(0),
                        Long.parseLong(field.get(2)),
                        Long.parseLong(field.get(3)),
                        field.get(4),
                        field.get(5),
                        field.get(6)));
    }

    /** The fields of an entry in a database such as "group". */
    public static Optional<List<String>> entry(TaskHost node, String database, String key) {
        CommandResult result = node.run(TaskHost.tool("getent", "--", database, key));
        if (result.exitCode() == NOT_FOUND) {
            return Optional.empty();
        }
        String line = TaskHost.succeeded(result, "look up '" + key + "' in " + database)
                .stdout()
                .text();
        return Optional.of(List.of(Lines.withoutEnding(line).split(":", -1)));
    }
}
