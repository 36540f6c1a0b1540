package dev.fabricbench.engine.module.control;

import dev.fabricbench.engine.module.Effect;
import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

final class AddHostModule implements HostModule {
    private static final Option<String> NAME = Option.text("name", "The host's name, or `name:port`.")
            .alias("host", "hostname")
            .required();
    private static final Option<List<String>> GROUPS =
            Option.texts("groups", "The groups to put it in.").alias("group", "groupname");
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "add_host", "Adds a host to this run's inventory. Other options become its variables.")
            .options(NAME, GROUPS)
            .acceptingAnyName()
            .returns("add_host")
            .build();
    private static final Pattern WITH_PORT = Pattern.compile("([^:]+):(\\d{1,5})");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean bypassesHostLoop() {
        return true;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        String name = arguments.get(NAME);
        Map<String, @Nullable Object> variables = arguments.allBut(NAME, GROUPS);
        Matcher withPort = WITH_PORT.matcher(name);
        if (withPort.matches()) {
            name = withPort.group(1);
            variables.put("ansible_ssh_port", Long.valueOf(withPort.group(2)));
        }
        List<String> groups = arguments.get(GROUPS).stream()
                .map(String::strip)
                .filter(group -> !group.isEmpty())
                .distinct()
                .toList();
        return ModuleResult.ok()
                .with("add_host", Map.of("host_name", name, "groups", groups, "host_vars", variables))
                .withEffect(new Effect.AddHost(name, groups, variables));
    }
}
