package dev.fabricbench.engine.module.account;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.remote.connection.CommandResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

final class GetentModule implements HostModule {
    private static final Option<String> DATABASE =
            Option.text("database", "Such as `passwd`, `group` or `hosts`.").required();
    private static final Option<String> KEY = Option.text("key", "The entry; without one, all.");
    private static final Option<String> SPLIT =
            Option.text("split", "What separates the fields; `:` for accounts, else spaces.");
    private static final Option<String> SERVICE = Option.text("service", "Ask only this source, such as `files`.");
    private static final Option<Boolean> FAIL_KEY =
            Option.bool("fail_key", "Fail if the key is missing.").orElse(true);
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "getent", "Looks entries up, as the fact `getent_DATABASE`.")
            .options(DATABASE, KEY, SPLIT, SERVICE, FAIL_KEY)
            .returns("ansible_facts")
            .build();
    private static final int NOT_FOUND = 2;

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        String database = arguments.get(DATABASE);
        CommandResult result = TaskHost.of(context)
                .run(CommandWords.of("getent")
                        .option("-s", arguments.find(SERVICE))
                        .add("--", database)
                        .add(arguments.find(KEY).stream().toList())
                        .tool());
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        if (result.exitCode() == NOT_FOUND) {
            if (arguments.get(FAIL_KEY)) {
                return ModuleResult.failed("One or more supplied key could not be found in the database.");
            }
            entries.put(arguments.find(KEY).orElse(""), null);
        } else if (!result.succeeded()) {
            return ModuleResult.failed("cannot read the database " + database + ": " + TaskHost.complaint(result));
        }
        Optional<String> separator = arguments
                .findFilled(SPLIT)
                .or(() -> Optional.of(":").filter(unused -> database.matches("passwd|group|g?shadow")));
        Map<String, List<List<String>>> rows = new LinkedHashMap<>();
        result.stdout().text().lines().filter(line -> !line.isBlank()).forEach(line -> {
            List<String> fields = Texts.split(line, separator.orElse(null), -1);
            rows.computeIfAbsent(fields.get(0), unused -> new ArrayList<>()).add(fields.subList(1, fields.size()));
        });
        rows.forEach((name, found) -> entries.put(name, found.size() == 1 ? found.get(0) : found));
        return ModuleResult.ok().withFacts(Map.of("getent_" + database, entries));
    }
}
